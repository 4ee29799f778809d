"""Waves, saved encounters, pace, and what NPCs are told to do."""

import pytest

from tests.fights.scenes import live, refusal, restart, row, said, state

CRYPT = (
    "+combat/add 2 ruffian=Door/team Nest/at 20/auto",
    "+combat/add 2 ruffian=Wave/team Nest/round 2",
    "+combat/add ruffian=Lord/team Nest/round 3",
    "+combat/mark Altar=20",
)


@pytest.fixture
def boss(game, clock):
    return game.staff()


@pytest.fixture
def ann(game, boss):
    """She can stand anything, and is never asked to defend."""
    ann = game.player("Ann")
    boss.type("+sheet/set Ann/con=90")
    ann.type("+defense best")
    return ann


def named(game, name):
    return next(fighter for fighter in live(game).fight.state.fighters if fighter.name == name)


def until_round(game, clock, player, number):
    heard = ""
    for _ in range(200):
        if live(game).fight.round >= number:
            return heard
        clock.wait(3)
        heard += player.heard() + player.type("wait 10" if live(game).ruleset.key == "jiffy" else "done")
    raise AssertionError(heard)


def test_three_waves_are_set_up_by_one_command_and_need_no_other(game, clock, boss, ann, ruleset):
    said(boss, f"+combat/start {ruleset}", *CRYPT, "+encounter/save Crypt", "+combat/stop")
    assert "5 NPCs in 3 waves and 1 mark" in boss.type("+encounter/load crypt")
    assert live(game).ruleset.key == ruleset
    ann.type("+combat/join")
    assert {each["name"] for each in state(ann)["fighters"]} == {"Ann", "Door1", "Door2"}
    boss.type("+combat/place Ann=9000")
    restart(game)
    assert "Wave1 and Wave2 appear, on team Nest" in until_round(game, clock, ann, 2)
    assert "Lord" not in ann.type("+combat")
    assert "Lord appears" in until_round(game, clock, ann, 3)
    assert all(each.auto and each.position >= 20 for each in live(game).fight.present if each.npc)


def test_late_arrivals_stand_with_their_team_and_follow_its_tactics(game, boss, ann):
    said(boss, "+combat/start", "+combat/add 2 thug=Door/team Nest/at 20/flee at hurt")
    said(
        boss,
        "+combat/add cop/team nest",
        "+combat/add cop=Wave/team Nest/round 4",
        "+combat/add cop=Far/team Nest/at 5",
    )
    ann.type("+combat/join Nest")
    assert [row(boss, name)["position"] for name in ("Cop", "Wave", "Ann", "Far")] == [20, 20, 20, 5]
    assert (named(game, "Cop").auto, named(game, "Cop").tactics) == (True, named(game, "Door1").tactics)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("+combat/add thug/round 0", "from 1 to 99"),
        ("+combat/add thug/at far", "A position"),
        ("+combat/add thug/target Zed", "no fighter called"),
        ("+combat/add thug/banana", "banana"),
        ("+combat/auto Bob=dance", "dance"),
        ("+combat/pace fast", "turn"),
        ("+combat/next", "No automatic NPC is waiting"),
        ("+encounter/load Nothing", "+encounter"),
        ("+combat/suggest thug=100%", "from 1 to 99"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(duel, line, cause):
    assert cause in refusal(duel.boss, line)


def test_encounters_are_listed_replaced_deleted_and_kept_from_other_players(game, clock, ann):
    bob = game.player("Bob")
    said(ann, "+combat/start mock", "+combat/add thug", "+encounter/save Alley", "+combat/add cop")
    assert "in place of the earlier one: 2 NPCs" in ann.type("+encounter/save alley")
    assert "lley" in ann.type("+encounter/list")
    assert "You have none" in bob.type("+encounter/list")
    bob.type("+encounter/delete Alley")
    assert "is deleted" in ann.type("+encounter/delete Alley")
    assert "You have none" in ann.type("+encounter")


def test_by_counts_from_where_each_stands_and_a_sign_alone_is_a_position(duel):
    for line, place in (("10", 10), ("by 20", 30), ("by -45", -15), ("+20", 20)):
        duel.boss.type(f"+combat/place Ann={line}")
        assert row(duel.boss, "Ann")["position"] == place


@pytest.mark.parametrize(("pace", "waits"), [("turn", 2), ("round", 1), ("off", 0)])
def test_automatic_npcs_wait_for_a_pose(game, clock, boss, ann, pace, waits):
    said(boss, "+combat/start", f"+combat/pace {pace}", "+combat/add 2 human/auto", "+combat/init Human*=1")
    ann.type("+combat/join")
    boss.type("+combat/init Ann=50")
    heard = ann.type("done")
    for _ in range(waits):
        assert "Pose if you like, then type +combat/next" in heard
        assert state(ann)["paced"]
        clock.wait(600)
        assert live(game).fight.round == 1
        heard = ann.type("+combat/next")
    assert live(game).fight.round == 2


def test_pace_holds_npcs_in_every_ruleset(game, clock, boss, ruleset):
    said(boss, f"+combat/start {ruleset}", "+combat/pace turn", "+combat/add ruffian=Red/auto")
    assert "+combat/next" in boss.type("+combat/add ruffian=Blue/auto")
    clock.wait(60)
    assert all(each["health"]["current"] == each["health"]["max"] for each in state(boss)["fighters"])
    for _ in range(400):
        clock.wait(3)
        if not state(boss)["decided"]:
            boss.type("+combat/next")
    assert state(boss)["decided"]


def test_an_npc_goes_for_its_target_and_players_are_not_told(duel):
    said(duel.boss, "+combat/add thug", "+combat/init Thug=1", "+combat/auto Thug=target Bob")
    assert "target" not in duel.ann.heard() + duel.ann.type("+combat")
    duel.ann.type("done")
    duel.bob.type("done")
    assert state(duel.bob)["prompt"]
    assert "Thug attacks Bob" in duel.ann.heard()


def test_a_guard_keeps_to_its_ward(duel):
    said(duel.boss, "+combat/add demon=Lord/team Nest/at 40", "+combat/add thug/team Nest/at 30/guard Lord")
    said(duel.boss, "+combat/init Thug=2", "+combat/init Lord=1")
    duel.ann.type("done")
    duel.bob.type("done")
    assert row(duel.boss, "Thug")["position"] > 30


def test_an_npc_flees_when_it_is_hurt_enough(duel):
    said(duel.boss, "+combat/add thug/flee at badly hurt", "+combat/init Thug=1", "+damage Thug=30")
    duel.ann.type("done")
    assert "Thug flees" in duel.bob.type("done")


def test_someone_who_is_removed_stays_out_until_invited(duel):
    duel.boss.type("+combat/remove Bob")
    assert "Ask Boss to type +combat/invite Bob" in refusal(duel.bob, "+combat/join")
    duel.boss.type("+combat/invite Bob")
    assert "Type +combat/join" in duel.bob.heard()
    assert "Bob rejoins" in duel.bob.type("+combat/join")


def test_a_locked_fight_takes_only_the_invited(game, clock, duel):
    cy, di = game.player("Cy"), game.player("Di")
    said(duel.boss, "+combat/lock", "+combat/invite Cy")
    assert "+combat/invite Di" in refusal(di, "+combat/join")
    assert "Cy joins" in cy.type("+combat/join")
    duel.boss.type("+combat/unlock")
    assert "Di joins" in di.type("+combat/join")


@pytest.mark.parametrize(("option", "patience"), [("defense=1440", 1400), ("slow", 20_000)])
def test_a_fight_can_give_longer_to_defend(game, clock, option, patience):
    ann, bob, boss = game.player("Ann"), game.player("Bob"), game.staff()
    said(boss, f"+combat/start {option}", "+combat/dice 9 2")
    said(ann, "+combat/join")
    said(bob, "+combat/join")
    ann.type("attack Bob")
    clock.wait(60 * patience)
    assert "against Bob's Dodge" in bob.type("dodge")


@pytest.mark.parametrize(("option", "waits"), [("slow", True), ("", False)])
def test_a_request_in_a_slow_fight_waits_for_someone_who_is_not_connected(game, clock, option, waits):
    ann, bob = game.player("Ann"), game.player("Bob")
    said(ann, f"+combat/start {option}", "+combat/join")
    bob.type("+combat/join")
    (ann if state(ann)["prompt"] else bob).type("done")
    bob.disconnect()
    assert ("takes back" not in ann.type("+combat/undo")) == waits


def test_a_seat_in_a_paused_fight_allows_a_mock_one_and_no_other(game, duel):
    duel.boss.type("+combat/pause")
    assert "Ann joins" not in said(duel.ann, "+combat/start", "+combat/join")
    assert "Ann joins" in said(duel.ann, "+combat/stop", "+combat/start mock", "+combat/join")


def test_a_fight_stored_before_an_option_keeps_the_earlier_ruling(game, boss):
    boss.type("+combat/start immortals")
    assert live(game).fight.options["actions"] == "each"
    record = live(game).record
    del record.options["actions"]
    record.save()
    restart(game)
    assert live(game).fight.options["actions"] == "pool"


def test_the_recommended_rulings_are_one_word(game, boss):
    boss.type("+combat/start immortals recommended")
    assert (live(game).fight.options["swings"], live(game).fight.options["void"]) == ("heavy", "tiring")


def test_healing_all_leaves_no_wound_points(game, boss, ann):
    said(boss, "+combat/start horizon", "+combat/add ruffian")
    ann.type("+combat/join")
    said(boss, "+combat/set Ann/points=2", "+heal Ann=all")
    assert named(game, "Ann").body.vitals.points == 0
