"""Five players against eight NPCs, under every ruleset."""

import pytest

from tests.fights.scenes import by_tactics, live, refusal, state, templates

NAMES = ("Ann", "Bob", "Cyd", "Dee", "Eve")


@pytest.fixture
def scene(game, clock, ruleset):
    boss, players = game.staff(), [game.player(name) for name in NAMES]
    boss.type(f"+combat/start {ruleset} nonlethal")
    for player in players:
        player.type("+combat/join Hunters")
    boss.type(f"+combat/add 8 {templates(ruleset)[1]}=Foe")
    return boss, players


def test_with_two_players_offline_a_round_takes_the_referee_at_most_three_commands(game, clock, scene):
    boss, (*online, dee, eve) = scene
    dee.disconnect()
    eve.disconnect()
    typed = {1: ["+combat/auto Foe*", "+combat/away Dee Eve"]}
    for line in typed[1]:
        boss.type(line)
    for _ in range(500):
        fight = live(game).fight
        if fight.round > 3 or fight.decided:
            break
        if live(game).more:
            clock.wait(1)
        elif not by_tactics(game, online):
            typed.setdefault(fight.round, []).append("+combat/skip")
            boss.type("+combat/skip")
    assert fight.round > 3 or fight.decided
    assert max(map(len, typed.values())) <= 3


def test_one_command_directs_eight_npcs_by_hand_for_a_round(game, clock):
    boss, players = game.staff(), [game.player(name) for name in NAMES]
    boss.type("+combat/start")
    for player in players:
        boss.type(f"+sheet/template {player.name}=master vampire")
        player.type("+combat/join Hunters")
        player.type("+combat/away")
    boss.type("+combat/add 8 human=Foe")
    said = boss.type("+combat/as Foe*=attack Ann=kick")
    assert all(f"Foe{number} kicks Ann" in said for number in range(1, 9))


@pytest.mark.parametrize(
    "line", ["+combat/as Foe*=attack Zed", "+combat/as Foe*=attack Ann=zzz", "+combat/as Foe*=atack"]
)
def test_a_mistyped_order_for_later_is_refused_at_once(scene, line):
    boss, (ann, *_) = scene
    refusal(boss, line)
    refusal(ann, "+combat/queue attack Foe1=zzz")


@pytest.mark.parametrize("going", ["+combat/remove Foe1", "+damage Foe1=999"])
def test_a_queued_attack_does_not_fire_at_a_target_that_is_gone(game, clock, ruleset, going):
    ann, boss = game.player("Ann"), game.staff()
    boss.type(f"+combat/start {ruleset}")
    ann.type("+combat/join")
    boss.type(f"+combat/add 10 {templates(ruleset)[1]}=Foe")
    for _ in range(20):
        if not state(ann)["prompt"]:
            break
        boss.type("+combat/skip Ann")
    assert "Queued" in ann.type("+combat/queue attack Foe1")
    boss.type(going)
    for _ in range(50):
        if not state(ann)["prompt"]:
            boss.type("+combat/skip")
    assert "'attack Foe1' is dropped" in ann.heard()
    assert state(ann)["prompt"]


def test_the_advice_for_an_npc_out_of_turn_can_be_typed(duel):
    duel.boss.type("+combat/add thug")
    duel.boss.type("+combat/init Thug=1")
    advice = refusal(duel.boss, "+combat/as Thug=attack Bob").partition("type ")[2]
    assert "Queued for Thug's turn: attack Bob" in duel.boss.type(advice)


def test_similar_names_never_hit_the_wrong_fighter(game, clock, ruleset):
    boss, players = game.staff(), [game.player(name) for name in ("Ann", "Anna", "Annabel")]
    boss.type(f"+combat/start {ruleset}")
    for player in players:
        player.type("+combat/join")
    assert "could be Ann, Anna or Annabel" in refusal(boss, "+combat/place an=1")
    boss.type("+combat/place anna=2")
    boss.type("+combat/remove ann")
    assert "has left" in refusal(boss, "+combat/place ann=3")
    assert {fighter["name"]: fighter["position"] for fighter in state(boss)["fighters"]} == {"Anna": 2, "Annabel": 0}


def test_a_saved_npc_fights_under_its_own_name_and_sheet(game):
    ann = game.player("Ann")
    for line in ("+npc/create Mordant=vampire", "+npc/set Mordant/con=9", "+combat/start", "+combat/add mord"):
        ann.type(line)
    (mordant,) = state(ann)["fighters"]
    assert (mordant["name"], mordant["health"]["max"]) == ("Mordant", 4 * (5 + 9) + 10 + 6)


def test_a_fight_that_plays_itself_comes_to_an_end(game, clock, ruleset):
    boss, name = game.staff(), templates(ruleset)[1]
    for line in (
        f"+combat/start {ruleset}",
        f"+combat/add 3 {name}=Red",
        f"+combat/add {name}=Blue",
        "+combat/auto all",
    ):
        boss.type(line)
    clock.wait(200)
    assert state(boss)["decided"]
