"""Playing an attack out: the dice, the damage and what the maneuver does."""

from collections.abc import Sequence

from world.core.errors import Refused
from world.core.matching import fold, match
from world.core.words import listed, with_article
from world.engine.cards import Outcome
from world.engine.events import Gist, Roll, Term
from world.engine.fight import DECLARED
from world.engine.hiding import offered
from world.engine.orders import Order
from world.rulesets.cinematic import contest, damage, flow, injury, wording
from world.rulesets.cinematic.charts import MISSILES
from world.rulesets.cinematic.damage import Blow
from world.rulesets.cinematic.declaring import declare
from world.rulesets.cinematic.economy import attacks_left
from world.rulesets.cinematic.rolls import FEAT, SUCCESS, lands, roll, stopped_by, success_levels
from world.rulesets.cinematic.state import (
    Attack,
    Brawl,
    Brawler,
    Edge,
    Grip,
    Spent,
    build_of,
    grip_on,
    in_hand,
    let_go,
    melee_weapon,
)
from world.rulesets.cinematic.stats import titled

CHOKE_PENALTY = -2


def _pay(fight: Brawl, attack: Attack, levels: int) -> None:
    """The action, and all else that an attack uses up, hit or miss."""
    body, maneuver = fight.fighter(attack.attacker).body, fight.tables.maneuvers[attack.maneuver]
    body.spent.attacks += 1
    body.last_target = attack.target
    body.fought = fight.fighter(attack.target).body.fought = fight.round
    if body.feint and body.feint.target == attack.target:
        body.feint = None
    if maneuver.weapon in MISSILES:
        body.aim = None
        body.dropped = maneuver.weapon == "thrown"
        if holds := fight.tables.weapons[attack.weapon].holds:
            fired = body.fired.get(attack.weapon, 0) + damage.rounds_fired(attack, levels)
            body.fired[attack.weapon] = min(holds, fired)
    if maneuver.only_attack:
        fight.rules.turns.finish()


def _knock_down(fighter: Brawler) -> str:
    fighter.body.prone = True
    return f"{fighter.name} falls prone."


def _disarm(fight: Brawl, fighter: Brawler) -> str:
    weapon = in_hand(fight, fighter)
    if not weapon:
        return ""
    fighter.body.dropped, fighter.body.aim = True, None
    return f"{fighter.name} drops the {weapon}."


def _maneuver_effect(fight: Brawl, attack: Attack, levels: int) -> str:
    attacker, target = fight.fighter(attack.attacker), fight.fighter(attack.target)
    maneuver, grip = fight.tables.maneuvers[attack.maneuver], grip_on(fight, target)
    if maneuver.ends_grapple or maneuver.effect == "grapple":
        let_go(fight, attacker)
    match maneuver.effect:
        case "knockdown":
            return _knock_down(target)
        case "disarm":
            return _disarm(fight, target)
        case "feint":
            attacker.body.feint = Edge(levels, target.id) if levels else None
            gain = f"{attacker.name}'s next attack on {target.name} is at {levels:+}."
            return gain if levels else "It is too clumsy to give a bonus."
        case "grapple":
            fight.rules.grips.append(grip := Grip(attacker.id, target.id))
        case "choke" | "hold" if grip:
            name, penalty = ("choked", CHOKE_PENALTY) if maneuver.effect == "choke" else ("held", -levels)
            if penalty <= grip.penalty:
                grip.name, grip.penalty = name, penalty
        case _:
            return ""
    return f"{target.name} is {grip.name}, at {grip.penalty} until free."


def _cripple(fight: Brawl, target: Brawler, limb: str) -> str:
    if limb not in target.body.crippled:
        target.body.crippled.append(limb)
    return f"{target.name}'s {limb} is crippled. {_knock_down(target) if limb == 'leg' else _disarm(fight, target)}"


def _called_shot_effect(fight: Brawl, attack: Attack, levels: int) -> None:
    target, shot = fight.fighter(attack.target), fight.tables.called_shots[attack.called]
    if target.body.out or shot.effect not in ("knockout", "stun"):
        return
    if shot.resist:
        terms = [*build_of(fight, target).terms(shot.resist), Term("Success Levels", -levels, "called shots")]
        if injury.passes(fight, target, f"roll against the {attack.called} blow", terms):
            return
    if shot.effect == "knockout":
        injury.knock_out(fight, target)
    else:
        target.body.prone = target.body.stunned = True
        fight.tell("condition", f"{target.name} falls prone, and loses the next turn.", actor=target)


def _joined(sentences: Sequence[str]) -> str:
    return " ".join(sentence.strip() for sentence in sentences if sentence)


def _tell(
    fight: Brawl, attack: Attack, story: str, rolls: Sequence[Roll], hit: str | None, state: str, more: Sequence[str]
) -> None:
    attacker = fight.fighter(attack.attacker)
    gist = Gist(attacker.name, fight.fighter(attack.target).name, hit, state, _joined(more))
    fight.tell("attack", _joined([story, state, *more]), actor=attacker, rolls=rolls, gist=gist)


def _hit(fight: Brawl, attack: Attack, defense: str | None, levels: int, story: str, rolls: list[Roll]) -> Blow | None:
    attacker, target = fight.fighter(attack.attacker), fight.fighter(attack.target)
    bonuses = [FEAT] if attacker.body.feat == "damage" else []
    if defense and (failing := fight.tables.defenses[defense].failing):
        bonuses.append(Term(f"Failed {titled(defense)}", failing, "combat maneuvers"))
    blow = damage.blow_of(fight, attack, levels, bonuses)
    _pay(fight, attack, levels)  # Only now, since a burst is limited by the rounds that were loaded.
    effect = _maneuver_effect(fight, attack, levels)
    if blow is None:
        _tell(
            fight,
            attack,
            story if effect else f"{story} Hit.",
            rolls,
            f"with {with_article(attack.maneuver)}",
            "",
            [effect],
        )
        return None
    if FEAT in bonuses:
        attacker.body.feat = ""
    injury.lose_life(target, blow.amount)
    crippled = _cripple(fight, target, attack.limb) if blow.cripples else ""
    if not fight.quiet:
        state = wording.condition(fight, target) if blow.amount else ""
        story, hit = f"{story} {wording.hit(blow)}", f"for {blow.amount} {blow.kind}"
        _tell(fight, attack, story, [*rolls, *blow.workings], hit, state, [effect, crippled])
    if blow.fatal:
        injury.kill(fight, target, "crumbles to dust" if build_of(fight, target).undead else "is dead")
    elif blow.amount:
        injury.suffer(fight, target)
    if attack.called:
        _called_shot_effect(fight, attack, levels)
    return blow


def _backlash(fight: Brawl, attack: Attack, stopped_with: str | None) -> list[tuple[str, Blow]]:
    """The harm that a miss does to the attacker, each with its cause."""
    attacker, target = fight.fighter(attack.attacker), fight.fighter(attack.target)
    maneuver, harm = fight.tables.maneuvers[attack.maneuver], []
    bare_handed = not (attack.weapon or (maneuver.armed_roll and melee_weapon(fight, attacker)))
    parried = stopped_with and fight.tables.defenses[stopped_with].armed_roll
    if parried and bare_handed and (weapon := melee_weapon(fight, target)):
        base = build_of(fight, target).value(weapon.base)
        harm.append((f"the {in_hand(fight, target)}", damage.parrying_blow(fight, attacker, base, weapon)))
    if maneuver.on_miss == "recoil" and (own := damage.base_of(fight, attack)):
        workings = Roll("Damage", own[0], terms=(Term("Base damage", own[0], "combat maneuvers"),))
        harm.append((f"the missed {attack.maneuver}", Blow(*own, workings=(workings,))))
    return [(cause, blow) for cause, blow in harm if blow.amount]


def _miss(fight: Brawl, attack: Attack, stopped_with: str | None, levels: int, story: str, rolls: list[Roll]) -> None:
    attacker = fight.fighter(attack.attacker)
    _pay(fight, attack, levels)
    sentences, harm = [], _backlash(fight, attack, stopped_with)
    for cause, blow in harm:
        injury.lose_life(attacker, blow.amount)
        sentences.append(f"{attacker.name} takes {blow.amount} {blow.kind} from {cause}.")
        rolls += blow.workings
    if harm:
        sentences.append(wording.condition(fight, attacker))
    if fight.tables.maneuvers[attack.maneuver].on_miss == "prone":
        sentences.append(_knock_down(attacker))
    if not fight.quiet:
        _tell(fight, attack, f"{story} Miss.", rolls, None, "", sentences)
    if harm:
        injury.suffer(fight, attacker)


def resolve(fight: Brawl, attack: Attack, defense: str | None) -> Outcome:
    """The dice fall in this order: any lead-in, the attack, the defense, then the tests that a wound calls for."""
    attacker, target = fight.fighter(attack.attacker), fight.fighter(attack.target)
    fight.rules.attack, fight.rules.braced = None, False
    fight.note_attack(attacker, target)
    rolls, levels = [], 0
    if fight.tables.maneuvers[attack.maneuver].lead_in:
        rolls.append(lead_in := roll(fight, attacker, "lead-in", contest.lead_in_terms(fight, attack)))
        levels = success_levels(lead_in.total)
        if not levels:
            story = f"{wording.deed(fight, attack, lead_in)}: {lead_in.total} on the lead-in, needing {SUCCESS}."
            _miss(fight, attack, None, levels, story, rolls)
            return Outcome(target.id, False, 0, False)

    ties, against = fight.options["ties"], None
    rolls.append(rolled := roll(fight, attacker, titled(attack.maneuver), contest.attack_terms(fight, attack)))
    levels += success_levels(rolled.total)
    needed = stopped_by(rolled.total, ties)
    if (terms := contest.defense_terms(fight, attack, defense)) is not None:
        unasked = "resistance" if fight.tables.maneuvers[attack.maneuver].resist else "free Dodge"
        rolls.append(against := roll(fight, target, titled(defense) if defense else unasked, terms, needed))
    story = "" if fight.quiet else wording.clash(fight, attack, rolled, against, contest.helplessness(fight, attack))
    target.body.spent.defenses += defense is not None

    if not lands(rolled.total, against.total if against else None, ties, int(fight.options["minimum"])):
        _miss(fight, attack, defense if against and against.total >= needed else None, levels, story, rolls)
        return Outcome(target.id, False, 0, False)
    blow = _hit(fight, attack, defense, levels, story, rolls)
    return Outcome(target.id, True, blow.amount if blow else 0, target.body.out)


def launch(fight: Brawl, fighter: Brawler, attack: Attack) -> None:
    flow.open_fight(fight, fighter)
    if not contest.open_defenses(fight, attack):
        resolve(fight, attack, None)
        return
    fight.rules.attack, fight.rules.braced = attack, False
    fight.rules.declared += 1
    if not fight.quiet:
        fight.tell(DECLARED, f"{wording.deed(fight, attack)}.", actor=fighter)


def attack(fight: Brawl, fighter: Brawler, order: Order) -> None:
    launch(fight, fighter, declare(fight, fighter, order))


def ambush(fight: Brawl, fighter: Brawler, order: Order) -> None:
    launch(fight, fighter, declare(fight, fighter, order, behind=True))


def open_attack(fight: Brawl) -> Attack:
    if fight.rules.attack is None:
        raise Refused("No attack is waiting for an answer. Type +combat to see whose move it is.")
    return fight.rules.attack


def _chosen_defense(fight: Brawl, order: Order) -> str | None:
    attack, typed = open_attack(fight), order.args
    if order.verb != "defend":
        order.expect_nothing()
        typed = order.verb
    defenses = fight.tables.defenses
    name = typed if typed in offered(defenses) else match(fold(typed) or "best", [*defenses, "none", "best"], "defense")
    if name in ("none", "best"):
        return contest.best_defense(fight, attack) if name == "best" else None
    if why_not := contest.why_not(fight, attack, name):
        others = [wording.defense_command(other) for other in (*contest.open_defenses(fight, attack), "none")]
        raise Refused(f"{why_not} Type {listed(others, 'or')}.")
    return name


def defend(fight: Brawl, fighter: Brawler, order: Order) -> None:
    resolve(fight, open_attack(fight), _chosen_defense(fight, order))


def cancel(fight: Brawl, fighter: Brawler, order: Order) -> None:
    order.expect_nothing()
    attack = fight.rules.attack
    if attack is None or attack.attacker != fighter.id:
        raise Refused(f"{fighter.name} has no attack waiting for its dice. After the dice, type +combat/undo.")
    target = fight.fighter(attack.target).name
    if fight.rules.braced:
        raise Refused(f"{target} has already paid to meet this attack, so it stands. Wait, or ask for +combat/undo.")
    fight.rules.attack = None
    fight.tell("cancel", f"{fighter.name} withdraws the attack on {target}.", actor=fighter)


def depart(fight: Brawl, leaver: Brawler) -> None:
    attack = fight.rules.attack
    if attack and (attack.target == leaver.id or (attack.attacker == leaver.id and fight.rules.braced)):
        resolve(fight, attack, contest.best_defense(fight, attack))
    leaver.body.slipped = grip_on(fight, leaver)


def review_open_attack(fight: Brawl) -> None:
    """A ruling may have felled either party, or taken the target's defenses away."""
    attack = open_attack(fight)
    attacker, target = fight.fighter(attack.attacker), fight.fighter(attack.target)
    if attacker.body.out or target.body.out or attacker.presence != "in":
        fight.rules.attack = None
        fight.tell("cancel", f"{attacker.name}'s attack on {target.name} comes to nothing.", actor=attacker)
    elif not contest.open_defenses(fight, attack):
        resolve(fight, attack, None)


def rehearse(fight: Brawl, fighter: Brawler, order: Order) -> Outcome:
    waiting = fight.rules.attack
    if waiting and waiting.target == fighter.id and order.verb not in ("attack", "ambush"):
        return resolve(fight, waiting, _chosen_defense(fight, order))
    flow.require_awake(fighter)
    if fighter.id in fight.rules.turns.gone or not attacks_left(fight, fighter):
        # Their next attack comes in the next round, when everyone is fresh.
        for other in fight.present:
            other.body.spent = Spent()
    attack = declare(fight, fighter, order, behind=order.verb == "ambush")
    return resolve(fight, attack, contest.best_defense(fight, attack))
