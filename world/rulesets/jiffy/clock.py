"""The clock: taking sealed orders, revealing them, and running each jiffy."""

from world.core.errors import Refused
from world.engine.events import Roll, Term
from world.engine.fight import SEALED
from world.engine.state import Ask
from world.rulesets.jiffy import blows, deeds, parries, wording, wounds
from world.rulesets.jiffy.state import (
    ACT,
    DEFEND,
    IDLE,
    SECRET,
    Action,
    Bout,
    Opening,
    Person,
    blow_by_id,
    evident_action,
    stop_action,
)
from world.rulesets.jiffy.tables import AMBUSH, ROUND, START_DIE


def arrive(fight: Bout, fighter: Person) -> None:
    body = fighter.body
    if body.start is not None:
        # No wait is served out of the fight.
        body.free += (fight.rules.now - body.left) * (body.free > body.left > 0)
        return
    face = fight.roll(START_DIE)
    late = Term("joining late", fight.rules.now if fight.begun else 0, "timing")
    terms = tuple(term for term in (late, Term("ambushed", AMBUSH * body.ambushed, "timing")) if term.value)
    body.start = body.free = face + sum(term.value for term in terms)
    roll = Roll(f"{fighter.name}'s start time", body.start, START_DIE, (face,), terms)
    added = "".join(f" + {term.value} ({term.name})" for term in terms)
    text = f"{fighter.name} rolls {face}{added} and starts at jiffy {body.start}."
    fight.tell("start", text, actor=fighter, rolls=[roll])


def _loose_at(fight: Bout, leaver: Person) -> None:
    """Shots and powers that have had time spent on them are not lost."""
    for other in fight.present:
        action = other.body.action
        if action is None or action.given == fight.rules.now or other is leaver:
            continue
        if action.kind == "shoot" and action.target == leaver.id:
            other.body.action = None
            blows.make_evident(fight, other, action)
        elif action.deed and action.deed.target == leaver.id:
            other.body.action = None
            deeds.finish(fight, other, action)


def depart(fight: Bout, fighter: Person) -> None:
    """Attacks under way on a leaver land at once, after any parry that was ordered."""
    body, action = fighter.body, fighter.body.action
    if action and action.kind == "parry" and (blow := blow_by_id(fight, action.blow)) and action.end <= blow.lands:
        parries.roll_parry(fight, blow, action.weapon)
    if action and action.kind not in IDLE:
        body.free = max(body.free, action.end)
    stop_action(fight, fighter)
    body.opening, body.left = None, fight.rules.now * fight.begun
    if not body.down:
        _loose_at(fight, fighter)
    landing = [blows.judge(fight, blow) for blow in parries.threats(fight, fighter)]
    fight.rules.blows = [blow for blow in fight.rules.blows if blow.target != fighter.id]
    for judged in landing:
        attacker = fight.fighter(judged.blow.attacker).body
        if attacker.action and attacker.action.kind == "strike" and attacker.action.blow == judged.blow.id:
            attacker.action = None
        blows.land(fight, judged)
    wounds.call_off(fight, fighter, aid_too=True)


def _count_rounds(fight: Bout) -> None:
    while fight.round * ROUND < fight.rules.now:
        fight.next_round()
        if fight.round * ROUND >= fight.rules.now:
            last = fight.round * ROUND
            if fight.events and fight.events[-1].kind == "round":
                fight.events.pop()  # Nothing happened in it.
            fight.tell("round", f"Round {fight.round}: jiffies {last - ROUND + 1} to {last}.")


def decline(fight: Bout, fighter: Person) -> None:
    """Ask no more about the attacks now coming. They can still be parried by choice."""
    for blow in fight.rules.blows:
        if blow.target == fighter.id and not blow.parry:
            blow.parry = "declined"


def order(fight: Bout, fighter: Person, action: Action) -> None:
    """Take an order, which stays sealed until everyone who is free in this jiffy has given one."""
    if fighter.stunned and action.kind not in {"parry", "guard"}:
        raise Refused(f"{fighter.name} is stunned, and can only parry. Type parry, or defend none.")
    _count_rounds(fight)
    body = fighter.body
    body.action, body.acted = action, True
    if action.kind != "parry":
        decline(fight, fighter)
        if action.kind not in {"strike", "shoot"}:
            body.streak = 0
    # Nobody chose an automatic NPC's order, and the referee's board has it.
    if not (fight.quiet or (fighter.auto and fighter.npc)):
        fight.tell(SEALED, actor=fighter, private={fighter.id: wording.ordered(fight, fighter, action)})


def _skip_reading_back(fight: Bout, fighter: Person) -> None:
    """An order that comes to light in the step that took it need not also be read back."""
    for event in reversed(fight.events):
        if event.kind == SEALED and event.actor == fighter.id:
            event.private = {}
            return


def conceal(fight: Bout) -> None:
    """Forget every order and aim that is not yet evident."""
    for fighter in fight.present:
        body = fighter.body
        body.action, body.last, body.streak = evident_action(fight, fighter), None, 0
        if body.action and body.action.kind == "strike":
            body.action.aim = ""
    for blow in fight.rules.blows:
        blow.aim, blow.parry = "", "" if blow.parry == "declined" else blow.parry


def _reveal(fight: Bout) -> None:
    now = fight.rules.now
    for fighter in fight.present:
        action = fighter.body.action
        if not action or action.given != now or action.kind in SECRET:
            continue
        if action.kind == "strike":
            blows.make_evident(fight, fighter, action)
        if not fight.quiet:
            text, own = (
                wording.stamp(fight) + wording.started(fight, fighter, action, secrets=s) for s in (False, True)
            )
            fight.tell("action", text, actor=fighter, private={fighter.id: own} if own != text else None)
            _skip_reading_back(fight, fighter)


def _finish_parry(fight: Bout, fighter: Person, action: Action) -> None:
    assert action.target is not None
    if blow := blow_by_id(fight, action.blow):
        parries.roll_parry(fight, blow, action.weapon)
        _skip_reading_back(fight, fighter)
    else:
        text = f"{wording.stamp(fight)}{fighter.name}'s parry meets nothing: that attack is over."
        fight.tell("parry", actor=fighter, private={fighter.id: text})
    if not action.jarred:
        fighter.body.opening = Opening(fight.rules.now, action.weapon, action.target)


def _launch(fight: Bout, fighter: Person, action: Action) -> None:
    blow = blows.make_evident(fight, fighter, action)
    if blow.lands > fight.rules.now:
        text = f"{wording.blow_name(fight, blow)} flies at {fight.fighter(blow.target).name}, landing at {blow.lands}."
        fight.tell("action", wording.stamp(fight) + text, actor=fighter)


def _tick(fight: Bout) -> None:
    """Parries finish, then missiles leave, then all attacks are judged, then people move, then damage is done."""
    clock = fight.rules
    clock.now = now = clock.now + 1
    _count_rounds(fight)
    busy = [
        (f, action) for f in fight.present if (action := f.body.action) and (action.end <= now or action.kind == "move")
    ]
    for fighter, action in busy:
        if action.kind == "parry":
            _finish_parry(fight, fighter, action)
    for fighter, action in busy:
        if action.kind == "shoot":
            _launch(fight, fighter, action)
    landing = [blows.judge(fight, blow) for blow in clock.blows if blow.lands <= now]
    if landing:
        clock.blows = [blow for blow in clock.blows if blow.lands > now]
    deeds.stride(fight, [(fighter, action) for fighter, action in busy if action.kind == "move"])
    ending = [(fighter, action) for fighter, action in busy if action.end <= now]
    for fighter, _ in ending:
        fighter.body.action = None
    # A power can wound, so it comes last of these.
    for fighter, action in sorted(ending, key=lambda pair: pair[1].deed is not None):
        deeds.finish(fight, fighter, action)
    for judged in landing:
        blows.land(fight, judged)


def asks(fight: Bout) -> list[Ask]:
    now = fight.rules.now
    key, found, unanswered = str(now), [], parries.unanswered(fight)
    for fighter in fight.present:
        body, action = fighter.body, fighter.body.action
        if body.down or body.free > now or (action and (action.given == now or action.kind not in IDLE)):
            continue
        coming = unanswered.get(fighter.id)
        if coming and any(parries.fitting(fight, fighter, blow, now) for blow in coming):
            found.append(Ask(fighter.id, DEFEND, key, reaction=True, sealed=True))
        elif not action:
            found.append(Ask(fighter.id, ACT, key, sealed=True))
    return found


def _someone_is_free(fight: Bout) -> bool:
    now = fight.rules.now
    return any(not (f.body.action or f.body.down) and f.body.free <= now for f in fight.present)


def _someone_is_idle(fight: Bout) -> bool:
    return any(action.kind in IDLE for fighter in fight.present if (action := fighter.body.action))


def turn_is_over(fight: Bout, fighter: Person, key: str) -> bool:
    action = fighter.body.action
    if action and str(action.given) == key:
        return False
    return not any(
        blow.attacker == fighter.id and fight.tables.weapons[blow.weapon].flight for blow in fight.rules.blows
    )


def proceed(fight: Bout) -> None:
    if not fight.begun:
        fight.rules.now = min((f.body.free for f in fight.present if not f.body.down), default=0)
        return
    while not (fight.ended or _someone_is_free(fight) or (_someone_is_idle(fight) and asks(fight))):
        if not fight.rules.blows and all(fighter.body.down for fighter in fight.present):
            return
        _reveal(fight)
        _tick(fight)
