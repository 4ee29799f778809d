"""A fight's page: stepping, the chart, and its bounds."""

import pytest

from tests.site.pages import Visitor, head_of_fight
from world.fights import models


@pytest.fixture
def beaten(begin, ref):
    """Steps 1 to 3 gather. Bob, of 26 Life Points, loses 13 in step 4 and 100 in step 5. Step 6 ends it."""
    address = begin()
    for line in ("+damage Bob=13", "+damage Bob=100", "+combat/stop"):
        ref.type(line)
    return address


def in_words(page):
    return page.one("#in-words").texts("li")


def bars(page, strip):
    return [(bar.attrs["x"], bar.attrs["height"]) for bar in page.all(".strip")[strip].all("svg")]


def test_a_fight_opens_at_its_end(beaten, stranger):
    page = stranger.page(beaten)
    assert page.one("h1").text == "Ann vs. Bob"
    assert page.one("#told").one("h2").text.startswith("Step 6 of 6")
    assert [each.one("a").text for each in page.one(".story").all("li")] == ["1", "2", "3", "4", "5", "6"]
    assert "href" not in page.one("#next").attrs


def test_a_replay_shows_effects_marks_and_tracks_as_they_were(begin, ref, stranger):
    address = begin()
    for line in (
        "+effect Bob=burning",
        "+effect/hidden Bob=Ward",
        "+combat/mark Bar=9/cover",
        "+combat/track Gap=3/10",
    ):
        ref.type(line)
    ref.type("+effect/end Bob=burning")
    before, after = (stranger.page(f"{address}?step={step}").text for step in (7, 3))
    assert all(words in before for words in ("burning", "Bar at 9 yards (cover)", "Gap 3 of 10"))
    assert "Ward" not in before + after
    assert stranger.page(f"{address}?step=7").one("#board").texts(".tag") == ["burning"]
    assert stranger.page(address).one("#board").texts(".tag") == []


def test_the_links_walk_through_every_step(beaten, stranger):
    page, healths = stranger.page(f"{beaten}?step=1"), []
    while True:
        healths.append({row.all("b")[0].text: row.one(".health").text for row in page.one("#board").all("li")})
        if "href" not in page.one("#next").attrs:
            break
        page = stranger.page(beaten + page.one("#next").attrs["href"])
    assert [each.get("Bob") for each in healths] == [None, None, "unhurt", "hurt", "dead", "dead"]


def test_the_chart_draws_words_for_strangers_and_figures_for_their_owner(begin, ref, bob, stranger):
    address = begin()
    ref.type("+damage Bob=10")
    page = stranger.page(address)
    assert in_words(page) == ["Ann: unhurt at step 2.", "Bob: unhurt at step 3; hurt at step 4."]
    assert bars(page, 1) == [("50.0%", "100.0%"), ("75.0%", "50.0%")]
    page = Visitor(bob).page(address)
    assert in_words(page) == ["Bob: unhurt 26/26 at step 3; hurt 16/26 at step 4.", "Ann: unhurt at step 2."]
    assert bars(page, 0) == [("50.0%", "100.0%"), ("75.0%", "61.5%")]


def test_a_wound_that_changes_no_word_changes_no_strangers_chart(begin, ref, stranger):
    address = begin()
    ref.type("+damage Bob=10")
    ref.type("+damage Bob=1")
    assert len(bars(stranger.page(address), 1)) == 2


def test_what_was_taken_back_is_marked_and_left_off_the_chart(begin, ref, stranger):
    address = begin()
    assert len(in_words(stranger.page(address))) == 2
    ref.type("+damage Bob=20")
    assert "badly hurt" in in_words(stranger.page(address))[1]
    ref.type("+combat/undo")
    page = stranger.page(address)
    assert in_words(page)[1] == "Bob: unhurt at step 3."
    assert page.one(".voided").text.startswith("4 Taken back")


def test_a_step_shows_its_sums_with_links_to_the_rules(begin, ref, ann, bob, stranger):
    address = begin()
    for player, line in ((ref, "+combat/init Ann=30"), (ref, "+combat/dice 7 1"), (ann, "attack Bob"), (bob, "dodge")):
        player.type(line)
    why = stranger.page(address).one("#why")
    assert why.all("tr")[0].text == "d10 rolled7"
    assert {stranger.get(link.attrs["href"]).status_code for link in why.all("a")} == {200}


@pytest.mark.parametrize(("typed", "step"), [("0", 1), ("-3", 1), ("99", 6), ("x", 6), ("9" * 5000, 6), ("%00", 6)])
def test_any_step_that_is_typed_gives_a_step(beaten, stranger, typed, step):
    page = stranger.page(f"{beaten}?step={typed}&page={typed[:50]}&fighters={typed[:50]}")
    assert page.one("#slider").attrs["value"] == str(step)


def test_a_fight_that_nobody_joined_has_a_page(ref, stranger):
    ref.type("+combat/start")
    number = ref.last("combat_state")["id"]
    assert stranger.page(f"/fights/{number}/").one("h1").text == f"Fight {number}"


def test_a_fight_from_a_newer_release_says_so_and_is_still_listed(beaten, stranger):
    models.Step.objects.update(format=models.FORMAT + 1)
    assert "stored by a newer release" in stranger.page(beaten, 409).text
    assert stranger.page("/fights/").one(".name").attrs["href"] == beaten


def test_five_thousand_steps_make_a_small_page(begin, ref, stranger, django_assert_max_num_queries):
    address = begin()
    ref.type("+damage Bob=13")
    whole, hurt = models.Step.objects.order_by("number").values()[2:]
    copies = ({**(whole if number % 3 else hurt), "id": None, "number": number} for number in range(5, 5001))
    models.Step.objects.bulk_create(models.Step(**copy) for copy in copies)
    with django_assert_max_num_queries(12):
        page = stranger.page(f"{address}?step=2501")
    assert page.one("#story").one("h2").text == "The whole story Steps 2481 to 2520"
    assert 10 < len(bars(page, 1)) <= 150
    assert "drawn from 150 evenly spaced steps" in page.text
    assert len(page.source) < 100_000


def test_two_hundred_fighters_are_charted_ten_at_a_time(begin, ref, bob):
    ref.type("+combat/start")
    ref.type("+combat/add 198 thug")
    address, visitor = begin(), Visitor(bob)
    page = visitor.page(address)
    assert len(page.one("#board").all("li")) == 200
    assert [len(page.all(".strip")), page.one(".chart").texts("b")[0]] == [10, "Bob"]
    last = visitor.page(f"{address}?fighters=20")
    assert last.one(".chart").texts("b")[-1] == "Ann"
    assert last.one("#previous").attrs["href"] == f"?step={head_of_fight(bob) - 1}&fighters=20#replay"


def test_the_list_is_paged_and_can_be_narrowed(game, ann, stranger):
    other = game.player("Cy", room=game.make_room("Yard"))
    for _ in range(21):
        ann.type("+combat/start")
        ann.type("+combat/stop")
    other.type("+combat/start")
    counts = {query: len(stranger.page(f"/fights/?{query}").all(".name")) for query in ("", "page=2", "show=live")}
    assert counts == {"": 20, "page=2": 2, "show=live": 1}
    more = stranger.page("/fights/?show=finished").one(".pager").all("a")[-1].attrs["href"]
    assert len(stranger.page(f"/fights/{more}").all(".name")) == 1
    assert len(Visitor(other).page("/fights/?show=mine").all(".name")) == 1


def test_the_list_names_who_was_left_standing(begin, ref, ann, stranger):
    begin()
    for player, line in ((ref, "+combat/init Ann=30"), (ann, "done"), (ref, "+damage Bob=100"), (ref, "+combat/stop")):
        player.type(line)
    assert stranger.page("/fights/").one(".outcome").text == "Ann left standing"


def test_a_long_step_is_replayed_in_parts(begin, ref, ann, bob, stranger):
    address = begin("mock")
    ref.type("+combat/add 20 drunk")
    ref.type("+test Drunk*=dex vs 12")
    step = head_of_fight(ref)
    ref.type("+combat/stop")
    page, lines = stranger.page(f"{address}?step={step}"), []
    while f"Step {step} of" in page.one("#told").one("h2").text:
        lines.append(page.one("#told").texts(".event"))
        page = stranger.page(address + page.one("#next").attrs["href"].removesuffix("#replay"))
    assert max(map(len, lines)) == 6
    assert sum(map(len, lines)) == 21  # The ruling, and each drunk's roll.
    assert page.one("#previous").attrs["href"] == f"?step={step}&part=4#replay"
