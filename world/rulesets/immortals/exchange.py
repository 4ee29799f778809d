"""The life of an exchange: sealed declarations, then everything in order of score, then fresh pools."""

from itertools import accumulate

from world.core.errors import Refused
from world.core.words import listed
from world.engine import marks
from world.engine.fight import DECLARED, SEALED
from world.engine.orders import Order
from world.engine.parts import Deed
from world.engine.state import Ask
from world.rulesets.immortals import actions, damage, defenses, postures, values
from world.rulesets.immortals.state import DECLARE, DEFEND, SOFTEN, Action, Battle, Beat, Blow, Immortal, Plan
from world.rulesets.immortals.tables import CHAIN, STALE_EXCHANGES
from world.rulesets.immortals.wording import blow_words, plan_words


def scores(fight: Battle, fighter: Immortal, plan: Plan) -> list[int]:
    start = values.initiations(fight, fighter)
    times = accumulate(fight.tables.paces[action.pace].cost for action in plan.actions)
    return [start - time - action.crowding for time, action in zip(times, plan.actions, strict=True)]


def seal(fight: Battle, fighter: Immortal, plan: Plan) -> None:
    if not fight.rules.opened:
        _open(fight)
    fighter.body.plan = plan
    if fight.quiet:
        return
    timed = list(zip(scores(fight, fighter, plan), plan.actions, strict=True))
    telling = [score for score, action in timed if action.strikes] or [score for score, _ in timed[-1:]]
    timing = f" Initiative {listed(map(str, telling))}." if telling else ""
    secret = f"{fighter.name} declares in secret: {plan_words(fight, plan)}.{timing}"
    # A swarm's declarations would fill the screen, and the board shows who is still deciding.
    public = "" if (fighter.auto and fighter.npc) or not _deciding(fight) else f"{fighter.name} has declared."
    own = f"{secret} Type cancel to withdraw it." if public else secret
    fight.tell(SEALED, public, actor=fighter, private={fighter.id: own}, referee=secret)


def seal_deed(fight: Battle, fighter: Immortal, deed: Deed) -> None:
    """It is the whole declaration, and takes as long as readying a weapon."""
    seal(fight, fighter, Plan([Action("deed", "ready", deed.target, deed=deed)]))


def cancel(fight: Battle, fighter: Immortal, order: Order) -> None:
    order.expect_nothing()
    rules = fight.rules
    if rules.drawn and values.can_act(fight, fighter):
        rules.drawn = False
        fight.tell("notice", f"{fighter.name} calls off the draw.", actor=fighter)
        return
    if rules.resolving:
        raise Refused(
            "The exchange is already resolving, so it is too late to cancel. Type +combat to see who is asked."
        )
    if fighter.body.plan is None:
        raise Refused(f"{fighter.name} has no declaration to withdraw. Type attack <target> or done to make one.")
    fighter.body.plan = fighter.ending = None
    fight.tell("notice", f"{fighter.name} withdraws a declaration.", actor=fighter)


def _undeclared(fight: Battle) -> list[Immortal]:
    return [fighter for fighter in fight.present if fighter.body.plan is None and values.can_act(fight, fighter)]


def _deciding(fight: Battle) -> list[Immortal]:
    """Those whose declarations must be waited for."""
    return [fighter for fighter in _undeclared(fight) if not (fighter.auto or fighter.away)]


def _open(fight: Battle) -> None:
    fight.next_round()
    fight.rules.opened = True
    fight.tell("round", f"Exchange {fight.round}.")


def _refill(fight: Battle) -> None:
    for fighter in fight.state.fighters:
        body, stance = fighter.body, postures.coming(fighter)
        body.plan = body.next_stance = None
        body.spent, body.covered, body.afraid = {}, [], False
        if fighter.presence == "in" and values.can_act(fight, fighter):
            body.winded, body.voided = body.winded * body.voided, False
            postures.take(fight, fighter, stance)


def _line_up(fight: Battle) -> None:
    beats = [
        Beat(score, fighter.id, action)
        for fighter in fight.present
        if (plan := fighter.body.plan)
        for score, action in zip(scores(fight, fighter, plan), plan.actions, strict=True)
    ]
    # At one score, blows are aimed before anyone steps away.
    fight.rules.beats = sorted(beats, key=lambda beat: (beat.score, beat.action.strikes, -beat.fighter))
    fight.rules.resolving = True
    if not (beats or _all_would_draw(fight)):
        fight.tell("notice", "Nobody makes a move.")


def _all_would_draw(fight: Battle) -> bool:
    plans = [fighter.body.plan for fighter in fight.present if values.can_act(fight, fighter)]
    return values.draw_offered(fight) and all(plan and plan.draw for plan in plans)


def _next_moment(fight: Battle) -> None:
    beats = fight.rules.beats
    first, moment = beats[-1], list[Beat]()
    strikes = first.action.strikes
    while beats and beats[-1].action.strikes == strikes and (beats[-1].score == first.score or not strikes):
        # Moves so far are told, and their marks reached, before a deed.
        if moment and beats[-1].action.deed:
            break
        beat = beats.pop()
        if values.can_act(fight, fight.fighter(beat.fighter)):
            moment.append(beat)
    (actions.strike if strikes else actions.maneuver)(fight, moment)


def _close(fight: Battle) -> None:
    rules = fight.rules
    rules.stale = 0 if rules.blood or fight.cleared else rules.stale + 1
    rules.resolving = rules.blood = False
    rules.drawn = _all_would_draw(fight)
    if rules.stale == STALE_EXCHANGES and not rules.drawn:
        fight.tell("notice", f"{STALE_EXCHANGES} exchanges have done no damage. If all type draw, the fight is a draw.")
    rules.opened = False
    if not fight.decided:
        _open(fight)
    _refill(fight)


def waits_for(fight: Battle, blow: Blow) -> str:
    """The kind of decision that the blow's target must be asked for, if any."""
    target = fight.fighter(blow.target)
    if blow.stopped or blow.accepted or defenses.policy(fight, target) != "ask":
        return ""
    if defenses.open_guards(fight, blow):
        return DEFEND
    return SOFTEN if damage.has_choice(fight, blow) else ""


def settle(fight: Battle, blow: Blow) -> None:
    """Play the rest of a blow out by the target's standing orders."""
    target = fight.fighter(blow.target)
    if not values.is_conscious(fight, target):
        fight.tell("notice", f"{blow_words(fight, blow)}, who is already falling.")
        return
    if not blow.stopped and blow.link < len(CHAIN):
        defenses.run(fight, blow, defenses.policy(fight, target))
    if not (blow.stopped or blow.accepted):
        damage.soften_by_orders(fight, blow)
    damage.land(fight, blow)


def _land_blows(fight: Battle) -> bool:
    """False if one of them waits: for an answer, or in a crowd for the next step."""
    blows = fight.rules.blows
    while blows:
        blow = blows[0]
        if not blow.tried and defenses.steps_to_safety(fight, blow) < 1:
            blow.stopped = "is already clear"
        if waits_for(fight, blow):
            if not blow.announced:
                blow.announced = True
                fight.tell(DECLARED, f"{blow_words(fight, blow)}.", actor=fight.fighter(blow.attacker))
            return False
        if fight.has_told_enough:
            return False
        settle(fight, blows.pop(0))
        marks.follow(fight)
    for fighter in fight.present:
        fighter.body.striking = ""
    return True


def proceed(fight: Battle) -> None:
    rules = fight.rules
    if not rules.resolving:
        for fighter in fight.present:
            if fighter.body.plan and not values.can_act(fight, fighter):
                fighter.body.plan = None
        if _undeclared(fight) or not any(fighter.body.plan for fighter in fight.present):
            return
        _line_up(fight)
    while _land_blows(fight):
        if not rules.beats:
            _close(fight)
            return
        _next_moment(fight)


def is_midway(fight: Battle) -> bool:
    return bool(fight.rules.blows) and not waits_for(fight, fight.rules.blows[0])


def asks(fight: Battle) -> list[Ask]:
    rules = fight.rules
    if is_midway(fight):
        return []
    if rules.blows:
        blow = rules.blows[0]
        key = f"{blow.number}.{blow.link}.{blow.ridden}"
        return [Ask(blow.target, waits_for(fight, blow), key, reaction=True)]
    key = str(fight.round + (not rules.opened))
    # The first declaration locks postures and gear, so it is left to a person.
    asked = _undeclared(fight) if fight.begun else _deciding(fight) or _undeclared(fight)
    return [] if rules.drawn else [Ask(fighter.id, DECLARE, key, sealed=True) for fighter in asked]


def _strike_parting_blows(fight: Battle, leaver: Immortal) -> None:
    """Once an exchange is resolving, whatever was declared against a leaver is not lost."""
    rules = fight.rules
    waiting, rules.blows = rules.blows, []
    for beat in [beat for beat in reversed(rules.beats) if beat.action.target == leaver.id]:
        striker = fight.fighter(beat.fighter)
        if values.is_conscious(fight, leaver) and values.can_act(fight, striker):
            (actions.strike if beat.action.strikes else actions.maneuver)(fight, [beat])
            while rules.blows:
                settle(fight, rules.blows.pop(0))
    rules.blows = waiting


def depart(fight: Battle, leaver: Immortal) -> None:
    rules = fight.rules
    for blow in rules.blows:
        if blow.target == leaver.id:
            settle(fight, blow)
    rules.blows = [blow for blow in rules.blows if leaver.id not in (blow.attacker, blow.target)]
    _strike_parting_blows(fight, leaver)
    rules.beats = [beat for beat in rules.beats if leaver.id not in (beat.fighter, beat.action.target)]
    leaver.body.plan, leaver.body.striking = None, ""
    for fighter in [] if rules.resolving else fight.present:
        if (plan := fighter.body.plan) and any(action.target == leaver.id for action in plan.actions):
            fighter.body.plan = fighter.ending = None
            fight.tell(
                "notice", private={fighter.id: f"{fighter.name}'s declaration named {leaver.name}, and is withdrawn."}
            )
