"""One scene of everything that the tables lack, in each ruleset. Each ruling is one command."""

import re

import pytest

from tests.fights.saloon import Saloon
from tests.fights.scenes import position, refusal, restart, row, state

COVER = {"cinematic": 4, "horizon": 2, "horror": 20, "jiffy": 20, "immortals": 2}


@pytest.fixture
def saloon(game, clock, ruleset):
    return Saloon(game, clock, ruleset)


def burns(told, name):
    return [int(points) for points in re.findall(rf"{name} takes (\d+) fire damage from burning", told)]


def hit_chance(page):
    return float(re.search(r"([\d.]+)%", page)[1])


def test_a_gunfight_behind_a_bar(saloon):
    saloon.rule(f"+combat/as Biker1=wield {saloon.cast.gun}")
    exposed, own = hit_chance(saloon.rule("+odds Biker1 vs Ann")), saloon.ann.type("+odds Biker1")
    assert "Ann has the effect cover, at Bar" in saloon.rule("+combat/mark Bar=-3 to 3/cover")
    assert saloon.ann.type("+odds Biker1") == own
    covered = hit_chance(saloon.rule("+odds Biker1 vs Ann"))
    assert covered < exposed or (saloon.key == "immortals" and covered == exposed == 0)

    saloon.act("Biker1", "attack Ann")
    assert re.search(rf"cover +[+-]{COVER[saloon.key]}\b", saloon.rule("+combat/why"))
    assert state(saloon.ann)["marks"] == [{"name": "Bar", "start": -3, "end": 3, "effect": "cover"}]
    assert "The effect cover on Ann ends" in saloon.rule("+combat/place Ann=4")


def test_a_molotov_on_three_foes_spreads_and_burns_out(saloon):
    saloon.rule("+combat/mark Door=10")
    saloon.rule("+gear/grant Ann=2 molotov")
    thrown = saloon.act("Ann", "use Door=molotov")
    assert all(re.search(rf"Biker{n} (passes|fails).* fire damage", thrown) for n in (1, 2, 3))
    assert "Ann takes" not in thrown

    saloon.rule("+effect/end Biker*=all")
    saloon.rule("+combat/place Biker3=14")
    before = saloon.health("Biker3")
    saloon.rule("+combat/mark Curtains=13 to 15/burning/2 rounds")
    told = saloon.rounds(3)
    assert len(burns(told, "Biker3")) == 2
    assert (burns(told, "Biker1"), saloon.health("Biker3")) == ([], before - sum(burns(told, "Biker3")))
    assert "The mark Curtains is gone" in told
    assert saloon.effects("Biker3") == {}

    saloon.rule("+combat/stop")
    assert "molotov x1" in saloon.ann.type(f"+gear/{saloon.key}")


def test_fire_hurts_once_in_each_of_its_rounds(saloon):
    saloon.rounds(1)
    saloon.rule("+effect Biker1,Biker2=Burning/hurts 2 fire/3 rounds")
    assert saloon.effects("Biker2") == {"Burning": 3}
    told = saloon.rounds(5)
    assert (saloon.health("Biker1"), saloon.health("Biker2"), saloon.health("Biker3")) == (94, 94, 100)
    assert told.count("The effect Burning on Biker1 ends") == 1


def test_venom_lingers_for_two_days(saloon):
    ann, key = saloon.ann, saloon.key
    saloon.rule(f"+test Ann={saloon.cast.test}/effect Venom/hurts 1 poison/rolls -1/2 days/for the poisoned blade")
    saloon.rule("+combat/stop")
    saloon.clock.wait(47 * 3600)
    health = ann.type(f"+health/{key}")
    assert ("Venom" in health, "is unhurt" in health) == (True, True)
    assert "Venom" in ann.type(f"+roll/{key} {saloon.cast.test}")

    saloon.rule(f"+combat/start {key}")
    ann.type("+combat/join")
    assert saloon.effects("Ann") == {"Venom": None}
    saloon.rule("+combat/stop")
    saloon.clock.wait(3600)
    assert "Venom" not in ann.type(f"+health/{key}") + ann.type(f"+roll/{key} {saloon.cast.test}")


def test_a_boss_with_a_ward_a_weakness_and_a_gaze(saloon):
    ann = saloon.ann
    saloon.rule(f"+npc/create Mordant={saloon.cast.boss}")
    saloon.rule("+npc/set Mordant/health=200, weak=silver, resists=fire, immune=poison")
    saloon.rule(f"+power/create Glare=test {saloon.cast.test}/effect stunned/range 10/uses 1")
    saloon.rule("+npc/power Mordant=Glare")
    saloon.rule("+combat/add Mordant")
    ann.heard()
    saloon.rule("+effect/hidden Mordant=Ward/defense +2")
    assert "Boss" not in ann.heard()
    assert saloon.effects("Mordant") == {"Ward": None}

    for kind, left in (("silver", 188), ("fire", 185), ("poison", 185)):
        saloon.rule(f"+damage Mordant=6/{kind}")
        assert saloon.health("Mordant") == left

    told = saloon.act("Mordant", "use Ann=glare") + saloon.rounds(3)
    assert told.count("Ann loses the turn (stunned)") == 1
    saloon.until_turn_of("Mordant")
    assert "no use of Glare left" in refusal(saloon.boss, "+combat/as Mordant=use Ann=glare")

    seen = ann.heard() + ann.type("+odds Mordant")
    saloon.act("Ann", "attack Mordant")
    saloon.rounds(1)
    seen += ann.heard() + "".join(
        map(ann.type, ("+combat", "+effect", "+effect Mordant", "+combat/why", "+combat/log"))
    )
    assert "Ward" not in seen + str(ann.data)


def test_a_chase_on_a_track(game, clock, ruleset):
    saloon = Saloon(game, clock, ruleset, screen_reader=True)
    saloon.rule("+combat/track Gap=3/10")
    saloon.rule("+combat/note They are making for the river")
    saloon.rule("+combat/track gap=+2")
    board = saloon.ann.type("+combat")
    assert ("Gap 5 of 10" in board, "making for the river" in board) == (True, True)
    assert "it is full" in saloon.rule("+combat/track Gap=+9")
    assert state(saloon.ann)["tracks"] == [{"name": "Gap", "value": 10, "of": 10}]
    saloon.rule("+combat/track Gap=")
    assert state(saloon.ann)["tracks"] == []


def test_each_invention_is_undone_exactly_and_survives_a_crash(saloon, game):
    saloon.rounds(1)
    for line in (
        "+effect Ann,Biker1=Hex/hurts 1d6 fire/rolls -1/2 rounds",
        "+effect/hidden Biker2=Ward/armor +2",
        f"+test Biker*={saloon.cast.test}/fail 2d6 fire/half/effect burning",
        "+damage Biker1,Biker2=1d6/acid/a flask",
        "+combat/mark Pit=8 to 12/bleeding/3 rounds",
        "+combat/track Fuse=2/6",
        "+combat/note The roof is going",
        "+npc/power Biker*=gaze",
        "+effect/end Ann=hex",
    ):
        before = position(game)
        saloon.rule(line)
        assert position(game) != before, line
        saloon.rule("+combat/undo")
        assert position(game) == before, line
        saloon.rule(line)
    after = position(game)
    restart(game)
    assert position(game) == after
    saloon.ann.type("+combat")
    assert {"Hex", "burning", "bleeding"} <= set(row(saloon.ann, "Biker1")["conditions"])


def test_npc_tactics_use_an_area_only_clear_of_their_own_side(saloon):
    saloon.rule("+npc/power Biker1=3 molotov")
    saloon.rule("+effect Ann=Shelter/armor +99/heals 99")
    saloon.rule("+combat/place Biker2=1")
    saloon.rule("+effect Biker2=Stuck/held")
    saloon.rule("+effect Biker1=Stuck/held")
    told = saloon.rule("+combat/auto Biker1") + saloon.rounds(2)
    assert "uses molotov" not in told
    saloon.rule("+combat/place Biker2=10")
    assert "Biker1 uses molotov on Ann" in saloon.rounds(3)
