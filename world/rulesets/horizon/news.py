"""News pages, with their charts made from the tables."""

from collections.abc import Mapping
from functools import partial

from world.core.page import Heading, Page, Table
from world.core.words import listed
from world.engine.events import total
from world.engine.hiding import example
from world.engine.sheet_rules import STAFF_LIMIT
from world.kit import charts
from world.kit.charts import Part, chart
from world.kit.skills import called
from world.rulesets.horizon import building, gear, harm, rulings, wounds
from world.rulesets.horizon.attacks import FULL_ESCALATION_CR, HALF_ESCALATION_CR, TRIGGER_CR
from world.rulesets.horizon.gear import Means, Source
from world.rulesets.horizon.state import COVER, TURN
from world.rulesets.horizon.tables import DAMAGE_TYPES, MOST_ESCALATION, MOST_ROUNDS, Power, Tables, Weapon
from world.rulesets.horizon.verbs import VERBS

COMBAT = """\
Everyone rolls d20 + Finesse once for initiative, and takes a turn each round in that order. A late joiner acts from \
the next round.

A turn is one Move and one Act, in any order. Type attack <target> to strike, move <name> to close in, and done to \
finish. +combat/actions lists all you can do. You also have one reaction, which returns as your turn starts. \
Type +help ready to hold an Act or a move for it.

There is no roll to defend: attacks go against your Defense. +defense best takes every opportunity attack without \
asking, +defense none takes none, and +defense autodone on ends your turn after your Act."""
ATTACKS = """\
An attack is d20 + stat + proficiency + any attack bonus and escalation, and hits if it meets the target's Defense. \
Melee uses Might, Finesse weapons and ranged weapons use Finesse, and inscriptions use your casting stat.

A natural 20 always hits and rolls twice the damage dice. A natural 1 misses, unless you have mastery of the weapon's \
group, when it is totaled like any other roll.

Advantage rolls two d20 and keeps the higher; disadvantage keeps the lower. Neither stacks, and any of one cancels all \
of the other. To strike someone who has fallen, add /finish."""
DAMAGE = f"""\
Damage is the dice plus the stat that made the attack. Its type is {listed(DAMAGE_TYPES, "or")}.

Resistance halves it, rounding down, vulnerability doubles it, and the two together cancel. Immunity stops it all. \
Staff deal it with +damage Ann=12/fire; with no type, nothing changes the amount."""
CHECKS = """\
A check is d20 + stat, plus proficiency for a skill that you have. A save is d20 + stat, against 8 + the caster's \
proficiency and casting stat; making it halves the damage and avoids the condition.

In a fight, check insight=12 and save finesse=13 roll with your wounds and conditions counted, and cost nothing. With \
no figure they are against 10. +roll might works anywhere, from the bare sheet."""
WOUNDS = """\
At 0 HP you are bloodied. You fight on, and what was left of that blow is lost, but each later one is a wound. Your \
wound points come off every attack, check and save. An ordinary NPC is simply defeated at 0 HP."""
DEATH_SAVES = f"""\
The dying roll a d20 as each of their turns starts: {wounds.DEATH_SAVE} or more passes. Three passes make you stable \
until you are hurt again, and three failures kill. A 1 is two failures. A 20 wakes you, prone, with 1 HP and one \
serious wound."""
HEALING = f"""\
Healing restores HP. It also ends dying at once, leaving {wounds.DYING - 1} wound points; healing someone who is only \
unconscious wakes them with one serious wound. Type use <item>, trace Bob=<inscription>, or treat Bob for whichever \
you have.

Between fights, healing spends nothing. It works on the unconscious until they wake, and once on anyone awake.

Each day of rest restores all HP and removes 1 wound point. Nobody rolls death saves outside a fight. Items and uses \
are back in full for each new fight."""
MOVEMENT = """\
Everyone stands on one line, measured in feet, and starts at 0. Type move Bob to close in, move Bob/away to back off, \
or move 25 or move -10 for a position. Most have a speed of 30 ft and a reach of 5 ft. Standing up costs half your \
speed.

Difficult terrain costs double, as does crossing the 5 ft around an enemy, where no move may end. Allies are no \
obstacle.

Leaving the reach of an enemy who can see you lets them spend their reaction on one melee attack before you go, unless \
you typed disengage first. Being placed by the referee draws none."""
TERRAIN = """\
The referee lays difficult terrain with +combat/set Ann/terrain=10 to 25, or terrain=all, and clears it with \
terrain=none. It is there for everyone, whoever is named, and shows on the board. Each foot of it costs two."""
FALLING = f"""\
A fall deals 1d6 bludgeoning for each whole {harm.FALL_STEP} ft, up to {harm.MOST_FALL_DICE}d6. The referee types \
+combat/set Ann/fall=30. Outside a fight, staff type +roll 3d6 and then +damage Ann=11/bludgeoning."""
COVER_TEXT = """\
The referee gives cover with +combat/set Ann/cover=half, three-quarters, total or none. It counts against every attack \
and lasts until you move. Attacking from total cover leaves you with three-quarters.

In any cover, hide is a Stealth check against 10 + the best Insight among your enemies."""
CONDITIONS = f"""\
The referee types +combat/set Ann/poisoned=on, =off, or =2 for that many rounds (up to {MOST_ROUNDS}). Fear and \
grapples can name their source: +combat/set Ann/frightened=Bob, or =Bob 2. Conditions end with the fight."""
ESCALATION = f"""\
Escalation is 0 in round 1 and rises by 1 each round, up to +{MOST_ESCALATION}. Player characters add it to every \
attack roll, never to damage. Creatures go by their CR."""
CHARACTERS = f"""\
Might, Finesse, Cunning and Insight are {building.ARRAY_WORDS}, in any order. You also choose {building.MASTERIES} \
weapon group to master, {building.SKILLS} skills, {building.ITEMS} items, and as many inscriptions as 1 + your casting \
stat. HP is 10 + Might, and 6 more for each later level. Proficiency is +2, rising at levels 5 and 9.

+sheet/set might=0, cunning=3, casting=cunning, mastery={{mastery}}
+sheet/set skills={{skills}}, inscriptions={{inscription}}, {{item}}=2

Only staff set {listed(building.STAFF_FIELDS)}."""
RULINGS = (
    ("poisoned=on, off or 2", "any condition, for good or for rounds"),
    ("frightened=Bob 2", "with its source; grappled takes one too"),
    ("condition=none", "clears every condition"),
    ("cover=half", "or three-quarters, total, none"),
    ("terrain=10 to 25", "difficult ground for everyone; or all, none"),
    ("fall=30", "falling damage for that many feet"),
    ("hp=4, wp=2, stable=on", "hit points, wound points, an end to death saves"),
    ("init=12", "initiative"),
    ("reaction=on", "gives the reaction back"),
    ("refill=<item>", "gives back the uses of an item, inscription or ability"),
    ("resist=fire+cold", f"for this fight; so too {listed(rulings.SHEET_FIELDS[1:])}"),
)


def _weapon_cells(weapon: Weapon) -> tuple[str, ...]:
    traits = (weapon.range and "ranged", weapon.finesse and "Finesse", weapon.two_handed and "two hands")
    effect, bonus = gear.effect_words(Means("", "weapon", weapon)), weapon.bonus and f"{weapon.bonus:+} to hit"
    return effect, f"{weapon.distance} ft", weapon.group, charts.notes(*traits, bonus)


def _weapons(weapons: Mapping[str, Weapon]) -> Table:
    return chart(("Weapon", "Damage", "Reach", "Group", "Notes"), weapons, _weapon_cells)


def _powers(source: Source, powers: Mapping[str, Power]) -> Table:
    rows = []
    for name, power in powers.items():
        effect = gear.effect_words(Means(name, source, power))
        effect += " + casting stat" if power.adds_stat else ""
        effect += f"; fires at escalation {power.escalation}" if power.escalation else ""
        rows.append((name, power.kind, f"{power.distance} ft", str(power.uses or ""), effect))
    return Table((source.title(), "Kind", "Reach", "Uses", "Effect"), rows)


def _armor(tables: Tables) -> list[Part]:
    rows = [("none", f"{gear.UNARMORED} + Finesse")]
    for name, armor in tables.armor.items():
        most = f" (at most {armor.most_finesse})" if armor.most_finesse < STAFF_LIMIT else ""
        body = f"{armor.defense} + Finesse{most}" if armor.most_finesse else str(armor.defense)
        rows.append((name, f"{armor.defense:+}, with a one-handed weapon" if armor.shield else body))
    advice = f"Type +wear <armor>, +wear {gear.NO_SHIELD} or +wear none. In a fight only a shield can change."
    return [Table(("Armor", "Defense"), rows), advice]


def _characters(tables: Tables) -> str:
    return CHARACTERS.format(
        mastery=tables.weapons[example(tables.weapons, "dagger")].group,
        skills="+".join(called(tables.skills, key).lower() for key in list(tables.skills)[-building.SKILLS :]),
        inscription=example(tables.inscriptions, "frost"),
        item=example(tables.items, "potion"),
    )


def _wounds() -> list[Part]:
    ends = [f"to {grade.least_damage - 1}" for grade in wounds.SEVERITIES[1:]] + ["or more"]
    grades = [
        (grade.name, f"{grade.least_damage} {end}", str(grade.points), grade.effects)
        for grade, end in zip(wounds.SEVERITIES, ends, strict=True)
    ]
    states = [
        (f"1 to {wounds.UNCONSCIOUS - 1}", "wounded"),
        (f"{wounds.UNCONSCIOUS} to {wounds.DYING - 1}", "unconscious"),
        (f"{wounds.DYING} to {wounds.DEAD - 1}", "dying"),
        (str(wounds.DEAD), "dead"),
    ]
    chart = Table(("Wound", "Damage", "Points", "Also"), grades)
    return [WOUNDS, chart, Table(("Wound points", "State"), states), DEATH_SAVES]


def _templates(tables: Tables) -> Table:
    rows = [
        (
            name,
            "player" if sheet.cr is None else f"{sheet.cr:g}",
            str(sheet.max_hp),
            str(total(gear.base_defense(tables, sheet))),
            ", ".join(means.name for means in (gear.weapons(tables, sheet)[0], *gear.powers(tables, sheet))),
        )
        for name, sheet in tables.templates.items()
    ]
    return Table(("Template", "CR", "HP", "Defense", "Fights with"), rows)


def pages(tables: Tables) -> dict[str, Page]:
    by_rating = [
        (f"below {HALF_ESCALATION_CR}", "none"),
        (f"{HALF_ESCALATION_CR} to {FULL_ESCALATION_CR - 1}", "half, rounded down"),
        (f"{FULL_ESCALATION_CR} to {TRIGGER_CR - 1}", "all"),
        (f"{TRIGGER_CR} and up", "all, and each ability with a threshold fires once"),
    ]
    covers = [(grade, f"{bonus:+}" if bonus else "cannot be targeted") for grade, bonus in COVER.items()]
    skills = chart(
        ("Skill", "Stat"), tables.skills, lambda s: [s.stat.title()], partial(called, tables.skills, usual=str)
    )
    commands = [(verb.name, verb.help) for verb in VERBS if TURN in verb.answers and verb.name != "hold"]
    topics: dict[str, list[Part]] = {
        "combat": [COMBAT],
        "actions": [Table(("Command", "What it does"), commands)],
        "attacks": [ATTACKS],
        "damage": [DAMAGE],
        "checks": [CHECKS, skills],
        "weapons": [_weapons(tables.weapons), "Type +wield <weapon>. In a fight, that takes your Act."],
        "armor": _armor(tables),
        "inscriptions": [_powers("inscription", tables.inscriptions), "Type trace Bob=<inscription>."],
        "items": [_powers("item", tables.items), "Type use <item>, or use Bob=<item>. Each is spent by using it."],
        "wounds": _wounds(),
        "healing": [HEALING],
        "conditions": [chart(("Condition", "Effect"), tables.conditions, lambda each: [each.text]), CONDITIONS],
        "movement": [MOVEMENT, TERRAIN],
        "terrain": [TERRAIN],
        "falling": [FALLING],
        "cover": [Table(("Cover", "Defense"), covers), COVER_TEXT],
        "escalation": [ESCALATION, Table(("CR", "Adds"), by_rating)],
        "characters": [_characters(tables)],
        "templates": [
            _templates(tables),
            Heading("Creatures' weapons and abilities"),
            _weapons(tables.natural_weapons),
            _powers("ability", tables.abilities),
        ],
        "rulings": [Table(("+combat/set Ann/...", "Sets"), RULINGS)],
    }
    topics["combat"].append(f"See also news {listed(list(topics)[1:])}.")
    return charts.pages(topics)
