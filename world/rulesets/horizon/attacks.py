"""Resolving one attack, inscription, item or ability."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.words import bracketed, with_article
from world.engine.cards import Outcome
from world.engine.events import Gist, Roll, Term, total
from world.engine.harm import against, armor_terms
from world.engine.odds import distribution, percent
from world.engine.parts import tallied
from world.rulesets.horizon import conditions, gear, harm, rolls
from world.rulesets.horizon.gear import Means
from world.rulesets.horizon.rolls import Lean, Throw
from world.rulesets.horizon.state import COVER, Cover, Fight, Fighter
from world.rulesets.horizon.tables import MOST_ESCALATION, Edge, Power, Weapon

HALF_ESCALATION_CR, FULL_ESCALATION_CR, TRIGGER_CR = 3, 5, 8


class Aim(NamedTuple):
    """An attack as it stands before the die is rolled."""

    terms: list[Term]
    defense: list[Term]
    lean: Lean
    mastery: bool


def escalation(fight: Fight) -> int:
    return min(MOST_ESCALATION, max(0, fight.round - 1))


def escalation_bonus(fight: Fight, fighter: Fighter) -> int:
    rating = fight.sheet(fighter).cr or 0
    if not fighter.npc or rating >= FULL_ESCALATION_CR:
        return escalation(fight)
    return escalation(fight) // 2 if rating >= HALF_ESCALATION_CR else 0


def defense_terms(fight: Fight, fighter: Fighter) -> list[Term]:
    terms = gear.base_defense(fight.tables, fight.sheet(fighter))
    if (cover := fighter.body.cover) and COVER[cover.grade]:
        terms.append(Term(f"{cover.grade} cover", COVER[cover.grade], "cover"))
    terms += [
        Term(name, c.defense, "conditions") for name, c in conditions.effects(fight, fighter).items() if c.defense
    ]
    return terms + fighter.mod_terms("defense")


def attack_terms(fight: Fight, fighter: Fighter, means: Means) -> list[Term]:
    terms = gear.to_hit(fight.sheet(fighter), means)
    if bonus := escalation_bonus(fight, fighter):
        terms.append(Term("escalation", bonus, "escalation"))
    return terms + rolls.situation(fighter, "attack")


def take_aim(fight: Fight, fighter: Fighter, target: Fighter, means: Means) -> Aim:
    effect = means.effect
    edges: list[tuple[Edge, str]] = [(c.attacks, name) for name, c in conditions.felt(fight, fighter).items()]
    for name, condition in conditions.effects(fight, target).items():
        edges.append(
            (condition.ranged_against if effect.range else condition.melee_against, f"{target.name} is {name}")
        )
    mastery = isinstance(effect, Weapon) and effect.group in fight.sheet(fighter).mastery
    return Aim(attack_terms(fight, fighter, means), defense_terms(fight, target), rolls.weigh(edges), mastery)


def hits(rolled: Throw, defense: int, mastery: bool) -> bool:
    return rolled.face == 20 or (rolled.total >= defense and (rolled.face != 1 or mastery))


@lru_cache(maxsize=1024)
def _chance(needed: int, way: int, mastery: bool) -> int:
    ways = distribution(lambda dice: hits(rolls.throw(dice, (), Lean(way), needed), needed, mastery))
    return percent(ways.get(True, Fraction()))


def hit_chance(aim: Aim) -> int:
    return _chance(total(aim.defense) - total(aim.terms), aim.lean.way, aim.mastery)


def uses_left(fight: Fight, fighter: Fighter, means: Means) -> int | None:
    most = gear.allowance(fight.sheet(fighter), means)
    more = fighter.traits.supplies.get(means.name, 0) - fighter.body.used.get(means.name, 0)
    return None if most is None else max(0, most + more)


def unusable(fight: Fight, fighter: Fighter, means: Means) -> str:
    """Why the fighter cannot use this at all just now. Empty if they can."""
    if means.source == "weapon":
        return ""
    if means.kind == "counter":
        return f"{means.name.capitalize()} is a reaction, offered when a melee attack misses {fighter.name}."
    if uses_left(fight, fighter, means) == 0:
        return f"{fighter.name} has no use of {means.name} left in this fight."
    if means.source == "inscription" and (gag := conditions.cause(fight, fighter, lambda c: c.silent)):
        return f"{fighter.name} is {gag}, and an inscription must be spoken."
    return ""


def expect_usable(fight: Fight, fighter: Fighter, means: Means) -> None:
    if reason := unusable(fight, fighter, means):
        raise Refused(f"{reason} Type +combat/actions to see what else you can do.")


def can_target(fight: Fight, fighter: Fighter, target: Fighter, means: Means) -> bool:
    if target is fighter:
        return not means.harmful
    return fight.distance(fighter, target) <= means.effect.distance and not conditions.has_total_cover(target)


def mention(means: Means) -> str:
    """'a longsword', 'fire bolt'."""
    return with_article(means.name) if means.source in {"weapon", "item"} else means.name


def _opening(fighter: Fighter, target: Fighter, means: Means) -> str:
    if means.source == "weapon":
        verb = "shoots at" if means.effect.range else "attacks"
        return f"{fighter.name} {verb} {target.name} with {with_article(means.name)}"
    if means.source == "inscription":
        deed, link = f"traces {means.name}", "at" if means.harmful else "on"
    else:
        deed, link = f"uses {mention(means)}", "on"
    return f"{fighter.name} {deed}" + ("" if target is fighter else f" {link} {target.name}")


def _afflict(fight: Fight, fighter: Fighter, target: Fighter, means: Means) -> str:
    effect = means.effect
    conditions.inflict(fight, target, effect.condition, fighter, effect.rounds)
    return f"{target.name} is {gear.lasting(effect.condition, effect.rounds)}."


def _saving(fight: Fight, fighter: Fighter, target: Fighter, means: Means) -> tuple[bool, str, tuple[Roll, ...]]:
    """Whether the target shakes it off, the words for that, and the roll."""
    stat, figure = means.effect.save, fight.sheet(fighter).save_dc
    if stat is None:
        return False, "", ()
    result = rolls.save(fight, target, stat, figure)
    passed = result.meets(figure)
    verdict = "makes" if passed else "fails"
    return passed, f"{target.name} {verdict} the {stat.title()} save: {result.words} against {figure}. ", result.rolls


def _damage_roll(
    fight: Fight, fighter: Fighter, means: Means, target: Fighter | None = None, *, critical: bool = False
) -> Roll:
    """`target` is of an attack that hit."""
    added = gear.added_stat(fight.sheet(fighter), means)
    if target:
        added += [*fighter.mod_terms("damage"), *against(armor_terms(target, 0))]
    return rolls.roll_amount(fight, f"{means.name.capitalize()} damage", means.effect.dice, added, doubled=critical)


def _attack_story(fighter: Fighter, target: Fighter, means: Means, aim: Aim, rolled: Throw, occasion: str) -> str:
    notes = [occasion, *rolled.notes] if occasion else rolled.notes
    guard = [f"{term.name} {term.value:+}" for term in aim.defense if term.topic != "armor"]
    opening = _opening(fighter, target, means) + bracketed(notes)
    return f"{opening}: {rolled.sum()} against Defense {total(aim.defense)}{bracketed(guard)}."


def _roll_to_hit(fight: Fight, fighter: Fighter, target: Fighter, means: Means, occasion: str) -> tuple[bool, int]:
    aim = take_aim(fight, fighter, target, means)
    defense = total(aim.defense)
    rolled = rolls.throw(fight, aim.terms, aim.lean, defense)
    conditions.use_up(fight, fighter)
    hit = hits(rolled, defense, aim.mastery)
    text, record = "", []
    if not fight.quiet:
        text = _attack_story(fighter, target, means, aim, rolled, occasion)
        record = [
            rolled.record(f"{fighter.name}'s attack", "hit" if hit else "miss"),
            Roll(f"{target.name}'s Defense", defense, terms=tuple(aim.defense)),
        ]
    if not hit:
        verdict = "A natural 1 misses." if rolled.face == 1 and not aim.mastery else "Miss."
        fight.tell("attack", f"{text} {verdict}", actor=fighter, rolls=record, gist=Gist(fighter.name, target.name))
        return False, 0
    helpless = "" if means.effect.range else conditions.cause(fight, target, lambda c: c.melee_critical)
    critical = rolled.face == 20 or bool(helpless)
    damage, words = harm.by_type(
        fight.sheet(target),
        _damage_roll(fight, fighter, means, target, critical=critical),
        means.effect.type,
        *means.effect.tags,
    )
    verdict = f"Critical hit ({helpless or 'natural 20'})" if critical else "Hit"
    text, hit_for = f"{text} {verdict} for {words}.", f"{'critically ' * critical}for {words}"
    harm.deal(fight, target, damage.total, "attack", text, fighter, [*record, damage], hit_for)
    if means.effect.condition and conditions.is_standing(fight, target):
        saved, said, saves = _saving(fight, fighter, target, means)
        said += "" if saved else _afflict(fight, fighter, target, means)
        fight.tell("condition", said.strip(), actor=target, rolls=saves)
    return True, damage.total


def _force_save(
    fight: Fight, fighter: Fighter, target: Fighter, means: Means, damage: Roll | None, opening: str
) -> tuple[bool, int]:
    saved, said, saves = _saving(fight, fighter, target, means)
    text = opening + said
    if means.effect.condition and not saved:
        text += f"{_afflict(fight, fighter, target, means)} "
    if damage is None:
        fight.tell("save", text.strip(), actor=fighter, rolls=saves)
        return not saved, 0
    if saved:
        damage = harm.scaled(damage, Term("saved", 2, "checks", "/"))
    damage, words = harm.by_type(fight.sheet(target), damage, means.effect.type, *means.effect.tags)
    text += f"{'Halved to' if saved else 'Hit for'} {words}."
    harm.deal(fight, target, damage.total, "save", text, fighter, [*saves, damage])
    return not saved, damage.total


def _caught(fight: Fight, fighter: Fighter, target: Fighter, means: Means) -> list[Fighter]:
    spread = means.effect.spread if isinstance(means.effect, Power) else 0
    near = [foe for foe in fight.foes(fighter) if fight.distance(foe, target) <= spread] if spread else []
    return [foe for foe in near if foe is not target and not conditions.has_total_cover(foe)]


def show_oneself(fight: Fight, fighter: Fighter) -> None:
    """An attack gives away a hiding place, and cannot be made from wholly behind a wall."""
    if fighter.body.cover is None:
        return
    if conditions.has(fighter, conditions.HIDING):
        conditions.lift(fighter, conditions.HIDING)
        fight.tell("condition", f"{fighter.name} is no longer hiding.", actor=fighter)
    if conditions.has_total_cover(fighter):
        fighter.body.cover = Cover("three-quarters", fighter.position)
        fight.tell("condition", f"{fighter.name} has leaned out, and now has three-quarters cover.", actor=fighter)


def _spend(fight: Fight, fighter: Fighter, means: Means) -> None:
    if means.source == "weapon" or (most := gear.allowance(fight.sheet(fighter), means)) is None:
        return
    used, traits = fighter.body.used.get(means.name, 0), fighter.traits
    is_owned = means.name in fight.state.restricted and not fighter.npc
    if means.source == "item" and (is_owned or used >= most):
        # What is owned, or was granted, does not come back for the next fight.
        fighter.traits = replace(traits, supplies=tallied(traits.supplies, means.name, -1))
    else:
        fighter.body.used[means.name] = used + 1


def strike(
    fight: Fight, fighter: Fighter, target: Fighter, means: Means, occasion: str = "", *, alone: bool = False
) -> Outcome:
    """Play out something harmful. `alone` leaves out those whom it would catch besides the target."""
    stood = conditions.is_standing(fight, target)
    _spend(fight, fighter, means)
    fight.note_attack(fighter, target)
    if means.kind == "attack":
        hit, dealt = _roll_to_hit(fight, fighter, target, means, occasion)
    else:
        others = [] if alone else _caught(fight, fighter, target, means)
        damage = _damage_roll(fight, fighter, means) if means.effect.dice else None
        opening = f"{_opening(fighter, target, means)}{bracketed([occasion] if occasion else [])}. "
        hit, dealt = _force_save(fight, fighter, target, means, damage, opening)
        for other in others:
            _force_save(fight, fighter, other, means, damage, "")
    show_oneself(fight, fighter)
    return Outcome(target.id, hit, dealt, stood and not conditions.is_standing(fight, target))


def aid(fight: Fight, fighter: Fighter, target: Fighter, means: Means) -> None:
    """Play out a heal or a boon."""
    _spend(fight, fighter, means)
    text, record = _opening(fighter, target, means), []
    if means.kind == "heal":
        added = gear.added_stat(fight.sheet(fighter), means)
        record = [rolls.roll_amount(fight, f"{means.name.capitalize()} healing", means.effect.dice, added)]
        amount = record[0].total
        text += f", healing {amount}. {harm.heal(fight, target, amount)}"
    else:
        text += "."
    if means.effect.condition:
        text += f" {_afflict(fight, fighter, target, means)}"
    fight.tell("aid", text, actor=fighter, rolls=record)
