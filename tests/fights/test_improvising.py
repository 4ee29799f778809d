"""Durations, who may improvise, limits, and what is refused. The rules are cinematic unless a test takes `ruleset`."""

import pytest

from tests.fights.saloon import Saloon
from tests.fights.scenes import health, lasting_health, live, position, refusal, row
from world.engine.simulation import simulate


def next_round(duel, clock):
    told = ""
    for player in (duel.ann, duel.bob):
        clock.wait(1)
        told += player.type("done")
    return told


def test_a_modifier_given_after_her_turn_covers_her_next_and_its_end_is_told(duel, clock):
    ann, bob, boss = duel
    ann.type("done")
    boss.type("+combat/mod Ann=-2/smoke/1 round")
    assert "smoke" in bob.type("done") + ann.type("+odds Bob") + str(row(ann, "Ann")["conditions"])
    assert "This attack is at -2 (smoke)" in ann.type("+combat/actions").replace("\n", " ")
    assert "The modifier smoke -2 on Ann ends" in next_round(duel, clock)


@pytest.mark.parametrize(
    "upset", ["+combat/add thug", "+combat/init Ann=1", "+combat/init Bob=1", "+damage Biker1=999"]
)
def test_a_stun_costs_the_same_turns_whatever_happens_to_the_order(game, clock, upset):
    saloon = Saloon(game, clock, "cinematic")
    game.player("Bob").type("+combat/join")
    saloon.rule("+combat/init Ann=30")
    saloon.rule("+combat/init Bob=40")
    saloon.rounds(1)
    told = saloon.rule("+effect Ann=Dazed/stunned/2 rounds") + saloon.rule("+combat/skip") + saloon.rule(upset)
    assert (told + saloon.rounds(4)).count("Ann loses the turn (Dazed)") == 2


def test_leaving_and_coming_back_sheds_nothing(game, clock):
    saloon = Saloon(game, clock, "cinematic")
    game.player("Bob").type("+combat/join")
    saloon.rounds(1)
    saloon.rule("+effect Ann=Hex/rolls -2/2 rounds")
    saloon.ann.type("+combat/leave")
    saloon.rounds(3)
    saloon.ann.type("+combat/join")
    assert saloon.effects("Ann") == {"Hex": 2}


def test_each_kind_counts_on_its_own_roll(duel):
    ann, bob, boss = duel
    for line in (
        "+effect Ann=Keen/attack +1/damage +3",
        "+combat/mod Bob/defense=-1/slick",
        "+effect Bob=Hide/armor +5",
    ):
        boss.type(line)
    boss.type("+combat/dice 9 1")
    ann.type("attack Bob")
    bob.type("dodge")
    # As in `hit`, 17 is 5 Success Levels on a base of 4. Then 3 more, less 5.
    assert health(bob, "Bob") == 26 - 7
    assert all(name in ann.type("+combat/why") for name in ("Keen", "slick", "Hide"))


def test_an_until_test_ends_it_on_reaching_the_figure(duel, clock):
    duel.boss.type("+effect Bob=Cramp/rolls -1/until con+con vs 12")
    duel.boss.type("+combat/dice 8 9")
    assert "Bob fails to shake off Cramp (11)" in next_round(duel, clock)
    assert "Bob shakes off Cramp (12), and it ends" in next_round(duel, clock)


def test_a_test_rolls_damage_once_and_amending_changes_one_fate(duel):
    ann, bob, boss = duel
    boss.type("+combat/dice 1 10 3 4")
    boss.type("+test Ann,Bob=dex+dex vs 12/fail 2d6 fire/half/effect burning/for the molotov")
    assert (health(ann, "Ann"), health(bob, "Bob")) == (26 - 7, 26 - 3)
    assert (row(ann, "Ann")["conditions"], row(ann, "Bob")["conditions"]) == (["burning"], [])
    boss.type("+combat/amend Ann=+9/she saw it coming")
    assert (health(ann, "Ann"), health(bob, "Bob"), row(ann, "Ann")["effects"]) == (26 - 3, 26 - 3, [])


def test_act_spends_an_action_and_a_guise_keeps_the_figures(duel):
    ann, bob, boss = duel
    ann.type("wield baseball bat as bar stool")
    boss.type("+combat/dice 8")
    assert "succeeds" in ann.type("act swings from the chandelier/roll dex+dex vs 12")
    assert "not Ann's turn" in refusal(ann, "attack Bob")
    bob.type("done")
    assert "bar stool" in ann.type("attack Bob")


def test_the_held_cannot_move_and_the_free_move_to_a_mark(duel):
    duel.boss.type("+combat/mark Bar=4 to 6/cover")
    duel.boss.type("+effect Ann=Vines/held")
    assert "held and cannot move" in refusal(duel.ann, "move Bar")
    duel.boss.type("+effect/end Ann=vines")
    assert "Ann has the effect cover, at Bar" in duel.ann.type("move bar")
    assert row(duel.ann, "Ann")["position"] == 4


def test_reach_and_cost_are_enforced(duel):
    ann, _, boss = duel
    boss.type("+power/create Drain=damage 2/range 5/cost 6")
    boss.type("+gear/grant Ann=drain")
    boss.type("+combat/place Bob=6")
    assert "Drain reaches 5" in refusal(ann, "use Bob=drain")
    boss.type("+combat/place Bob=5")
    boss.type("+drama Ann=-5")
    assert "has too little" in refusal(ann, "use Bob=drain")
    boss.type("+drama Ann=+2")
    ann.type("use Bob=drain")
    assert health(duel.bob, "Bob") == 24
    assert "Drama Points left: 1." in ann.type("+drama")


def test_players_improvise_by_agreement_when_nobody_referees(game, clock):
    ann, bob = game.player("Ann"), game.player("Bob")
    for player, line in (
        (ann, "+combat/start"),
        (ann, "+combat/join"),
        (bob, "+combat/join"),
        (ann, "+combat/add thug"),
    ):
        player.type(line)
    assert "gives Thug the effect" in ann.type("+effect Thug=burning")
    assert "asks to give Bob the effect" in refusal(ann, "+effect Bob=Hex/rolls -5")
    assert "gives Bob the effect Hex" in bob.type("+combat/agree")
    assert "referee" in refusal(ann, "+effect/hidden Bob=Curse/rolls -5")
    assert "staff" in refusal(ann, "+gear/grant Ann=firebolt").lower()


def test_friends_cannot_mend_what_was_brought_to_a_fight(game, clock):
    ann, bob, boss = game.player("Ann"), game.player("Bob"), game.staff()
    boss.type("+damage Ann=10")
    boss.type("+effect Ann=Curse/rolls -1/9 days")
    boss.disconnect()
    for player, line in ((ann, "+combat/start"), (ann, "+combat/join"), (bob, "+combat/join")):
        player.type(line)
    assert "only staff" in refusal(ann, "+effect/end Ann=curse")
    ann.type("+effect Ann=Balm/heals 9")
    bob.type("+combat/agree")
    for player in (ann, bob) * 3:
        clock.wait(1)
        player.type("done")
    for player in (ann, bob):
        player.type("+combat/leave")
    assert lasting_health(ann) == 16


def test_bad_parts_name_the_right_ones_and_change_nothing(duel, game):
    before = position(game)
    for line, words in (
        ("+effect Bob=Hex/glows", "hurts 1d6 fire, heals 2"),
        ("+effect Bob=Hex/hurts lots", "number or dice"),
        ("+effect Bob=Hex/hurts 99999", "1 to 9999"),
        ("+effect Bob=Hex/2 rounds/2 days", "one duration"),
        ("+effect Bob=Hex/rolls -1/rolls -2", "twice"),
        ("+effect Bob=Hex/until con+con", "needs a figure"),
        ("+effect Bob=Hex/1000 rounds", "1 to 999"),
        ("+effect Bob=hurts 1d6", "needs a name"),
        ("+effect/end Bob=Hex", "no effect there"),
        ("+test Bob=dex+dex vs 12/half", "needs some damage"),
        ("+test Bob=dex+dex vs 12/effect burnign", "Did you mean burning?"),
        ("+test Bob=juggling vs 12", "juggling"),
        ("+combat/mark Bar=here", "A position"),
        ("+combat/mark Bar=1/cover/2 days", "lasts some rounds"),
        ("+combat/track Gap=+1", "+combat/track Gap=3/10"),
        ("+combat/note " + "x" * 201, "at most 200"),
        ("+power/create Dud=range 10", "would do nothing"),
        ("+npc/set Ann,Bob/health=9", "no NPC"),
    ):
        assert words in refusal(duel.boss, line), line
    assert position(game) == before


@pytest.mark.parametrize(
    ("line", "most"), [("+effect Bob=E{}", 10), ("+combat/mark M{}=1", 20), ("+combat/track T{}=1", 10)]
)
def test_limits_are_stated(duel, line, most):
    for number in range(most):
        duel.boss.type(line.format(number))
    assert str(most) in refusal(duel.boss, line.format("x"))


def test_a_fight_of_the_stunned_comes_to_rest(duel):
    duel.boss.type("+effect Ann,Bob=Frozen/stunned")
    assert "can only pass" in refusal(duel.ann, "attack Bob")
    assert duel.ann.last("combat_state")["round"] <= 1


def test_any_type_of_damage_wounds(game, clock, ruleset):
    saloon = Saloon(game, clock, ruleset)
    saloon.rule("+damage Biker1=2/fire/burning")
    assert saloon.health("Biker1") == 98


def test_a_simulation_counts_effects(duel, game):
    duel.boss.type("+effect Bob=Doom/stunned/hurts 500")
    assert simulate(live(game).fight, 20, 1, lambda _: True).wins == {"Ann": 20, "Bob": 0}


def test_nobody_has_more_than_twelve_powers(duel):
    for letter in "abcdefghijklm":
        duel.boss.type(f"+power/create Bolt {letter}=damage 1")
        said = duel.boss.type(f"+gear/grant Ann=Bolt {letter}")
        assert ("more than 12 powers" in said) == (letter == "m")
