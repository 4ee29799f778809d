"""+odds and +combat/why. New characters attack and defend at +7, and punch for 4 plus Success Levels."""

import re
from fractions import Fraction

from icepool import d10
from icepool import map as icemap

from tests.fights.scenes import hit, refusal, state

SUCCESS_LEVELS = dict(zip(range(8, 18), (0, 1, 1, 2, 2, 3, 3, 4, 4, 5), strict=True))
PUNCH = icemap(lambda attack, dodge: 4 + SUCCESS_LEVELS[attack + 7] if attack >= dodge else 0, d10, d10)


def test_odds_are_exact_and_spend_nothing(duel):
    assert (PUNCH > 0).probability(True) == Fraction(55, 100)
    assert re.search(rf"55% +{float(PUNCH.mean()):.2f}", refusal(duel.ann, "+odds Bob"))


def test_the_chance_to_fell_is_for_those_who_know_the_targets_health(duel):
    duel.boss.type("+combat/add human=Foe")
    healthy = duel.ann.type("+odds Foe")
    duel.boss.type("+combat/set Foe/lp=11")
    assert duel.ann.type("+odds Foe") == healthy
    duel.boss.type("+combat/set Foe/lp=1")
    assert re.search(r"100% +100%", duel.boss.type("+odds Ann vs Foe"))


def test_odds_ignore_dice_that_the_referee_has_set(duel):
    fair = duel.ann.type("+odds Bob")
    duel.boss.type("+combat/dice 10 1")
    assert duel.ann.type("+odds Bob") == fair


def test_a_defender_sees_the_odds_of_each_answer(duel):
    duel.ann.type("attack Bob")
    assert {choice["command"]: choice.get("chance") for choice in state(duel.bob)["prompt"]["choices"]}["dodge"] == 45
    assert re.search(r"dodge +45% +55%(.*\n)+defend none +0% +100%", duel.bob.type("+odds"))


def test_why_names_each_die_and_modifier_with_its_news(duel):
    duel.boss.type("+combat/mod Ann=-1/smoke")
    hit(duel)
    step = state(duel.bob)["step"]
    why = duel.bob.type("+combat/why")
    for line in (r"d10 rolled +10", r"Dexterity +\+4 +news \w+", r"Kung Fu +\+3", r"smoke +-1", r"Total +16"):
        assert re.search(line, why), line
    assert "set by the referee" in why
    duel.bob.type("+defense best")
    duel.bob.type("attack Ann")
    duel.ann.type("dodge")
    assert duel.bob.type(f"+combat/why {step}") == why
