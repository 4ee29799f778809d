"""The d10, Success Levels, and the modifiers that follow a fighter from roll to roll."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from world.core.words import counted
from world.engine.dice import Dice
from world.engine.events import Roll, Term
from world.engine.odds import distribution
from world.engine.parts import Kind
from world.rulesets.cinematic.economy import attack_penalty
from world.rulesets.cinematic.state import Brawl, Brawler, grip_on, life_left

DIE = 10
SUCCESS = 9
LEVEL_STARTS = (SUCCESS, 11, 13, 15, 17, 21, 24)
FURTHER_LEVEL = 3
MULTI_ACTION = "Multiple actions"
FEAT = Term("Heroic Feat", 10, "drama points")
PRONE = Term("Prone", -2, "conditions")
_KINDS: dict[str, Kind] = {"attack": "attack", "defense": "defense"}


def success_levels(result: int) -> int:
    return bisect_right(LEVEL_STARTS, result) + max(0, result - LEVEL_STARTS[-1]) // FURTHER_LEVEL


@lru_cache(maxsize=256)
def levels_in_words(result: int) -> str:
    return counted(success_levels(result), "Success Level")


def injury_penalty(life: int) -> int:
    return -4 if life < 5 else -2 if life <= 10 else 0


def any_roll_terms(fighter: Brawler, purpose: str) -> list[Term]:
    """The referee's modifiers, and a Heroic Feat declared for this `purpose`: attack, defense, test or action."""
    terms = fighter.mod_terms(_KINDS.get(purpose, "rolls"))
    if fighter.body.feat in ("roll", purpose):
        terms.append(FEAT)
    return terms


def hindrances(fight: Brawl, fighter: Brawler, penalty: int, *, injury: bool) -> list[Term]:
    """What drags on a roll. Injury counts only on attacks and defenses."""
    terms = [Term(MULTI_ACTION, penalty, "combat")] if penalty else []
    if injury and (wounds := injury_penalty(life_left(fight, fighter))):
        terms.append(Term("Injured", wounds, "healing"))
    if fighter.body.prone:
        terms.append(PRONE)
    if grip := grip_on(fight, fighter):
        terms.append(Term(grip.name.title(), grip.penalty, "conditions"))
    return terms


def action_terms(fight: Brawl, fighter: Brawler) -> list[Term]:
    """Modifiers for a roll that costs an attack action but is no attack."""
    return hindrances(fight, fighter, attack_penalty(fight, fighter), injury=False) + any_roll_terms(fighter, "action")


def roll(fight: Brawl, fighter: Brawler, what: str, terms: Sequence[Term], needs: int | None = None) -> Roll:
    """A d10 and its terms. Give `needs` when all that matters is whether the total reaches it."""
    bonus = sum([term.value for term in terms])
    face = fight.roll(DIE, () if needs is None else (needs - bonus - 1,))
    if fighter.body.feat and FEAT in terms:
        fighter.body.feat = ""
    outcome = levels_in_words(face + bonus) if needs is None else ""
    return Roll(f"{fighter.name}'s {what}", face + bonus, DIE, (face,), tuple(terms), outcome=outcome)


def stopped_by(attack: int, ties: str) -> int:
    """The lowest defense that stops this attack total."""
    return attack + (ties == "attacker")


def too_low(attack: int, minimum: int) -> bool:
    """A minimum of 0 is none, so that even a negative total hits someone who does not defend."""
    return minimum > 0 and attack < minimum


def lands(attack: int, defense: int | None, ties: str, minimum: int) -> bool:
    return not too_low(attack, minimum) and (defense is None or defense < stopped_by(attack, ties))


@lru_cache(maxsize=8192)
def chance_to_land(attack_bonus: int, defense_bonus: int | None, ties: str, minimum: int) -> float:
    def play(dice: Dice) -> bool:
        attack = dice.roll(DIE) + attack_bonus
        if defense_bonus is None:
            return lands(attack, None, ties, minimum)
        face = dice.roll(DIE, (stopped_by(attack, ties) - defense_bonus - 1,))
        return lands(attack, face + defense_bonus, ties, minimum)

    return float(distribution(play).get(True, 0))
