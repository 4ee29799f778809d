"""Carrying out declared actions."""

from collections.abc import Sequence

from msgspec.structs import replace

from world.core.words import listed
from world.engine import deeds, marks
from world.rulesets.immortals import values
from world.rulesets.immortals.plans import stride_toward
from world.rulesets.immortals.sheet import SHEETS
from world.rulesets.immortals.state import Action, Battle, Beat, Blow, Immortal
from world.rulesets.immortals.tables import LONGEST_CHARGE, REACH, SHORTEST_CHARGE
from world.rulesets.immortals.wording import item_words, wielding_words


def wield(fight: Battle, fighter: Immortal, item: str) -> None:
    fighter.sheet = fight.keep_sheet(SHEETS.equip(fight.tables, fight.sheet(fighter), "wield", item)[0])
    fight.tell("gear", wielding_words(fight, fighter, item), actor=fighter)


def maneuver(fight: Battle, beats: Sequence[Beat]) -> None:
    """Moves and changes of weapon with no blow between them. Each fighter's moves are told as one."""
    starts: dict[int, int] = {}
    for beat in beats:
        fighter, action = fight.fighter(beat.fighter), beat.action
        if action.kind == "wield":
            wield(fight, fighter, action.item)
            continue
        if action.deed and values.can_act(fight, fighter):
            fight.rules.blood |= any(fate.damage for fate in deeds.perform(fight, fighter, action.deed))
        if action.deed or fighter.held:
            continue
        starts.setdefault(fighter.id, fighter.position)
        if action.target is None:
            fighter.position = stride_toward(fighter.position, action.to)
        else:
            fighter.position = stride_toward(fighter.position, fight.fighter(action.target).position, 1)
    for fighter_id, start in starts.items():
        fighter = fight.fighter(fighter_id)
        if length := abs(fighter.position - start):
            fight.tell("move", f"{fighter.name} moves {length} m, to {fighter.position}.", actor=fighter)
    marks.follow(fight)


def launch(fight: Battle, fighter: Immortal, action: Action, target: Immortal) -> list[Blow]:
    """Use the value, then spend. The blow on the one aimed at comes first."""
    body, weapon = fighter.body, fight.tables.weapons[action.item]
    attack, force = values.attack_terms(fight, fighter, action), values.force_terms(fight, fighter, action)
    _pay(fight, fighter, action)
    body.striking = fight.tables.skill_of(action.item)
    victims = [target]
    if weapon.radius:
        victims += [
            other
            for other in fight.present
            if other is not target and other is not fighter
            if fight.distance(other, target) <= weapon.radius and values.is_conscious(fight, other)
        ]
    fight.note_attack(fighter, *victims)
    center = target.position if weapon.radius else None
    first = fight.rules.last_blow + 1
    fight.rules.last_blow += len(victims)
    return [
        Blow(number, fighter.id, victim.id, action.item, action.pace, attack, force, center, victim is not target)
        for number, victim in enumerate(victims, first)
    ]


def _pay(fight: Battle, fighter: Immortal, action: Action) -> None:
    body = fighter.body
    values.spend(fighter, fight.tables.skill_of(action.item), 1)
    body.drained += min(action.power, values.power(fight, fighter))
    if fight.tables.paces[action.pace].precast:
        body.released[action.item] = body.released.get(action.item, 0) + 1


def _lapse(fight: Battle, fighter: Immortal, action: Action, target: Immortal) -> str:
    """Why a declared blow can no longer be struck."""
    skill = fight.tables.skill_of(action.item)
    reach = LONGEST_CHARGE if action.kind == "charge" else fight.tables.weapons[action.item].reach
    if action.kind == "finish" and values.can_act(fight, target):
        return f"{target.name} is no longer helpless"
    if target.body.dead or not (action.kind == "finish" or values.is_conscious(fight, target)):
        return f"{target.name} is already {values.health(fight, target).words}"
    if not values.pool(fight, fighter, skill):
        return f"the {fight.tables.called(skill)} pool is empty"
    if fight.tables.paces[action.pace].precast and not values.magazine(fight, fighter, action.item):
        return "the magazine is empty"
    return f"{target.name} is out of reach" if fight.distance(fighter, target) > reach else ""


def _finish(fight: Battle, fighter: Immortal, action: Action, target: Immortal) -> None:
    _pay(fight, fighter, action)
    target.body.dead, target.body.wounds = True, fight.sheet(target).health
    fight.rules.blood = True
    natural = fight.tables.weapons[action.item].kind == "natural"
    means = "" if natural else f" with {item_words(fight, fighter, action.item)}"
    fight.tell(
        "down", f"{fighter.name} deals {target.name} a finishing blow{means}. {target.name} is dead.", actor=target
    )


def _frighten(fight: Battle, charger: Immortal) -> list[str]:
    fear = values.posture(fight, charger).fear
    shaken = [
        foe
        for foe in fight.foes(charger)
        if fear and fight.distance(foe, charger) <= REACH and values.initiations(fight, foe) <= fear
    ]
    for foe in shaken:
        foe.body.afraid = True
    return [foe.name for foe in shaken]


def _rush(fight: Battle, charges: dict[int, Immortal]) -> None:
    """Each charger reaches where the target stood. Two who charge each other meet halfway."""
    ends = {}
    for charger_id, target in charges.items():
        charger = fight.fighter(charger_id)
        ends[charger_id] = (
            (charger.position + target.position) // 2 if charges.get(target.id) is charger else target.position
        )
    for charger_id, end in ends.items():
        fight.fighter(charger_id).position = end
    for charger_id, target in charges.items():
        charger = fight.fighter(charger_id)
        shaken = _frighten(fight, charger)
        fear = f" Fear grips {listed(shaken, limit=8)}." if shaken else ""
        fight.tell("move", f"{charger.name} charges {target.name}, to {charger.position}.{fear}", actor=charger)


def strike(fight: Battle, beats: Sequence[Beat]) -> None:
    """Blows of one moment. All are in the air before any lands, so that falling stops none of them."""
    charges: dict[int, Immortal] = {}
    for beat in beats:
        fighter, action = fight.fighter(beat.fighter), beat.action
        assert action.target is not None
        target = fight.fighter(action.target)
        if action.kind == "charge" and (fighter.held or fight.distance(fighter, target) < SHORTEST_CHARGE):
            action = replace(action, kind="attack")
        if reason := _lapse(fight, fighter, action, target):
            notice = {fighter.id: f"{fighter.name}'s {beat.action.kind} lapses: {reason}."}
            if not fight.events or fight.events[-1].private != notice:
                fight.tell("notice", private=notice)
        elif action.kind == "finish":
            _finish(fight, fighter, action, target)
        else:
            fight.rules.blows += launch(fight, fighter, action, target)
            if action.kind == "charge":
                charges[fighter.id] = target
    _rush(fight, charges)
    marks.follow(fight)
    if len({blow.attacker for blow in fight.rules.blows}) > 1:
        names = dict.fromkeys(fight.fighter(blow.attacker).name for blow in fight.rules.blows)
        fight.tell("moment", f"{listed(names, limit=8)} strike at the same moment.")
