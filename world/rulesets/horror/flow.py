"""A round: declarations come in, then four phases play out with nobody asked anything more."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from world.core.errors import Refused
from world.core.words import listed
from world.engine import marks
from world.engine.events import Roll
from world.engine.fight import SEALED
from world.engine.orders import Order
from world.engine.state import Ask
from world.rulesets.horror import wording, wounds
from world.rulesets.horror.actions import PERFORM
from world.rulesets.horror.limits import obstacle
from world.rulesets.horror.reading import read_plan
from world.rulesets.horror.report import Report
from world.rulesets.horror.state import Fight, Fighter, Plan, can_act, conscious, end_holds, let_go, speed

DECLARE, BLEED = "declare", "bleed"
SHOT_PHASES = (1, 3, 4)
MOST_REROLLS = 20


def _bleeding_alone(fight: Fight) -> list[Fighter]:
    """Players who would bleed to death unasked, with only tactics left to pass the rounds."""
    dying = [f for f in fight.present if f.body.bleeds_from and not (f.npc or f.auto or f.body.plan)]
    if dying and fight.decided and all(f.auto or f.away or not can_act(fight, f) for f in fight.present):
        return dying
    return []


def asks(fight: Fight) -> list[Ask]:
    """Tactics declare last, so that they neither start a fight that is still being set up nor miss a late ruling."""
    key = str(fight.round or 1)
    if dying := _bleeding_alone(fight):
        return [Ask(fighter.id, BLEED, key) for fighter in dying]
    undeclared = [fighter for fighter in fight.present if fighter.body.plan is None and can_act(fight, fighter)]
    people = [fighter for fighter in undeclared if not fighter.auto]
    return [Ask(fighter.id, DECLARE, key, False, True) for fighter in people or undeclared]


def _open_round(fight: Fight) -> None:
    fight.next_round()
    fight.tell("round", f"Round {fight.round}.")


def _begin(fight: Fight) -> None:
    if not fight.begun:
        _open_round(fight)


def _act_at_once(fight: Fight, fighter: Fighter, plan: Plan) -> None:
    if not conscious(fight, fighter):
        raise Refused(f"{fighter.name} is {wounds.health(fight, fighter).words}. Someone else must give the aid.")
    report = Report(fight, fighter)
    PERFORM[plan.act](report, plan)
    report.tell()


def declare(fight: Fight, fighter: Fighter, order: Order) -> None:
    plan = read_plan(fight, fighter, order)
    if fight.between_fights or (not fight.begun and plan.act in ("wield", "wear")):
        _act_at_once(fight, fighter, plan)
        return
    # A dodge is a round's action, so it is lost with the turn.
    seal(fight, fighter, Plan("wait") if fighter.stunned else plan, wording.repeatable(fight, plan, order))


def seal(fight: Fight, fighter: Fighter, plan: Plan, repeatable: str = "") -> None:
    _begin(fight)
    fighter.body.plan, fighter.body.last_attack = plan, repeatable
    if fight.quiet:
        return
    # The last declarations need no announcing, since the round itself follows at once.
    if any(not (other.auto or other.body.plan) and can_act(fight, other) for other in fight.present):
        secret = f"{fighter.name} will {wording.intention(fight, fighter, plan)}."
        own = secret + (" Until the others have declared, cancel takes it back." if fight.round == 1 else "")
        fight.tell(SEALED, f"{fighter.name} has declared.", actor=fighter, private={fighter.id: own}, referee=secret)


def done(fight: Fight, fighter: Fighter, order: Order) -> None:
    if conscious(fight, fighter):
        declare(fight, fighter, order)
    else:
        order.expect_nothing()
        _begin(fight)
        fighter.body.plan = Plan("wait")


def cancel(fight: Fight, fighter: Fighter, order: Order) -> None:
    order.expect_nothing()
    if fighter.body.plan is None or not conscious(fight, fighter):
        raise Refused(
            f"{fighter.name} has no declaration to withdraw this round. Type +combat to see how things stand."
        )
    fighter.body.plan, fighter.body.last_attack, fighter.ending = None, "", None
    fight.tell("cancel", f"{fighter.name} withdraws a declaration.", actor=fighter)


def phases_of(fight: Fight, fighter: Fighter, plan: Plan) -> Sequence[int]:
    if plan.act not in PERFORM:
        return ()
    if plan.act in ("aid", "care", "cast", "skill"):
        return (2,)
    if plan.act == "attack" and fighter.body.weapon == plan.using and fight.tables.weapons[plan.using].gun:
        return SHOT_PHASES[: plan.shots]
    return (3,)


def _by_lot(fight: Fight, tied: list[Fighter], rolls: list[Roll], rerolls: int = MOST_REROLLS) -> list[Fighter]:
    if len(tied) < 2 or not rerolls:
        return tied
    by_face = defaultdict(list)
    for fighter in tied:
        face = fight.roll(100)
        rolls.append(Roll(f"{fighter.name}'s tie-break", face, 100, (face,), outcome="lowest goes first"))
        by_face[face].append(fighter)
    return [fighter for face in sorted(by_face) for fighter in _by_lot(fight, by_face[face], rolls, rerolls - 1)]


def _ranked(fight: Fight, phases: dict[int, Sequence[int]]) -> list[Fighter]:
    """Highest DEX first. Equals draw lots only if they meet in some phase."""
    by_speed = defaultdict(list)
    for fighter in map(fight.fighter, phases):
        by_speed[speed(fight, fighter)].append(fighter)
    ranked: list[Fighter] = []
    rolls: list[Roll] = []
    ties = []
    for dex in sorted(by_speed, reverse=True):
        crowd = Counter(phase for fighter in by_speed[dex] for phase in phases[fighter.id])
        meets = {fighter.id: any(crowd[phase] > 1 for phase in phases[fighter.id]) for fighter in by_speed[dex]}
        drawn = _by_lot(fight, [fighter for fighter in by_speed[dex] if meets[fighter.id]], rolls)
        ranked += drawn + [fighter for fighter in by_speed[dex] if not meets[fighter.id]]
        if drawn:
            ties.append(f"{drawn[0].name} goes before {listed((fighter.name for fighter in drawn[1:]), limit=4)}")
    if ties:
        fight.tell("order", f"On equal DEX, {'; '.join(ties)}.", rolls=rolls)
    return ranked


def _loosen_hold(fight: Fight, fighter: Fighter, plan: Plan) -> None:
    """A hold lasts while the grappler works it or waits. Immobility lasts only while they wait."""
    if fighter.body.holds is None or (plan.act == "wait" and plan.parry is None):
        return
    held = fight.fighter(fighter.body.holds)
    if plan.act != "wrestle":
        let_go(fight, fighter)
        fight.tell("action", f"{fighter.name} lets go of {held.name}.", actor=fighter)
    elif held.body.immobile:
        held.body.immobile = False
        fight.tell("action", f"{fighter.name} shifts grip, and {held.name} can struggle again.", actor=fighter)


def _step(report: Report, plan: Plan) -> None:
    if bar := obstacle(report.fight, report.actor, plan):
        report.say(f"{report.actor.name} {wording.thwarted(report.fight, plan)}: {wording.lowered(bar.why)}")
        # The later shots of this declaration are lost with it, but its parry stays.
        report.actor.body.plan = Plan("wait", parry=plan.parry, guard=plan.guard)
    else:
        PERFORM[plan.act](report, plan)
    report.tell()
    if plan.act == "move":
        marks.follow(report.fight)


def _play_phases(fight: Fight) -> None:
    plans = {fighter.id: fighter.body.plan for fighter in fight.present if fighter.body.plan}
    for fighter_id, plan in plans.items():
        _loosen_hold(fight, fight.fighter(fighter_id), plan)
    phases = {key: steps for key, plan in plans.items() if (steps := phases_of(fight, fight.fighter(key), plan))}
    if not phases and not fight.decided:
        fight.tell("action", "The round passes without a blow.")
    ranked = _ranked(fight, phases)
    for phase in (1, 2, 3, 4):
        heading = f"Phase {phase}:"
        for fighter in ranked:
            if phase in phases[fighter.id] and fighter.body.plan is plans[fighter.id]:
                _step(Report(fight, fighter, heading), plans[fighter.id])
                heading = ""


def _close_round(fight: Fight) -> None:
    bleeding, reports = [], []
    for fighter in fight.present:
        body = fighter.body
        body.plan, body.surprise = None, "none"
        if 0 < body.bleeds_from <= fight.round:
            bleeding.append(fighter.name)
            reports.append(Report(fight, fighter))
            wounds.bleed(reports[-1], fighter)
        if 0 < body.out_until <= fight.round:
            body.out_until = 0
            if conscious(fight, fighter):
                fight.tell("action", f"{fighter.name} comes to.")
    if bleeding:
        verb = "bleeds, losing" if len(bleeding) == 1 else "bleed, each losing"
        fight.tell("bleed", f"{listed(bleeding, limit=8)} {verb} 1 hit point.")
    for report in reports:
        report.tell()


def proceed(fight: Fight) -> None:
    deciding = any(fighter.body.plan is None and can_act(fight, fighter) for fighter in reversed(fight.present))
    if not deciding and any(fighter.body.plan for fighter in fight.present) and not _bleeding_alone(fight):
        _play_phases(fight)
        _close_round(fight)
        _open_round(fight)


def arrive(fight: Fight, fighter: Fighter) -> None:
    body = fighter.body
    if body.slipped is None:
        return
    holder, immobile, body.slipped = fight.fighter(body.slipped[0]), body.slipped[1], None
    is_free = holder.body.holds is None and holder.body.held_by is None
    if holder in fight.foes(fighter) and is_free and conscious(fight, fighter):
        holder.body.holds, body.held_by, body.immobile = fighter.id, holder.id, immobile
        # Whatever they have declared meanwhile would let go.
        fighter.position, holder.body.plan = holder.position, None
        fight.tell("action", f"{fighter.name} is back in {holder.name}'s hold.")


def depart(fight: Fight, leaver: Fighter) -> None:
    """A declaration is not yet an attack, so those aimed at the leaver go back to their owners."""
    if leaver.body.held_by is not None:
        leaver.body.slipped = leaver.body.held_by, leaver.body.immobile
    end_holds(fight, leaver)
    leaver.body.plan = None
    for fighter in fight.state.fighters:
        body = fighter.body
        for item in body.items.values():
            if item.lodged_in == leaver.id:
                item.lodged_in, item.dropped = None, True
        if body.plan and leaver.id in (body.plan.target, body.plan.parry):
            body.plan = None
            if not fighter.auto:
                notice = f"{fighter.name}'s declaration named {leaver.name}, so it is withdrawn."
                fight.tell("notice", private={fighter.id: notice})
