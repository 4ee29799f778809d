import icepool
import pytest

from tests.rulesets.horizon.arena import RULESET, Arena, duel, plain, sheet
from world.engine import roster
from world.engine.odds import odds, percent
from world.engine.orders import parse_order
from world.engine.state import Mod


def test_initiative_ties_go_to_finesse_then_players_then_joining():
    arena = Arena()
    arena.add("Orc", plain(), dice=[10], npc=True)
    arena.add("Ann", plain(), dice=[10])
    arena.add("Bob", plain(), dice=[10])
    arena.add("Cyd", plain(finesse=2), dice=[8])
    arena.add("Dee", plain(), dice=[11])
    for name in ["Dee", "Cyd", "Ann", "Bob", "Orc"] * 2:
        assert arena.waiting == [name]
        arena.do(name, "done")
    assert arena.fight.round == 3


def test_a_late_joiner_acts_from_the_next_round():
    arena = duel()
    arena.do("Ann", "done")
    arena.add("Cyd", plain(), dice=[1])
    arena.do("Bob", "done")
    assert (arena.fight.round, arena.waiting) == (2, ["Ann"])
    arena.do("Ann", "done")
    arena.do("Bob", "done")
    assert arena.waiting == ["Cyd"]


def test_one_act_with_a_move_split_around_it():
    arena = duel(plain(wield="shortbow"), gap=60)
    arena.do("Ann", "move 10")
    arena.do("Ann", "attack Bob", [2])
    assert "one Act" in arena.refused("Ann", "dodge")
    assert "with 20 ft of movement left" in arena.question("Ann")
    arena.do("Ann", "move -10")
    assert arena.waiting == ["Bob"]


@pytest.mark.parametrize(
    ("weapon", "sides", "stat", "kind", "feet"),
    [
        ("fist", 2, 1, "bludgeoning", 5),
        ("dagger", 4, 4, "piercing", 5),
        ("shortsword", 6, 4, "piercing", 5),
        ("longsword", 8, 1, "slashing", 5),
        ("mace", 6, 1, "bludgeoning", 5),
        ("spear", 6, 1, "piercing", 5),
        ("greataxe", 12, 1, "slashing", 5),
        ("shortbow", 6, 4, "piercing", 80),
        ("longbow", 8, 4, "piercing", 150),
    ],
)
def test_each_weapon(weapon, sides, stat, kind, feet):
    ann = plain(might=1, finesse=4, wield=weapon)
    assert f"reaches only {feet} ft" in duel(ann, gap=feet + 1).refused("Ann", "attack Bob")
    arena = duel(ann, gap=feet)
    told = arena.do("Ann", "attack Bob", [10, sides])
    assert f"10+{stat + 2} = {12 + stat} against Defense 10. Hit for {sides + stat} {kind}." in told
    assert arena.fight.events[-1].rolls[-1].sides == sides


def test_meeting_defense_hits_and_an_attack_bonus_adds_no_damage():
    assert "Miss." in duel(plain(bonus=1)).do("Ann", "attack Bob", [6])
    assert "7+3 = 10 against Defense 10. Hit for 4 " in duel(plain(bonus=1)).do("Ann", "attack Bob", [7, 4])


def test_damage_is_never_negative():
    arena = duel(plain(might=-3))
    assert "Hit for 0 slashing." in arena.do("Ann", "attack Bob", [19, 1])
    assert arena.hp("Bob") == 50


@pytest.mark.parametrize(("casting", "stat"), [("cunning", 3), ("insight", 1)])
@pytest.mark.parametrize("command", ["trace Bob=fire", "trace fire bolt=Bob", "attack Bob=fire bolt"])
def test_fire_bolt_uses_the_casting_stat(casting, stat, command):
    told = duel(plain(cunning=3, insight=1, casting=casting), gap=60).do("Ann", command, [10, 10])
    assert f"10+{stat + 2} = {12 + stat} against Defense 10. Hit for {10 + stat} fire." in told


def test_frost_slows_and_ward_guards_for_a_round():
    arena = duel(plain(inscriptions="frost"), plain(inscriptions="ward"))
    assert "Hit for 6 cold." in arena.do("Ann", "trace Bob=frost", [10, 6])
    arena.do("Ann", "done")
    assert "15 ft" in arena.question("Bob")
    arena.do("Bob", "trace ward")
    assert "Bob is no longer slowed." in arena.do("Bob", "done")
    assert "against Defense 12 (warded +2)" in arena.do("Ann", "attack Bob", [2])
    assert "Bob is no longer warded." in arena.do("Ann", "done")


@pytest.mark.parametrize(("command", "dice", "healed"), [("trace mend", [8], 10), ("use potion", [4, 3], 9)])
def test_mend_and_potions_run_out_and_rejoining_refills_nothing(command, dice, healed):
    arena = duel(plain(insight=2))
    assert "no hit points to regain" in arena.refused("Ann", command)
    arena.hurt("Ann", 40)
    for number in 1, 2:
        arena.do("Ann", command, dice)
        assert arena.hp("Ann") == 10 + number * healed
        arena.until_round(number + 1)
    ann = arena["Ann"]
    ann.body = RULESET.embody(arena.fight, arena.fight.sheet(ann), ann.body.vitals, ann.body)
    assert "no use of" in arena.refused("Ann", command)


def test_a_save_halves_damage_and_a_breath_catches_foes_near_its_target():
    arena = Arena()
    arena.enter("Wyrm", sheet("dragon"), "Wild", npc=True)
    for name, position in ("Ann", 20), ("Bob", 30), ("Cyd", 31):
        arena.enter(name, team="Red", position=position)
    arena.do("Wyrm", "use Ann=fire breath", [*[2] * 9, 3, 14, 15])
    assert [arena.hp(name) for name in ("Ann", "Bob", "Cyd")] == [29, 40, 50]


def test_a_bite_can_knock_down():
    arena = duel(sheet("wolf"))
    assert "fails the Might save: 10+0 = 10 against 11. Bob is prone." in arena.do("Ann", "attack Bob", [15, 1, 10])


def test_dodge_lasts_until_the_next_turn():
    arena = duel()
    arena.do("Ann", "dodge")
    arena.do("Ann", "done")
    assert "(disadvantage: Ann is dodging): 3+2 = 5 (dice 20 and 3)" in arena.do("Bob", "attack Ann", [20, 3])
    arena.do("Bob", "done")
    assert arena.conditions("Ann") == []


@pytest.mark.parametrize("command", ["attack Bob", "check cunning"])
def test_help_gives_advantage_once(command):
    arena = Arena()
    for name, team in ("Cyd", "Red"), ("Ann", "Red"), ("Bob", "Blue"):
        arena.enter(name, team=team)
    assert "another team" in arena.refused("Cyd", "assist Bob")
    arena.do("Cyd", "assist Ann")
    arena.do("Cyd", "done")
    assert "advantage: helped" in arena.do("Ann", command, [2, 3])
    assert arena.conditions("Ann") == []


@pytest.mark.parametrize(("trigger", "command"), [("attack", "attack Ann"), ("trace", "trace Ann=fire bolt")])
def test_a_readied_attack_follows_its_trigger_and_uses_the_reaction(trigger, command):
    arena = duel()
    arena.do("Ann", f"ready {trigger}")
    arena.do("Ann", "done")
    first, second = arena.do("Bob", command, [2, 10, 5]).splitlines()
    assert first.endswith("Miss.")
    assert second.startswith("Ann attacks Bob with a longsword (readied)")
    arena.do("Bob", "move 20")
    assert arena.waiting == ["Bob"]


def test_a_readied_attack_can_stop_a_move():
    arena = duel(bob=plain(hp=5), gap=20, npc=True)
    arena.do("Ann", "ready reach")
    arena.do("Ann", "done")
    assert "Bob's move stops at 5." in arena.do("Bob", "move -5", [15, 8])


def test_a_readied_attack_waits_for_its_own_trigger_and_lapses():
    arena = duel()
    arena.do("Ann", "ready trace")
    arena.do("Ann", "done")
    arena.do("Bob", "attack Ann", [2])
    assert "readied longsword lapses" in arena.do("Bob", "done")


def test_an_opportunity_attack_lands_before_the_mover_leaves():
    arena = duel()
    arena.set("Ann", "hp", 0)
    arena.set("Ann", "wp", 2)
    arena.do("Ann", "move 30")
    assert arena.question("Bob").startswith("Ann is leaving your reach. Type attack Ann (65% to hit)")
    assert "Not now" in arena.refused("Bob", "dodge")
    arena.do("Bob", "attack Ann", [15, 1])
    assert (arena["Ann"].position, arena.words("Ann"), arena.waiting) == (5, "unconscious", ["Bob"])


def test_passing_keeps_the_reaction_and_the_move_goes_on():
    arena = duel()
    arena.do("Ann", "move 10")
    assert "Ann moves 10 ft to position 10." in arena.do("Bob", "pass")
    arena.do("Ann", "move 5")
    arena.do("Ann", "move 10")
    assert arena.waiting == ["Bob"]


def test_the_reaction_returns_as_the_turn_starts():
    arena = duel()
    arena.do("Ann", "move 10")
    arena.do("Bob", "attack", [2])
    assert arena["Bob"].body.reacted
    arena.do("Ann", "done")
    assert not arena["Bob"].body.reacted


def test_an_archer_takes_an_opportunity_with_a_fist():
    arena = duel(bob=plain(wield="longbow"), npc=True)
    assert "with a fist (opportunity attack)" in arena.do("Ann", "move 10", [2])


@pytest.mark.parametrize(("order", "dice"), [("best", [2]), ("none", [])])
def test_standing_orders_answer_for_reactions(order, dice):
    arena = duel()
    arena["Bob"].orders = {"defense": order}
    arena.do("Ann", "move 10", dice)
    assert arena["Ann"].position == 10


def test_autodone_ends_the_turn_after_the_act():
    arena = duel()
    arena["Ann"].orders = {"autodone": "on"}
    arena.do("Ann", "attack Bob", [2])
    assert arena.waiting == ["Bob"]


def test_a_move_can_be_canceled_before_dice():
    arena = duel()
    arena.do("Ann", "move 30")
    assert arena.do("Ann", "cancel") == "Ann's move stops at 5."
    assert arena.waiting == ["Ann"]


def test_fleeing_does_not_slip_an_open_opportunity_attack():
    arena = duel()
    arena.do("Ann", "move 30")
    arena.run(lambda fight: roster.take_out(fight, arena["Ann"]), [15, 4])
    assert arena.hp("Ann") == 46


def test_forced_movement_draws_no_attack_and_ends_a_move():
    arena = duel()
    arena.do("Ann", "move 30")
    arena.run(lambda fight: setattr(arena["Ann"], "position", 12))
    assert (arena["Ann"].position, arena.waiting) == (12, ["Ann"])


def test_only_an_ability_gives_a_counter():
    arena = duel()
    arena.do("Ann", "attack Bob", [2])
    assert arena.waiting == ["Ann"]
    assert not any("riposte" in template.abilities for template in arena.fight.tables.templates.values())
    arena = duel(bob=plain(abilities="riposte"))
    arena.do("Ann", "attack Bob", [2])
    assert "(counter)" in arena.do("Bob", "attack Ann", [2])


def test_an_ally_is_free_to_cross_and_an_enemy_is_difficult():
    arena = duel(gap=10)
    arena.enter("Cyd", team="Red", position=20)
    arena.set("Bob", "reaction", "off")
    assert "Bob's space" in arena.refused("Ann", "move 12")
    assert "Type move 25" in arena.refused("Ann", "move 26")
    assert "moves 20 ft (costing 25) to position 20" in arena.do("Ann", "move 20")


@pytest.mark.parametrize("way", [1, -1])
def test_a_stretch_of_terrain_costs_the_same_both_ways(way):
    arena = duel(gap=500)
    arena.set("Bob", "terrain", f"{5 * way} to {15 * way}")
    assert "(costing 30)" in arena.do("Ann", f"move {20 * way}")


@pytest.mark.parametrize(("grade", "defense"), [("half", 12), ("three-quarters", 15), ("3/4", 15), ("none", 10)])
def test_cover(grade, defense):
    arena = duel()
    arena.set("Bob", "cover", grade)
    assert f"against Defense {defense}" in arena.do("Ann", "attack Bob", [2])


def test_total_cover_cannot_be_targeted_until_its_owner_attacks():
    arena = duel()
    arena.set("Bob", "cover", "total")
    assert "cannot be targeted" in arena.refused("Ann", "attack Bob")
    arena.do("Ann", "done")
    assert "three-quarters cover" in arena.do("Bob", "attack Ann", [2])


@pytest.mark.parametrize(("command", "dice"), [("attack Bob=fire bolt", [2, 3]), ("move 5", [])])
def test_hiding_needs_cover_and_ends_on_attacking_or_leaving(command, dice):
    arena = duel(plain(finesse=1, skills="stealth"), plain(insight=3), gap=40)
    assert "needs cover" in arena.refused("Ann", "hide")
    arena.set("Ann", "cover", "half")
    assert "9+3 = 12 against 13. Ann is still in sight." in arena.do("Ann", "hide", [9])
    arena.until_round(2)
    assert "Ann is hidden." in arena.do("Ann", "hide", [10])
    arena.do("Ann", "done")
    assert "disadvantage: Ann is hiding" in arena.do("Bob", "trace Ann=fire bolt", [2, 2])
    arena.do("Bob", "done")
    assert "no longer hiding" in arena.do("Ann", command, dice)


def test_ties_in_a_grapple_change_nothing():
    arena = duel()
    assert "No hold." in arena.do("Ann", "grapple Bob", [10, 10])
    arena.until_round(2)
    arena.do("Ann", "grapple Bob", [11, 10])
    arena.do("Ann", "done")
    assert "still held" in arena.do("Bob", "escape", [10, 10])
    arena.do("Ann", "done")
    assert "breaks free" in arena.do("Bob", "escape", [11, 10])
    assert arena.conditions("Bob") == []


def test_a_grapple_ends_when_the_holder_cannot_hold():
    arena = duel()
    arena.do("Ann", "grapple Bob", [11, 10])
    assert "Bob is no longer grappled." in arena.set("Ann", "stunned")


def test_gear_is_free_while_gathering_and_then_takes_the_act():
    arena = duel()
    arena.do("Bob", "wield mace")
    arena.do("Bob", "wear mail")
    assert not arena.fight.begun
    arena.do("Ann", "done")
    assert "not Ann's turn" in arena.refused("Ann", "wield dagger")
    assert "too long" in arena.refused("Bob", "wear leather")
    arena.do("Bob", "wear shield")
    assert "one Act" in arena.refused("Bob", "attack Ann")


@pytest.mark.parametrize(
    ("rating", "bonuses"),
    [
        (None, [0, 1, 2, 3, 4, 5, 5]),
        ("0", [0] * 7),
        ("2.9", [0] * 7),
        ("3", [0, 0, 1, 1, 2, 2, 2]),
        ("4.5", [0, 0, 1, 1, 2, 2, 2]),
        ("5", [0, 1, 2, 3, 4, 5, 5]),
        ("20", [0, 1, 2, 3, 4, 5, 5]),
    ],
)
def test_escalation_by_round_and_rating(rating, bonuses):
    arena = duel(bob=plain(cr=rating or "none"), npc=rating is not None)
    for bonus in bonuses:
        arena.do("Ann", "done")
        assert f"15+{2 + bonus} = {17 + bonus} against Defense 10. Hit for 1 " in arena.do("Bob", "attack Ann", [15, 1])
        arena.do("Bob", "done")


@pytest.mark.parametrize(("rating", "recharges"), [(7, False), (8, True)])
def test_a_breath_recharges_once_at_its_threshold(rating, recharges):
    arena = duel(sheet("dragon", cr=rating))
    breathe = ("Ann", "use Bob=fire breath")
    arena.do(*breathe, [1] * 11)
    arena.until_round(3)
    assert "no use" in arena.refused(*breathe)
    arena.until_round(4)
    if recharges:
        assert "Escalation 3: Ann's fire breath is recharged." in arena.read()
        arena.do(*breathe, [1] * 11)
    arena.until_round(7)
    assert "no use" in arena.refused(*breathe)


def test_a_referees_modifier_counts_on_attack_and_defense():
    arena = duel()
    arena["Ann"].mods, arena["Bob"].mods = [Mod(-2, "smoke")], [Mod(1, "luck")]
    assert "(smoke -2): 10+0 = 10 against Defense 11 (luck +1)" in arena.do("Ann", "attack Bob", [10])


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("attack me", "yourself"),
        ("attack", "Which fighter?"),
        ("attack Bob=greataxe", "Type wield greataxe"),
        ("attack Bob/shots 3", "no option"),
        ("trace fire bolt", "needs a target"),
        ("trace Bob", "Which inscription?"),
        ("trace Bob=frost", "no inscription called"),
        ("move", "Type move <name>"),
        ("move 0", "already at 0"),
        ("move 99999", "from -9999 to 9999"),
        ("move Bob", "already within reach"),
        ("ready", "ready reach"),
        ("dodge Bob", "takes nothing"),
        ("stand", "not prone"),
        ("escape", "not grappled"),
        ("check might=0", "from 1 to 99"),
        ("cancel", "no interrupted move"),
    ],
)
def test_refusals(command, told):
    assert told in duel().refused("Ann", command)


@pytest.mark.parametrize(
    ("condition", "keep"), [(None, None), ("blinded", icepool.highest), ("invisible", icepool.lowest)]
)
def test_odds_agree_with_icepool(condition, keep):
    arena = duel(plain(might=3), plain(defense=15, hp=10, resist="cold"), npc=True)
    if condition:
        arena.set("Bob", condition)
    d20 = keep(icepool.d20, icepool.d20) if keep else icepool.d20
    damage = d20.map(lambda face: 2 @ icepool.d8 + 3 if face == 20 else icepool.d8 + 3 if face >= 10 else 0)
    found = odds(arena.fight, 0, parse_order("attack Bob"))
    assert found.hit == damage.probability(">", 0)
    assert found.fell == damage.probability(">=", 10)
    assert found.damage == damage.mean()
    assert RULESET.choices(arena.fight, arena.fight.state.prompts[0])[0].chance == percent(found.hit)
