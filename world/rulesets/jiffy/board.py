"""The board, the timeline and the list of actions, each holding only what its viewer can see."""

from world.core.page import Block, Table, Text
from world.core.words import listed
from world.engine.cards import Card, Mark, Scene
from world.engine.events import Viewer
from world.rulesets.jiffy import anatomy, deeds, wording
from world.rulesets.jiffy.sheet import weapon_table
from world.rulesets.jiffy.state import Action, Bout, Person, at_hand, evident_action, race_of, skill_terms
from world.rulesets.jiffy.tables import BIND_TIME, DISARM_PENALTY, DRAW_TIME, GUARD_TIME, STAND_TIME


def _known_action(fight: Bout, fighter: Person, viewer: Viewer) -> Action | None:
    return fighter.body.action if viewer.knows(fighter.id) else evident_action(fight, fighter)


def card(fight: Bout, fighter: Person) -> Card:
    body, race = fighter.body, race_of(fight, fighter)
    conditions = [f"{at.name} useless" for at in race.locations if at.limb and anatomy.left(body.vitals, at) <= 0]
    if body.prone:
        conditions.insert(0, "prone")
    if body.ambushed and not body.acted:
        conditions.append("ambushed")
    cells = {"Weapon": body.weapon, "Armor": body.armor}
    return Card(body.start, cells, () if body.down else tuple(conditions))


def _marks(fight: Bout, viewer: Viewer) -> list[Mark]:
    now, marks = fight.rules.now, []
    blocked = {blow.id for blow in fight.rules.blows if blow.parry == "passed"}
    for fighter in fight.present:
        body, action = fighter.body, _known_action(fight, fighter, viewer)
        if action:
            text = wording.doing(fight, fighter, action, secrets=viewer.knows(fighter.id))
            parried = ", parried" if action.kind == "strike" and action.blow in blocked else ""
            marks.append(Mark(action.start, action.end, fighter.name, text + parried))
        elif not body.down and body.free > now:
            marks.append(Mark(now, body.free, fighter.name, "starts" if body.free == body.start else "recovers"))
    for blow in fight.rules.blows:
        if (weapon := fight.tables.weapons[blow.weapon]).flight:
            aim = wording.aimed(blow.aim) if viewer.knows(blow.attacker) else ""
            parried = ", parried" if blow.id in blocked else ""
            text = f"{weapon.blow} flying at {fight.fighter(blow.target).name}{aim}{parried}"
            marks.append(Mark(blow.begins, blow.lands, wording.name_in_play(fight, blow.attacker), text))
    return sorted(marks, key=lambda mark: mark.end)


def scene(fight: Bout, viewer: Viewer) -> Scene:
    now = fight.rules.now
    return Scene(f"jiffy {now}" if now else "", (), now, tuple(_marks(fight, viewer)))


def actions(fight: Bout, fighter: Person) -> list[Block]:
    body, race = fighter.body, race_of(fight, fighter)
    if body.down:
        return [Text(f"{fighter.name} is {body.down} and cannot act.")]
    blocks: list[Block] = [weapon_table(fight.tables, fight.sheet(fighter), at_hand(fight, fighter))]
    if modifiers := skill_terms(fight, fighter, "")[1:]:
        blocks.append(Text(f"On every check: {listed(f'{term.name} {term.value:+}' for term in modifiers)}."))
    if wounded := anatomy.worst_first(race, body.vitals):
        blocks.append(Text(f"Wounds: {listed(anatomy.figures(body.vitals, at) for at in wounded)}."))
    orders = [
        ("attack <target>[=<weapon>]", "attack time", "Add /head to aim, /times 5 to repeat"),
        ("disarm <target>", "attack time", f"An attack at {DISARM_PENALTY} that drops a weapon"),
        ("parry [<attacker>]", "parry time", "Stop an attack that you see coming"),
        ("riposte", "follow-on", "Strike back straight after a parry"),
        ("guard", wording.jiffies(GUARD_TIME), "Stand ready. An attack ends it early"),
        ("wait <jiffies>", "that long", "You can still parry"),
        ("move <name or position>", "1 jiffy", f"For each {deeds.pace(fighter)} m"),
        ("wield <weapon>", wording.jiffies(DRAW_TIME), "Draw it, or pick it up"),
        *([("stand", wording.jiffies(STAND_TIME), "Get up")] if body.prone else []),
        ("bind [<name>]", wording.jiffies(BIND_TIME), "Tend a wound"),
        ("act <seconds>=<deed>", "2 jiffies", "For each second, of anything else"),
    ]
    hint = "To be asked less often, type +defense parry riposte repeat."
    return [*blocks, Table(("Type", "Takes", ""), orders, says=("Type {}", ", which takes {}", ". {}")), Text(hint)]
