"""What a blow does once the defenses are past: armor, riding, buying off, wounds."""

from world.engine import harm
from world.engine.events import Gist, Roll, Term, total
from world.rulesets.immortals import defenses, values
from world.rulesets.immortals.state import Battle, Blow, Immortal
from world.rulesets.immortals.tables import ABSORB_PRICE, RIDE_DIVISOR, VOID
from world.rulesets.immortals.wording import blow_words, tried_words


def _armor(fight: Battle, blow: Blow) -> list[Term]:
    target = fight.fighter(blow.target)
    own = values.own_armor(fight, target)
    if not (added := harm.armor_terms(target, own)):
        return [Term("armor", -min(own, _force(blow)), "armor")]
    floor = harm.floor(_force(blow) - own - total(added))
    return [Term("armor", -own, "armor"), *harm.against(added), *floor]


def _felt(fight: Battle, blow: Blow) -> list[Term]:
    return harm.scaling(fight.fighter(blow.target).traits, fight.tables.weapons[blow.weapon].types)


def _force(blow: Blow) -> int:
    return max(0, total(blow.force))


def coming(fight: Battle, blow: Blow) -> int:
    """The damage as it stands."""
    if blow.stopped:
        return 0
    through = harm.scaled(_force(blow) + total(_armor(fight, blow)), _felt(fight, blow))
    return max(0, through // (2 if blow.glanced else 1) - blow.ridden - blow.absorbed)


def rideable(fight: Battle, blow: Blow) -> int:
    """How much riding would take off."""
    guard = defenses.void_guard(fight, blow)
    if isinstance(guard, str) or not values.can_act(fight, fight.fighter(blow.target)):
        return 0
    return min(coming(fight, blow), max(0, guard.value) // RIDE_DIVISOR)


def absorbable(fight: Battle, blow: Blow) -> int:
    return min(coming(fight, blow), values.power(fight, fight.fighter(blow.target)) // ABSORB_PRICE)


def ride(fight: Battle, blow: Blow) -> None:
    target = fight.fighter(blow.target)
    blow.ridden = rideable(fight, blow)
    values.spend(target, VOID, values.pool(fight, target, VOID))


def absorb(fight: Battle, blow: Blow, points: int) -> None:
    blow.absorbed += points
    fight.fighter(blow.target).body.drained += points * ABSORB_PRICE


def _excess(fight: Battle, blow: Blow) -> int:
    """How much must come off for the target to stay up."""
    return coming(fight, blow) - values.health(fight, fight.fighter(blow.target)).current + 1


def soften_by_orders(fight: Battle, blow: Blow) -> None:
    target = fight.fighter(blow.target)
    riding, buying = fight.standing_order(target, "ride"), fight.standing_order(target, "absorb")
    by_riding = 0 if riding == "never" else rideable(fight, blow)
    by_buying = 0 if buying == "never" else absorbable(fight, blow)
    if by_riding and (riding == "always" or 0 < _excess(fight, blow) <= by_riding + by_buying):
        ride(fight, blow)
    if buying == "always":
        absorb(fight, blow, absorbable(fight, blow))
    elif 0 < _excess(fight, blow) <= by_buying:
        absorb(fight, blow, _excess(fight, blow))
    blow.accepted = True


def has_choice(fight: Battle, blow: Blow) -> bool:
    """Whether the target could soften the blow in a way that no 'always' or 'never' has settled."""
    target = fight.fighter(blow.target)
    return values.can_act(fight, target) and any(
        amount(fight, blow) and fight.standing_order(target, order) == "needed"
        for order, amount in (("ride", rideable), ("absorb", absorbable))
    )


def wound(fight: Battle, fighter: Immortal, amount: int) -> bool:
    """True if it fells them."""
    was_up = values.is_conscious(fight, fighter)
    most = max(fighter.body.wounds, fight.sheet(fighter).health)
    fighter.body.wounds = min(most, fighter.body.wounds + amount)
    return was_up and not values.is_conscious(fight, fighter)


def tell_fall(fight: Battle, fighter: Immortal) -> None:
    fight.tell("down", f"{fighter.name} falls, out cold.", actor=fighter)


def _damage_roll(fight: Battle, blow: Blow) -> Roll:
    """The target feels how hard the blow is, but not what made it so."""
    terms = [
        Term("the blow", _force(blow), "weapons"),
        *_armor(fight, blow),
        *_felt(fight, blow),
        Term("glancing", 2 if blow.glanced else 0, "defenses", "/"),
        Term("riding", -blow.ridden, "defenses"),
        Term("bought off", -blow.absorbed, "power"),
    ]
    label, counted = f"Damage to {fight.fighter(blow.target).name}", (t for t in terms[1:] if t.value or t.op == "x")
    return Roll(label, coming(fight, blow), terms=(terms[0], *counted), owner=blow.target)


def _story(fight: Battle, blow: Blow) -> str:
    target = fight.fighter(blow.target)
    if blow.stopped:
        return f"{target.name} {blow.stopped}."
    story = f"A glancing hit, past the {blow.glanced}" if blow.glanced else "A solid hit"
    story += harm.noted(_felt(fight, blow))
    story += f", and {target.name} rides it." if blow.ridden else "."
    if not coming(fight, blow):
        return f"{story} It does no harm."
    return (
        f"{story} {target.name} is {values.health(fight, target).words}."
        if values.is_conscious(fight, target)
        else story
    )


def _targets_figures(fight: Battle, blow: Blow) -> str:
    target = fight.fighter(blow.target)
    parts = tried_words(fight, blow)
    if not blow.stopped:
        health = values.health(fight, target)
        parts = parts or ["no defense holds"]
        parts += [f"rides off {blow.ridden}"] * bool(blow.ridden)
        parts += [f"buys off {blow.absorbed} for {blow.absorbed * ABSORB_PRICE} power"] * bool(blow.absorbed)
        parts.append(f"takes {coming(fight, blow)}, health {health.current} of {health.maximum}")
    return f"[{', '.join(parts)}]"


def _gist(fight: Battle, blow: Blow) -> Gist:
    target, hurt = fight.fighter(blow.target), coming(fight, blow)
    hit = None if blow.stopped else "for no harm" if not hurt else "glancingly" if blow.glanced else "solidly"
    state = f"{target.name} is {values.health(fight, target).words}." * bool(
        hurt and values.is_conscious(fight, target)
    )
    return Gist(fight.fighter(blow.attacker).name, target.name, hit, state)


def _tell(fight: Battle, blow: Blow) -> None:
    attacker, terms = fight.fighter(blow.attacker), defenses.attack_terms(fight, blow)
    rolls = [Roll(f"{attacker.name}'s attack", total(terms), terms=terms, owner=attacker.id), *blow.tried]
    if not blow.stopped:
        rolls.append(Roll(f"{attacker.name}'s damage", total(blow.force), terms=blow.force, owner=attacker.id))
        rolls.append(_damage_roll(fight, blow))
    text = f"{blow_words(fight, blow)}. {_story(fight, blow)}"
    shifts = "".join(f", {term.name} {term.value:+}" for term in terms[1:])
    made_of = f": {terms[0].name} {terms[0].value}{shifts}" if shifts else ""
    figures = {
        attacker.id: f"{text} [attack {total(terms)}{made_of}]",
        blow.target: f"{text} {_targets_figures(fight, blow)}",
    }
    fight.tell("attack", text, actor=attacker, rolls=rolls, private=figures, gist=_gist(fight, blow))


def land(fight: Battle, blow: Blow) -> None:
    target, amount = fight.fighter(blow.target), coming(fight, blow)
    felled = wound(fight, target, amount)
    fight.rules.blood |= amount > 0
    if not fight.quiet:
        _tell(fight, blow)
    if felled:
        tell_fall(fight, target)
