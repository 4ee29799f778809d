"""What the browser's card asks for, and what it is offered."""

import time

import evennia
import pytest

from world.engine.usage import Gap, Way, forms_of
from world.rulesets.registry import rulesets


def fetch(player, what, scene=0, **about):
    evennia.SESSION_HANDLER.data_in(player.session, fetch=[[what, 1, scene, about], {}])
    answer = player.last("fetched")
    return answer.get("refusal") or answer["data"]


def test_a_usage_is_read_as_gaps():
    assert forms_of("use", "use [<target or mark>=]<power>[/times <n>] | use none") == [
        [
            Gap(" ", (Way("", ("target", "mark")),), optional=True, tail="="),
            Gap("", (Way("", ("power",)),), optional=False),
            Gap("/", (Way("times ", ("n",)),), optional=True),
        ],
        [Gap(" ", (Way("none"),), optional=False)],
    ]


@pytest.mark.parametrize("rules", rulesets())
def test_what_is_offered_is_taken(ann, boss, rules):
    outfit = fetch(ann, "outfit", ruleset=rules)
    for name in outfit["templates"]:
        assert "now has" in ann.type(f"+sheet/template/{rules} {name}")
    boss.type(f"+combat/start {rules} mock")
    ann.type("+combat/join")
    offers = fetch(boss, "inventions")
    lines = [f"+test Ann={figure} vs 12" for figure in offers["figures"]]
    lines += [f"+effect Ann={effect}" for effect in offers["effects"]][:10]
    lines += [f"+gear/grant Ann={power}" for power in offers["powers"]]
    assert len(lines) > 15
    for line in lines:
        boss.type(line)
        assert not boss.session.refusal, line
    verbs = {verb["name"]: verb for verb in fetch(ann, "actions", fighter="Ann")}
    assert verbs.keys() == {verb.name for verb in rulesets()[rules].verbs}
    assert set(offers["powers"]) <= set(verbs["use"]["forms"][0][-1]["options"])
    assert verbs["wield"]["now"]
    assert not verbs["attack"]["now"]


def test_a_fetch_gives_no_secret_away(game, ann, bob, boss):
    for line in (
        "+combat/start",
        "+combat/add thug",
        "+combat/add/hidden demon=Lurker",
        "+combat/add demon=Late/round 3",
    ):
        boss.type(line)
    ann.type("+combat/join")
    bob.type("+combat/join")
    assert fetch(boss, "fight")["state"]["waves"] == {"Late": 3}
    seen = str([fetch(ann, what, fighter="Ann", to="3") for what in ("fight", "actions", "inventions", "move")])
    assert "Lurker" not in seen
    assert "Late" not in seen
    assert "Only the referee" in fetch(ann, "actions", fighter="Bob")
    assert "Only Boss" in fetch(ann, "actions", fighter="Thug")
    stranger = game.player("Cyd")
    stranger.type("+scene/new Tryst")
    stranger.type("+combat/start")
    scene = fetch(stranger, "scenes")[0]["number"]
    assert fetch(stranger, "fight", scene)["state"]["status"] == "active"
    for outsider in (ann, boss):
        assert fetch(outsider, "fight", scene) == f"You are not in scene {scene}. Type +scenes for yours."
    assert "Log in first" in fetch(game.connect(), "scenes")


@pytest.mark.parametrize(
    "line", ["+combat/undo", "+combat/mark Bar=3/cover", "+combat/track Gap=1", "+combat/note Rain", "+effect Thug=wet"]
)
def test_what_any_starter_may_do_keeps_their_way_in(ann, line):
    for each in ("+combat/start mock", "+combat/add thug", line):
        ann.type(each)
    assert "Ann joins the fight" in ann.type("+combat/join")


def test_undoing_another_players_step_is_still_a_ruling(ann, bob):
    ann.type("+combat/start mock")
    bob.type("+combat/join")
    assert ann.last("combat_state")["way_in"] == "until a ruling"
    ann.type("+combat/undo")
    assert ann.last("combat_state")["way_in"] == "barred"
    assert "You have refereed" in ann.type("+combat/join")


def test_a_second_batch_of_foes_says_how_to_make_allies(ann):
    ann.type("+combat/start mock")
    assert "also fight" not in ann.type("+combat/add 2 thug")
    advice = ann.type("+combat/add 2 vampire").rpartition("To make them allies, type ")[2]
    ann.type(advice)
    assert {each["team"] for each in ann.last("combat_state")["fighters"]} == {"Thug"}


def test_an_ended_fight_leaves_the_card_after_six_hours(ann, monkeypatch):
    ann.type("+combat/start mock")
    ann.type("+combat/stop")
    assert fetch(ann, "fight")["state"]["status"] == "ended"
    later = time.time() + 6 * 3600 + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert fetch(ann, "fight")["state"] is None


def test_go_on_is_taken_however_soon_after_the_last(boss):
    for line in ("+combat/start mock", "+combat/pace turn", "+combat/add drunk/auto", "+combat/add drunk=Sot/auto"):
        boss.type(line)
    for _ in range(2):
        state = boss.last("combat_state")
        boss.type(f"+combat/next #{state['asked'][0]['id']}")
        assert boss.last("combat_state")["step"] == state["step"] + 1
