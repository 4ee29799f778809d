"""Playing from a scene's page, with no script, and from +in."""

import pytest

from tests.site.pages import RULESETS, Visitor, parse
from world.fights.models import Fight
from world.scenes.models import Line

DAY = 86_400


class Page:
    """One player's browser, at one scene."""

    def __init__(self, player, number):
        self.visitor, self.path = Visitor(player), f"/scenes/{number}/"

    def read(self, query=""):
        """As a browser does, with its images."""
        page = self.visitor.page(self.path + query)
        for image in page.one("#lines").all("img"):
            assert self.visitor.get(image.attrs["src"]).status_code == 200
        return page

    def send(self, status=302, **form):
        response = self.visitor.post(self.path, form)
        assert response.status_code == status, parse(response).texts("#trouble")
        return self.read() if status == 302 else parse(response)

    def choices(self):
        return [button.attrs["value"] for move in self.read().all(".move")[:1] for button in move.all("button")]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_three_who_are_never_connected_together_fight_to_the_end(clock, trio, begin, ruleset):
    ann, bob, cyd = trio
    number = begin(ann, bob, cyd, switches="/slow")
    pages = {player: Page(player, number) for player in trio}
    for player in trio:
        player.type("+scene/return")
        player.disconnect()
    pages[ann].send(command="+combat/start", **{"with": ruleset})
    for player in (ann, bob):
        pages[player].send(command="+combat/join")
    cyd.reconnect()
    for line in ("+combat/join", "+defense best"):
        cyd.type(f"+in {number}={line}")
    cyd.disconnect()
    chose_a_defense = set()
    for _ in range(400):
        clock.wait(DAY)
        live = Fight.objects.get().room.ndb.tracker.live
        if live.fight.decided and not any(prompt.reaction for prompt in live.fight.state.prompts):
            break
        waited_for = {live.fight.fighter(prompt.fighter).name: prompt for prompt in live.fight.state.prompts}
        told = [each for each in trio if f"your move in fight {live.id}" in pages[each].visitor.page("/inbox/").text]
        assert {each.name for each in told} == set(waited_for)
        player = told[0]
        chose_a_defense |= {player.name} if waited_for[player.name].reaction else set()
        if player is ann:
            pages[ann].send(command=pages[ann].choices()[0])
            continue
        assert f"Type +in {number}=+combat." in player.reconnect()
        command = player.last("scene_combat_state")["prompt"]["choices"][0]["command"]
        player.type(f"+in {number}={command}" if player is bob else command)
        player.disconnect()
    assert live.fight.decided
    assert not any('"skip"' in step.intent for step in live.record.steps.all())
    if ruleset == "cinematic":
        assert chose_a_defense == {"Ann", "Bob"}
    pages[ann].send(command="+combat/stop")
    assert Fight.objects.get().status == "ended"


@pytest.fixture
def slow_duel(clock, trio, begin):
    """Cyd referees, and nobody is connected but Ann, who has just acted."""
    ann, bob, cyd = trio
    number = begin(ann, bob, cyd, switches="/slow")
    for player, line in (
        (cyd, "+combat/start"),
        (cyd, "+combat/dice 9 2"),
        (ann, "+combat/join"),
        (bob, "+combat/join"),
    ):
        player.type(line)
    for player in (bob, cyd):
        player.disconnect()
    assert "not here" not in ann.type("attack Bob")
    return number


@pytest.mark.parametrize("deed", ["undo", "stop", "skip Bob"])
def test_in_a_slow_fight_nobody_acts_alone(trio, slow_duel, deed):
    ann, bob, cyd = trio
    assert "Waiting for Bob and Cyd" in ann.type(f"+combat/{deed}")
    assert "waits for you to agree" in Visitor(bob).page("/inbox/").text
    page = Page(bob, slow_duel)
    (agree,) = (button for button in page.read().all("button") if button.text == "Agree")
    head = Fight.objects.get().steps.count()
    page.send(command=agree.attrs["value"])
    assert Fight.objects.get().steps.count() == head
    assert "waits for you to agree" in cyd.reconnect()
    cyd.type("+combat/agree")
    assert Fight.objects.get().steps.count() == head + 1


def test_a_slow_fight_does_not_wait_for_ever(clock, trio, slow_duel):
    ann = trio[0]
    clock.wait(6 * DAY)
    assert "Waiting for Bob and Cyd" in ann.type("+combat/away Bob")
    clock.wait(2 * DAY)
    ann.type("+combat/agree")
    assert [each["away"] for each in ann.last("combat_state")["fighters"]] == [False, True]


def test_a_fight_in_a_scene_has_its_readers(game, trio, slow_duel):
    address, outsiders = f"/fights/{Fight.objects.get().pk}/", [Visitor(), Visitor(game.staff())]
    for line, status in (("+scene", 404), ("+scene/share", 200), ("+scene/unshare", 404)):
        trio[0].type(line)
        for visitor in outsiders:
            assert visitor.get(address).status_code == status
            for listing in ("/", "/fights/", "/characters/Ann/"):
                assert (address in visitor.page(listing).source) == (status == 200)


def test_telnet_and_the_page_share_a_scene(ann, bob, begin):
    page = Page(bob, begin(ann, bob))
    bob.disconnect()
    assert "Away: Bob" in ann.type("look")
    page.read()
    assert "Here: Bob" in ann.type("look")
    for written, heard in (
        (":waves.", "Bob waves."),
        ("Bob's hat is 100%red.\n\nIt <b>flies</b>.", "Bob's hat is 100%red.\n\nIt <b>flies</b>."),
        ('"Hello," says Bob.', '"Hello," says Bob.'),
        ("\\o/ he cries", "\\o/ he cries"),
        ("+1 to that", "+1 to that"),
        ("ooc brb", '<OOC> Bob says, "brb"'),
    ):
        assert page.send(200, text=written, do="preview").one("#preview").one(".prose").children == [heard]
        assert ann.heard() == ""
        page.send(text=written)
        assert ann.heard() == heard
    assert [line.kind for line in Line.objects.all()] == ["pose", "pose", "emit", "emit", "emit"]
    for line in (":nods.", "ooc hi", "whisper Bob=psst"):
        ann.type(line)
    seen = page.read()
    assert seen.texts(".pose")[-1] == "Ann nods."
    assert seen.one("#asides").texts("p")[1:] == ['<OOC> Ann says, "hi"', 'Ann whispers "psst"']
    assert "Bob is due" in seen.one("#company").text
    assert "(Private) Bob rolls" in page.send(command="+roll/private 1d6").one("#replies").text
    assert ann.heard() == ""


def test_the_page_opens_at_the_first_unread_line_and_is_read_only_once_it_has_arrived(ann, bob, begin):
    number = begin(ann, bob)
    page = Page(bob, number)
    for count in range(1, 206):
        count == 150 and bob.disconnect()
        ann.type(f":counts {count}.")
    for _ in range(2):
        lines = page.visitor.page(page.path).one("#lines").all("p")
        (marker,) = (at for at, line in enumerate(lines) if "autofocus" in line.attrs)
        assert lines[marker + 1].text == "Ann counts 150."
    assert "56 unread" in page.visitor.page("/scenes/").text
    page.read()
    assert "You missed 5 lines here" in bob.reconnect()


def test_a_form_sent_twice_counts_once_and_a_refused_one_is_kept(ann, bob, begin):
    page = Page(bob, number := begin(ann, bob))
    for _ in range(2):
        page.send(text=":waves.", once="a")
    assert Line.objects.count() == 1
    assert "is no speech" in page.send(422, command="QUIT").one("#trouble").text
    ann.type("+scene/stop")
    refused = page.send(422, text="My long </textarea> pose")
    assert f"+scene/resume {number}" in refused.one("#trouble").text
    assert refused.texts("textarea") == ["My long </textarea> pose"]


def test_a_reader_who_is_no_member_cannot_play_or_overhear(ann, bob, begin):
    page = Page(bob, begin(ann, switches="/open"))
    page.read()
    ann.type("ooc zqaside")
    assert "zqaside" not in page.send(422, text=":barges in.").text
    assert not page.read().all("#composer")
    assert page.send(do="join").all("#composer")


def test_staff_keep_their_rank_on_the_page(ann, boss, begin):
    page = Page(boss, begin(ann, boss))
    for line in ("+combat/start", "+combat/join"):
        ann.type(line)
    boss.disconnect()
    page.send(command="+damage Ann=1")
    assert "Boss" in ann.heard()


def test_a_scene_is_begun_kept_and_corrected_on_the_site(community, ann, bob, boss):
    visitor = Visitor(ann)
    ann.disconnect()
    about = visitor.post("/scenes/", {"title": "By Post", "slow": "on"})["Location"]
    path = about.removesuffix("about/")
    for address, form in (
        (about, {"do": "invite", "name": "bob"}),
        (about, {"do": "save", "summary": "<b>Rain</b>", "tags": "noir", "title": "By Post"}),
        (path, {"text": ":wavs."}),
        (f"{path}1/", {"text": "Ann waves."}),
        (about, {"do": "report", "text": "Look."}),
        (about, {"do": "stop"}),
        (about, {"do": "share"}),
    ):
        assert visitor.post(address, form).status_code == 302, form
    assert "Ann invites you" in bob.heard()
    page = Visitor().page(path)
    assert (page.texts(".pose"), page.texts(".margin"), page.texts(".summary")) == (
        ["Ann waves."],
        ["edited"],
        ["<b>Rain</b>"],
    )
    assert Visitor().page("/scenes/?q=wave&tag=noir").texts(".name") == ["By Post"]
    assert Visitor(bob).get(f"{path}1/").status_code == 404
    assert Visitor(bob).post(f"{path}1/", {"do": "cut"}).status_code == 404
    assert "Ann wavs." in boss.type("+job 1")
    assert Line.objects.count() == 1
