"""A visitor learns no more of a fight than the game would tell them."""

import re

import pytest

from tests.site.pages import RULESETS, Visitor, fight_on, head_of_fight


def every_step(visitor, address, head):
    """Each in all its parts."""
    pages = []
    for step in range(1, head + 1):
        pages.append(visitor.page(f"{address}?step={step}"))
        while "part=" in (onward := pages[-1].one("#next").attrs.get("href", "")):
            pages.append(visitor.page(address + onward.removesuffix("#replay")))
    return pages


def with_figures(page):
    rows = page.one("#board").all("li")
    return {row.all("b")[0].text for row in rows if re.search(r"\d", row.one(".health").text)}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_visitor_reads_their_own_log_and_board(begin, ruleset, ref, ann, bob, game):
    watcher = game.player("Cy")
    address = begin(ruleset)
    fight_on([ann, bob], 8)
    ref.type("+combat/stop")
    for player, visitor, known in (
        (watcher, Visitor(), set()),
        (ann, Visitor(ann), {"Ann"}),
        (ref, Visitor(ref), {"Ann", "Bob"}),
    ):
        player.session.protocol_flags["SCREENREADER"] = True
        log = " ".join(player.type("+combat/log").split())
        pages = every_step(visitor, address, head_of_fight(ref))
        told = [line for page in pages for line in page.one("#told").texts(".event")]
        assert len(told) > 8
        assert told == pages[0].one(".story").texts(".event")
        assert [line for line in told if line not in log] == []
        assert set().union(*map(with_figures, pages)) == known
        charted = pages[0].one("#in-words").all("li")
        assert {each.one("b").text for each in charted if re.search(r"\d/\d", each.text)} == known


def test_a_hidden_fighter_is_the_referees_secret(begin, ref, ann, stranger):
    address = begin()
    for line in ("+combat/add/hidden vampire=Lurker", "+damage Lurker=3", "+combat/add/hidden thug=Skulker"):
        ref.type(line)
    ref.type("+combat/remove Skulker")
    ref.type("+combat/stop")
    for visitor in (stranger, Visitor(ann)):
        pages = [*every_step(visitor, address, head_of_fight(ref)), visitor.page("/"), visitor.page("/fights/")]
        assert not [page for page in pages if re.search("Lurker|Skulker|vampire", page.source)]
    assert stranger.page(f"{address}?step=3").one("#next").attrs["href"] == f"?step={head_of_fight(ref)}#replay"
    assert "Lurker" in Visitor(ref).page(address).one("#board").text


def test_a_revealed_fighter_is_charted_from_then_on(begin, ref, stranger):
    address = begin()
    ref.type("+combat/add/hidden vampire=Lurker")
    ref.type("+combat/reveal Lurker")
    page = stranger.page(f"{address}?step=4")
    assert page.one("#in-words").texts("li")[-1] == "Lurker: unhurt at step 5."
    assert "Lurker" not in page.one("#board").text


@pytest.mark.parametrize("ruleset", ["horror", "immortals"])
def test_a_sealed_order_stays_sealed(begin, ruleset, ann, bob, stranger):
    address = begin(ruleset)
    ann.type("attack Bob=kick")
    assert "kick" in Visitor(ann).page(address).source.lower()
    for visitor in (stranger, Visitor(bob)):
        assert "kick" not in visitor.page(address).source.lower()


def test_a_number_that_an_undo_passed_on_takes_no_secrets_with_it(ref, ann, bob):
    for player, line in (
        (ref, "+combat/start"),
        (ref, "+combat/add vampire=Vlad"),
        (ref, "+combat/undo"),
        (ann, "+combat/join"),
    ):
        player.type(line)
    page = Visitor(ann).page(f"/fights/{ann.last('combat_state')['id']}/?step=2")
    assert page.one("#board").one(".health").text == "unhurt"


def test_a_private_fight_is_as_one_that_never_was(begin, ref, ann, game):
    address = begin("private")
    outsider, staff = game.player("Cy"), game.staff()
    for ended in (False, True):
        if ended:
            ref.type("+combat/stop")
        for visitor in (Visitor(), Visitor(outsider)):
            assert visitor.page(f"{address}?step=2", 404).text == visitor.page("/fights/999999/", 404).text
            for listing in ("/", "/fights/", "/fights/?show=live", "/fights/?show=finished", "/fights/?show=mine"):
                assert not visitor.page(listing).all(".entries")
        for player in (ann, ref, staff):
            assert "Private" in Visitor(player).page(address).one(".heading").text


def test_staff_keep_their_rank_while_away_but_not_while_quelled(begin, game):
    address, staff = begin("private"), game.staff()
    staff.disconnect()
    assert with_figures(Visitor(staff).page(address)) == {"Ann", "Bob"}
    staff.account.attributes.add("_quell", True)
    assert Visitor(staff).get(address).status_code == 404


@pytest.mark.parametrize("number", ["0", "-1", "2147483648", "9" * 30, "9" * 5000, "1.0", "٣"])
def test_no_number_breaks_a_page(stranger, number):
    for path in (f"/fights/{number}/", f"/scenes/{number}/", f"/scenes/{number}/log.txt"):
        assert stranger.page(path, 404).one("h1").text == "Not found"


def test_a_players_figures_are_one_sum_to_others_in_the_game_and_in_the_replay(game, ref, ann, bob):
    game.staff("Deputy").type("+sheet/set Bob/dex=7, kung fu=4")
    for line in ("+combat/start", "+combat/dice 1 9 5"):
        ref.type(line)
    for player, line in ((ann, "+combat/join"), (bob, "+combat/join"), (bob, "attack Ann"), (ann, "defend none")):
        player.type(line)
    address = f"/fights/{ref.last('combat_state')['id']}/?step={head_of_fight(ref)}"
    for player, whole in ((ann, False), (None, False), (bob, True), (ref, True)):
        replay = Visitor(player).page(address).one("#why").text
        for shown in (replay, player.type("+combat/why")) if player else (replay,):
            assert bool(re.search(r"Dexterity *\+7.*Kung Fu *\+4", shown, re.S)) == whole, shown
            assert bool(re.search(r"Own figures *\+11", shown)) != whole, shown
            assert whole or not re.search("Dexterity|Kung Fu", shown)
