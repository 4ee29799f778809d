"""Postures, charges, feints, and what stays secret."""

import re

import pytest

from tests.rulesets.immortals.arena import SHEETS, TABLES, Arena, sheet
from world.core.errors import Refused
from world.engine import stored
from world.engine.events import BYSTANDER, REFEREE, Viewer, seen_by
from world.engine.fight import SEALED
from world.engine.view import Views
from world.rulesets.immortals import RULESET


def everything(t, viewer):
    prompts = [prompt for prompt in t.fight.state.prompts if viewer.knows(prompt.fighter)]
    asked = [(RULESET.question(t.fight, prompt), RULESET.choices(t.fight, prompt)) for prompt in prompts]
    own = [RULESET.actions(t.fight, t.fight.fighter(number)) for number in viewer.fighters]
    board = Views(t.fight).rows(viewer), RULESET.scene(t.fight, viewer)
    return stored.encode([board, seen_by(viewer, t.fight.events), asked, own])


@pytest.mark.parametrize(("posture", "shift"), [("neutral", 0), ("aggressive", 3), ("defensive", -3), ("charge", 0)])
def test_posture_trades_attack_and_damage_for_defense(posture, shift):
    t = Arena(Ann=sheet(sword=9, parry=6, void=4, dodge=8, initiations=3), Bob=sheet(sword=20, initiations=9))
    t.rule("Ann", "posture", posture)
    t.orders("Ann", defense="chain").exchange(Ann="attack Bob", Bob="attack Ann")
    assert [t.sums(f"Ann's {link}") for link in ("void", "parry", "dodge")] == [[4 - shift], [6 - shift], [7 - shift]]
    assert (t.sums("Ann's attack"), t.wounds("Bob")) == ([8 + shift], 5 + shift)
    assert "Initiative 0." in (t.do("Ann", "attack Bob") and t.read(t.viewer("Ann")))
    assert t.pool("Ann", "sword") == 9


def test_posture_is_public_and_locks_as_the_exchange_opens():
    t = Arena(Ann=sheet(sword=5), Bob=sheet(health=99))
    assert t.do("Ann", "posture defensive") == "Ann shifts to a defensive posture."
    t.do("Bob", "done")
    assert t.do("Ann", "posture aggressive") == ""
    assert t.row("Ann", BYSTANDER).cells["Posture"] == "defensive"
    assert t.do("Ann", "attack Bob").endswith("Exchange 2.\nAnn shifts to an aggressive posture.")
    assert t.sums("Ann's attack") == [2]
    for _ in range(2):
        t.exchange(Ann="attack Bob")
        assert t.sums("Ann's attack") == [8]


def test_postures_cannot_be_bought():
    with pytest.raises(Refused, match="no skill called 'aggressive'"):
        SHEETS.edit(TABLES, sheet(), "aggressive", "3", staff=True)


@pytest.mark.parametrize(("weapon", "attack", "damage"), [("lance", 9, 10), ("spear", 9, 8), ("sword", 6, 5)])
def test_a_charge_helps_a_rated_weapon_and_frightens_with_any(weapon, attack, damage):
    t = Arena(Ann=sheet(weapon, **{weapon: 6}), Bob=sheet(void=3)).place(Bob=10).postures(Ann="charge")
    text = t.orders("Bob", defense="void").exchange(Ann="charge Bob")
    assert "Ann charges Bob, to 10. Fear grips Bob." in text
    assert (t.sums("Ann's attack"), t.sums("Bob's void"), t.wounds("Bob")) == ([attack], [2], damage)


def test_fear_takes_near_foes_of_one_initiation_for_one_exchange():
    plain = sheet(sword=5, health=99)
    t = Arena({"actions": "pool"}, Ann=plain, Bob=plain, Cyd=sheet(initiations=2), Dee=plain, Eve=plain)
    t.place(Ann=-3, Dee=3)
    t["Ann"].team = t["Eve"].team = "Red"
    assert "Fear grips Bob." in t.postures(Ann="charge").exchange(Ann="charge Bob", Bob="attack Eve/times 3")
    assert t.sums("Bob's attack") == [5, 4, 2]
    t.exchange(Bob="attack Eve")
    assert t.sums("Bob's attack") == [5]


def test_the_limits_of_a_charge():
    t = Arena(Ann=sheet(sword=6), Bob=sheet(), Near=sheet(), Far=sheet()).place(Bob=3, Near=2, Far=11)
    assert "needs the charge posture" in t.refused("Ann", "charge Bob")
    t.postures(Ann="charge")
    assert "covers 3 to 10 m" in t.refused("Ann", "charge Near")
    assert "covers 3 to 10 m" in t.refused("Ann", "charge Far")
    assert "one charge" in t.refused("Ann", "declare charge Bob, charge Far")
    assert "by hand" in t.refused("Ann", "charge Bob=pistol")


def test_two_chargers_meet_halfway():
    lancer = sheet("lance", lance=6)
    t = Arena(Ann=lancer, Bob=lancer).place(Bob=8).postures(Ann="charge", Bob="charge")
    t.exchange(Ann="charge Bob", Bob="charge Ann")
    assert [(t[name].position, t.wounds(name)) for name in ("Ann", "Bob")] == [(4, 10), (4, 10)]


def test_closing_in_first_spoils_a_charge():
    t = Arena(Ann=sheet("lance", lance=6), Bob=sheet()).place(Bob=4).postures(Ann="charge")
    assert "Fear" not in t.exchange(Ann="charge Bob", Bob="move Ann")
    assert t.sums("Ann's attack") == [6]


def feinters():
    return Arena(Ann=sheet(sword=5, feint=3), Bob=sheet(sword=5, feint=2, health=99), Cyd=sheet(feint=3))


def test_a_feint_deceives_lesser_skill_in_events_and_on_the_board():
    t = feinters().postures(Ann="aggressive/feint defensive")
    for viewer in (BYSTANDER, t.viewer("Bob")):
        assert t.read(viewer) == "Ann shifts to a defensive posture."
        assert (t.row("Ann", viewer).cells["Posture"], t.row("Ann", viewer).conditions) == ("defensive", ())
    for viewer in (REFEREE, t.viewer("Ann"), t.viewer("Cyd")):
        assert t.read(viewer) == "Ann is in an aggressive posture, behind a feint that looks defensive."
        assert t.row("Ann", viewer).cells["Posture"] == "aggressive"
    t.exchange(Ann="attack Bob")
    assert (t.sums("Ann's attack"), t.wounds("Bob")) == ([8], 8)
    assert "aggressive" not in re.sub("posture aggressive|aggressive or charge", "", everything(t, t.viewer("Bob")))


def test_an_npcs_eyes_are_not_lent_to_whoever_plays_it():
    t = feinters()
    elder = t.add("Elder", sheet(feint=9), npc=True)
    viewer = Viewer(frozenset({t["Bob"].id, elder.id}))
    t.postures(Ann="aggressive/feint defensive")
    assert t.read(viewer) == "Ann shifts to a defensive posture."
    assert t.row("Ann", viewer).cells["Posture"] == "defensive"


def test_to_the_deceived_a_feint_is_the_same_as_the_real_thing():
    def watch(postures):
        t, seen = feinters(), []
        for posture in postures:
            for name, command in (("Ann", f"posture {posture}"), ("Ann", "done"), ("Bob", "done"), ("Cyd", "done")):
                t.do(name, command)
                seen += [everything(t, t.viewer("Bob")), everything(t, BYSTANDER)]
        return seen

    honest = watch(["defensive", "defensive", "defensive", "neutral"])
    assert honest == watch(["aggressive/feint defensive", "neutral/feint def", "defensive", "aggressive/feint neutral"])


def test_feint_alone_keeps_the_true_posture():
    t = feinters()
    t.do("Ann", "feint aggressive")
    assert [t.row("Ann", viewer).cells["Posture"] for viewer in (BYSTANDER, REFEREE)] == ["aggressive", "neutral"]
    assert t.do("Ann", "feint none") == "Ann shifts to a neutral posture."


def test_a_feint_needs_the_skill_and_never_involves_a_charge():
    t = Arena(Ann=sheet(feint=9), Bob=sheet())
    assert "takes Feint 1 or more" in t.refused("Bob", "feint defensive")
    assert "neither faked nor hidden" in t.refused("Ann", "posture charge/feint neutral")
    assert "neither faked nor hidden" in t.refused("Ann", "feint charge")


def test_a_declaration_is_sealed_until_it_resolves():
    t = feinters()
    assert all(prompt.sealed for prompt in t.fight.state.prompts)
    assert t.do("Ann", "declare thrust Bob/power 2, move 3") == "Exchange 1.\nAnn has declared."
    assert t.fight.events[-1].kind == SEALED
    for viewer in (t.viewer("Ann"), REFEREE):
        assert "attack Bob (sword, thrust, 2 power), then move to 3" in t.read(viewer)
        assert "thrust" in "".join(RULESET.scene(t.fight, viewer).notes)
    assert "thrust" not in "".join(RULESET.scene(t.fight, t.viewer("Bob")).notes)


def test_no_figure_of_an_opponents_reaches_anyone():
    """Every figure of Ann's, and every sum made from them, is from 60 to 99."""
    ann = sheet(sword=88, parry=77, void=70, dodge=83, feint=66, shield=75, initiations=95, power=91, health=97)
    t = Arena(Ann=ann, Bob=sheet(sword=5, parry=3, void=3, dodge=4)).orders("Bob", defense="ask")
    steps = [("Ann", "attack Bob/power 1"), ("Bob", "attack Ann")]
    steps += [("Bob", answer) for answer in ("void", "parry", "dodge", "ride", "absorb 1")]
    for name, command in steps:
        refusal = t.refused("Bob", "charge Ann")
        t.do(name, command)
        shown = everything(t, t.viewer("Bob")) + everything(t, BYSTANDER) + refusal
        assert not re.search(r"\b[6-9][0-9]\b", shown)
    assert t.sums("Ann's attack") == [89]
    assert not re.search("[0-9]", t.read().replace("Exchange 2", ""))


def test_a_ruling_is_announced_without_its_figure():
    t = feinters()
    for field in ("init", "health", "power", "sword"):
        assert "3" not in RULESET.adjust(t.fight, t["Ann"], field, "3")
    assert (t.row("Ann", REFEREE).initiative, t.wounds("Ann"), t.power("Ann"), t.pool("Ann", "sword")) == (3, 12, 3, 3)
