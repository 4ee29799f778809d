"""Losing and regaining Life Points: Survival and Consciousness Tests, falling and waking."""

from collections.abc import Sequence

from msgspec.structs import replace

from world.engine.events import Term
from world.rulesets.cinematic.rolls import SUCCESS, any_roll_terms, roll
from world.rulesets.cinematic.sheet import Vitals
from world.rulesets.cinematic.state import Brawl, Brawler, build_of, life_left

MORTAL = -10


def mended(vitals: Vitals, amount: int) -> Vitals:
    lost = max(0, vitals.lost - amount)
    return replace(vitals, lost=lost, treated=min(vitals.treated, lost), rested=vitals.rested if lost else 0.0)


def is_ordinary(fight: Brawl, fighter: Brawler) -> bool:
    return fighter.npc and not fight.sheet(fighter).notable


def lose_life(fighter: Brawler, amount: int) -> None:
    """Only the points. Call `suffer` once the blow has been told."""
    body = fighter.body
    treated = body.vitals.treated + (amount if body.aided else 0)
    body.vitals = replace(body.vitals, lost=body.vitals.lost + amount, treated=treated)


def knock_out(fight: Brawl, fighter: Brawler, text: str = "") -> None:
    if not fighter.body.out:
        fighter.body.out = True
        fight.tell("down", text or f"{fighter.name} is out cold.", actor=fighter)


def kill(fight: Brawl, fighter: Brawler, how: str = "is dead") -> None:
    body = fighter.body
    if fight.spares(fighter):
        knock_out(fight, fighter, f"{fighter.name} is out cold, and lives only because this fight is nonlethal.")
        return
    body.out, body.vitals = True, replace(body.vitals, dead=True)
    fight.tell("down", f"{fighter.name} {how}.", actor=fighter)


def passes(fight: Brawl, fighter: Brawler, what: str, terms: Sequence[Term], *, secret: bool = False) -> bool:
    """A test that needs 9. The figures of a `secret` one would give Life Points away, so only its owner sees them."""
    test = roll(fight, fighter, what, [*terms, *any_roll_terms(fighter, "test")], SUCCESS)
    passed = test.total >= SUCCESS
    if not fight.quiet:
        test = replace(test, outcome="passed" if passed else "failed", owner=fighter.id if secret else None)
        result = f"{fighter.name} {'passes' if passed else 'fails'} a {what}"
        full = f"{result}: {test.total}, needing {SUCCESS}."
        private = {fighter.id: full} if secret else None
        fight.tell("test", f"{result}." if secret else full, actor=fighter, rolls=[test], private=private)
    return passed


def suffer(fight: Brawl, fighter: Brawler) -> None:
    """What follows a new wound."""
    life, build = life_left(fight, fighter), build_of(fight, fighter)
    if life > 0 or fighter.body.vitals.dead:
        return
    if is_ordinary(fight, fighter) and not fight.between_fights:
        knock_out(fight, fighter)
        return
    grit = build.terms("wil + con")
    if life <= MORTAL and not build.undead:
        terms = [*grit, *build.survival, Term("Each 10 below zero", -(-life // 10), "healing")]
        if not passes(fight, fighter, "Survival Test", terms, secret=True):
            kill(fight, fighter)
    # Outside a fight nobody stays out cold, so there is nothing to test.
    if fighter.body.out or fight.between_fights:
        return
    if not passes(fight, fighter, "Consciousness Test", [*grit, Term("Below zero", life, "healing")], secret=True):
        knock_out(fight, fighter)


def wake(fight: Brawl, fighter: Brawler) -> None:
    body = fighter.body
    if body.out:
        fight.tell("woke", f"{fighter.name} {'lives again' if body.vitals.dead else 'comes to'}.", actor=fighter)
        body.out, body.vitals = False, replace(body.vitals, dead=False)


def regain_life(fight: Brawl, fighter: Brawler, amount: int) -> None:
    fighter.body.vitals = mended(fighter.body.vitals, amount)
    if life_left(fight, fighter) > 0:
        wake(fight, fighter)
