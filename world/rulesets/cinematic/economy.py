"""Actions: one attack, one defense, extras for either, and the penalty for using them."""

from msgspec.structs import replace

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


def free_attacks_left(fight: Brawl, fighter: Brawler) -> int:
    """One that was not made on its turn is lost."""
    spent = fighter.body.spent
    return int(not (spent.attacks or spent.stance == "defense" or fighter.id in fight.rules.turns.gone))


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


def extra_penalties(fight: Brawl, fighter: Brawler) -> tuple[int, int]:
    """Of the next extra action, as an attack and as a defense, once the free one of that kind is spent."""
    spent = fighter.body.spent
    if fight.options["penalty"] == "extras":  # The usual case, asked for every row of every board.
        return (PENALTY_STEP * (1 + _extras_used(spent)),) * 2
    attacked = replace(spent, attacks=max(spent.attacks, 1))
    defended = replace(spent, defenses=max(spent.defenses, _free_defenses(spent)))
    return (
        _penalty(fight, attacked, attacked.attacks - 1),
        _penalty(fight, defended, defended.defenses - _free_defenses(spent)),
    )


def defense_penalty(fight: Brawl, fighter: Brawler) -> int:
    spent = fighter.body.spent
    if spent.stance == "defense" and free_defenses_left(fighter):
        return 0
    return _penalty(fight, spent, spent.defenses - _free_defenses(spent))
