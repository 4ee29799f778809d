"""The verbs `act` and `use`. A ruleset decides what they spend and when they come off; the rest is the same for all."""

from collections.abc import Sequence

from world.core.errors import Refused
from world.core.matching import fold
from world.core.words import quoted
from world.engine import checks, marks, powers, trials
from world.engine.cards import Outcome
from world.engine.events import Term
from world.engine.fight import AnyFight, AnyFighter
from world.engine.modifiers import net
from world.engine.orders import Order, Verb
from world.engine.parts import Deed, Landmark
from world.engine.rolling import succeeded, without_figure

LONGEST_DEED = 200
_ROLL = "roll"


def read_act(fight: AnyFight, fighter: AnyFighter, order: Order) -> Deed:
    text, roll = order.args.partition("/")[0].strip(), ""
    for flag in order.flags:
        word, _, rest = (
            flag.replace("=", " ", 1).partition(" ") if fold(flag).startswith("roll=") else flag.partition(" ")
        )
        if fold(word) != _ROLL or roll:
            raise Refused(f"{quoted('/' + flag)} is not a part of act. Type act <what you do>/roll <figures> vs 12.")
        roll = checks.readable(fight.ruleset, fight.tables, fight.sheet(fighter), rest, needs_figure=False)
    if not 0 < len(text) <= LONGEST_DEED:
        raise Refused(f"Say what you do, in up to {LONGEST_DEED} characters: act swings from the chandelier.")
    return Deed(text, roll)


def read_use(fight: AnyFight, fighter: AnyFighter, order: Order) -> Deed:
    """`use Bob=firebolt`, `use Bar=molotov`, or on oneself, `use stoneskin`."""
    order.read_flags(())
    power = powers.named(fight, fighter, order.choice or order.head)
    if not order.choice and power.harmful:
        raise Refused(f"On whom? Type use <fighter or mark>={power.name}.")
    mark = marks.meant(fight, order.head) if order.choice else None
    target = None if mark else fight.find(order.head, fighter).id if order.choice else fighter.id
    deed = Deed(power=power.key, target=target, mark=mark.name if mark else "")
    try:
        powers.aim_of(fight, fighter, power, deed)
    except Refused as refusal:
        raise Refused(f"{refusal} Type +combat to see where everyone is, or +power for what you have.") from None
    return deed


def intention(fight: AnyFight, deed: Deed) -> str:
    """To follow 'will': 'use molotov on Bar'."""
    if not deed.power:
        return f"act: {deed.text}"
    aim = deed.mark if deed.target is None else fight.fighter(deed.target).name
    return f"use {fight.state.powers[deed.power].name} on {aim}"


def _improvise(fight: AnyFight, fighter: AnyFighter, deed: Deed, penalty: Sequence[Term]) -> None:
    text = f"{fighter.name} improvises: {deed.text}{'' if deed.text.endswith(('.', '!', '?')) else '.'}"
    if not deed.roll:
        fight.tell("action", text + (f" It is {net(penalty)}." if penalty else ""), actor=fighter)
        return
    roll = checks.check(fight, fighter, deed.roll, [*penalty, *fighter.mod_terms()])
    judged = roll.needs is not None or without_figure(deed.roll)[1] is not None
    outcome = ("succeeds" if succeeded(roll) else "fails") if judged else "is made"
    fight.tell("attack", f"{text} The roll of {deed.roll} {outcome}{checks.shown(roll)}.", actor=fighter, rolls=[roll])


def perform(fight: AnyFight, fighter: AnyFighter, deed: Deed, penalty: Sequence[Term] = ()) -> list[trials.Fate]:
    """It never refuses. A power that can no longer be used comes to nothing, and is not spent."""
    if not deed.power:
        _improvise(fight, fighter, deed, penalty)
        return []
    power = fight.state.powers[deed.power]
    try:
        aim = powers.aim_of(fight, fighter, power, deed)
    except Refused as refusal:
        fight.tell("action", f"{fighter.name} cannot {intention(fight, deed)}. {refusal}", actor=fighter)
        return []
    targets = powers.caught(fight, fighter, power, aim)
    where = f"at {aim.name}" if isinstance(aim, Landmark) else "" if aim is fighter else f"on {aim.name}"
    test = f", with a test of {power.test}" if power.test and targets else ""
    text = " ".join(filter(None, (f"{fighter.name} uses {power.name}", where))) + test
    fight.tell("action", f"{text}{'' if targets else ', and catches nobody'}.", actor=fighter)
    fates = trials.bring_down(fight, power, targets, fighter, penalty)
    powers.pay(fight, fighter, power)
    return fates


def act(fight: AnyFight, fighter: AnyFighter, order: Order) -> None:
    fight.ruleset.take_action(fight, fighter, read_act(fight, fighter, order))


def use(fight: AnyFight, fighter: AnyFighter, order: Order) -> None:
    fight.ruleset.take_action(fight, fighter, read_use(fight, fighter, order))
    fighter.invoked = max(fight.round, 1)


def rehearse(fight: AnyFight, fighter: AnyFighter, order: Order) -> Outcome:
    """For +odds, which is of the one fighter named."""
    deed = read_use(fight, fighter, order)
    if deed.target is None:
        raise Refused("Odds are of one fighter. Name someone who stands at the mark.")
    target = fight.fighter(deed.target)
    (fate,) = trials.bring_down(fight, fight.state.powers[deed.power], [target], fighter)
    return Outcome(target.id, fate.caught, fate.damage, not fight.ruleset.is_standing(fight, target))


def verbs(*answers: str) -> list[Verb]:
    """`act` and `use`, for a ruleset that has `take_action`. They answer the kinds of prompt that an attack does."""
    acting = "Do something that the rules have no command for. It spends an action as an attack would."
    using = "Use a power on a fighter or a mark. It spends an action as an attack would. +power lists yours."
    return [
        Verb("act", act, "act <what you do>[/roll <figures> vs <number>]", acting, "act kicks the table over", answers),
        Verb("use", use, "use <fighter or mark>=<power>", using, "use Bob=healing touch", answers, targeted=True),
    ]
