"""Actions: one attack, one defense, extras for either, and the penalty for using them."""

from world.rulesets.cinematic.state import Brawl, Brawler, Spent, build_of

PENALTY_STEP = -2


def _free_defenses(spent: Spent) -> int:
    return 2 if spent.stance == "defense" else 1


def _extras_used(spent: Spent) -> int:
    return max(0, spent.attacks - 1) + max(0, spent.defenses - _free_defenses(spent))


def extras_left(fight: Brawl, fighter: Brawler) -> int:
    return max(0, build_of(fight, fighter).extras - _extras_used(fighter.body.spent))


def attacks_left(fight: Brawl, fighter: Brawler) -> int:
    spent = fighter.body.spent
    return 0 if spent.stance == "defense" else (not spent.attacks) + extras_left(fight, fighter)


def free_defenses_left(fighter: Brawler) -> int:
    spent = fighter.body.spent
    return max(0, _free_defenses(spent) - spent.defenses)


def defenses_left(fight: Brawl, fighter: Brawler) -> int:
    return 0 if fighter.body.spent.stance == "offense" else free_defenses_left(fighter) + extras_left(fight, fighter)


def _penalty(fight: Brawl, spent: Spent, paid_before: int) -> int:
    """`paid_before` is negative for a free action, and otherwise counts the extras already used on this kind."""
    rule = fight.options["penalty"]
    if rule == "all":
        return PENALTY_STEP * (spent.attacks + spent.defenses)
    if paid_before < 0:
        return 0
    return PENALTY_STEP * (1 + (paid_before if rule == "per_kind" else _extras_used(spent)))


def attack_penalty(fight: Brawl, fighter: Brawler) -> int:
    spent = fighter.body.spent
    return _penalty(fight, spent, spent.attacks - 1)


def defense_penalty(fight: Brawl, fighter: Brawler) -> int:
    spent = fighter.body.spent
    if spent.stance == "defense" and free_defenses_left(fighter):
        return 0
    return _penalty(fight, spent, spent.defenses - _free_defenses(spent))
