"""The rules as news pages, with charts made from the tables."""

from functools import partial
from operator import attrgetter

from world.core.page import Heading, Page, Table
from world.core.words import capitalized
from world.engine.hiding import example
from world.kit import charts
from world.kit.charts import Part, chart
from world.kit.skills import called
from world.rulesets.jiffy import tables as rules
from world.rulesets.jiffy.tables import Race, Tables, Weapon
from world.rulesets.jiffy.verbs import STANDING_ORDERS


def _combat() -> list[Part]:
    return [
        f"There are no turns. A clock counts jiffies of half a second, {rules.ROUND} to a round, and each action takes"
        " some of them. You are asked for an order whenever you are free, and the clock waits for you.",
        "Type attack <target>. The blow lands when your weapon's speed has gone by, and hits if d100 comes up at or"
        " under your skill. When you see an attack coming and are free, type parry. Type done to stand guard.",
        "More: news timing, parrying, aiming, wounds, range, orders, skills, weapons, armor, healing and templates.",
    ]


def _timing() -> list[Part]:
    times = [
        ("attack", "the weapon's speed"),
        ("parry", "a third of the weapon's speed, rounded down, at least 1"),
        ("guard", f"until an attack on you is evident, at most {rules.GUARD_TIME}"),
        ("wait N", "N"),
        ("move", f"1 for each {rules.PACE} meters; prone, 1 for each {rules.CRAWL}"),
        ("wield", str(rules.DRAW_TIME)),
        ("stand", str(rules.STAND_TIME)),
        ("bind", str(rules.BIND_TIME)),
        ("act", f"{rules.JIFFIES_A_SECOND} for each second"),
    ]
    return [
        f"You first act at jiffy d{rules.START_DIE}, {rules.AMBUSH} later if ambushed. A late joiner counts from"
        " the present. After that, each action starts where your last one ended.",
        "Orders are secret until everyone who is free in that jiffy has given one. Melee attacks, moving and"
        " drawing then become evident, and others can react from the next jiffy. A missile is evident once it is"
        " launched, and an aim only when the blow lands.",
        "Within a jiffy, parries finish first. Then every attack is judged, then damage is done, then new orders"
        " are taken. Two fighters can fell each other.",
        Table(("Action", "Jiffies"), times),
    ]


def _parrying() -> list[Part]:
    return [
        "You can parry when you are free, waiting or on guard. The parry starts no sooner than the jiffy after the"
        " attack does and must finish by the time it lands, so an attack of speed 1 cannot be parried. Each attack can"
        " be parried once.",
        "Roll your skill with the parrying weapon when the parry finishes. A success stops the attack whatever its"
        f" roll, and the attacker stays busy until it would have landed. Bare hands against a weapon are at"
        f" {rules.BARE_PARRY}, and any parry of a missile is at {rules.MISSILE_PARRY}.",
        "An attack with the same weapon straight after a parry, passed or failed, is a follow-on: it takes the"
        " weapon's speed less the parry's time, at least 1. Damage cancels a follow-on.",
    ]


def _race(name: str, race: Race) -> list[Part]:
    rows, first = [], 1
    for at in race.locations:
        at_zero = "out cold" if at.vital else {"arm": "drops its weapon", "leg": "prone", "": ""}[at.limb]
        rows.append((at.name, f"{first}-{at.upto}", str(at.points), f"{at.aim:+}", at_zero))
        first = at.upto + 1
    size = f" (attacks on one are at {race.size:+})" if race.size else ""
    return [Heading(capitalized(name) + size), Table(("Location", "d100", "Points", "Aim", "At 0"), rows)]


def _aiming(tables: Tables) -> list[Part]:
    return [
        "Type attack <target>/head to choose the hit location. Its penalty comes off your skill, on top of any other."
        f" Type disarm <target> for a melee attack at {rules.DISARM_PENALTY} that knocks a weapon down in place of"
        " doing damage.",
        "A melee attack on someone helpless hits with no roll. If it is aimed at the head or chest and gets through"
        " the armor, it kills.",
        *(block for name, race in tables.races.items() for block in _race(name, race)),
    ]


def _wounds() -> list[Part]:
    return [
        "A hit rolls its location unless it was aimed. The weapon's dice, less armor and never under 0, come off that"
        " location's points; news aiming has the chart.",
        f"Damage costs you half its figure in jiffies, rounded up, at most {rules.LONGEST_STAGGER}. What you were"
        " doing finishes that much later, except that a follow-on, a guard or a wait is lost.",
        f"Each location at half its points or less puts {rules.WOUND_PENALTY} on your checks, at worst"
        f" {rules.WORST_WOUND_PENALTY}. A vital location at 0 knocks you out, and at minus its points kills. An arm at"
        " 0 drops what it holds. A leg at 0 leaves you prone, where you crawl and cannot kick. With no arm to fight"
        " with and no way to stand, you are helpless.",
    ]


def _weapons(tables: Tables) -> list[Part]:
    def cells(weapon: Weapon) -> tuple[object, ...]:
        skill = called(tables.skills, weapon.skill, str)
        return skill, weapon.damage, weapon.speed, *weapon.parry_cells, "" if weapon.limb else weapon.hands

    return [
        chart(("Weapon", "Skill", "Damage", "Speed", "Parry", "Follow-on", "Hands"), tables.weapons, cells),
        "Times are in jiffies. A weapon with no parry time cannot parry. See news range for missiles.",
    ]


def _range(tables: Tables) -> list[Part]:
    rows = [(name, str(weapon.flight), str(weapon.step)) for name, weapon in tables.weapons.items() if weapon.flight]
    return [
        f"Melee reaches {rules.REACH} meters, and a blow falls short if its target is farther off when it lands.",
        "A missile leaves when the attack finishes, and flies for the distance divided by its flight, rounded"
        f" down. Each full range step is {rules.RANGE_PENALTY}. A parry must start after the launch, so only a"
        " long flight leaves time for one.",
        Table(("Weapon", "Meters a jiffy", "Meters a range step"), rows),
    ]


def _skills(tables: Tables) -> list[Part]:
    budget, name = tables.budget, partial(called, tables.skills, usual=str)
    return [
        "A check passes if d100 is at or under the skill with its modifiers. 100 always fails.",
        f"An untrained skill is {rules.UNTRAINED}. A player has {budget.points} points, each raising one skill by"
        f" 1, up to {budget.highest}. Type +sheet/set {name(example(tables.skills, 'dagger')).lower()}=50.",
        chart(("Skill", "Used for"), tables.skills, lambda skill: [skill.text], name),
    ]


def _orders() -> list[Part]:
    return [
        "Standing orders answer for you. +defense parry riposte parries when able and then strikes back.",
        Table(("Order", "Choices", ""), [(order.name, order.accepts, order.help) for order in STANDING_ORDERS]),
        "To repeat just one attack, type attack <target>/times 5. +combat/cancel stops it.",
    ]


def pages(tables: Tables) -> dict[str, Page]:
    armor = chart(("Armor", "Stops"), tables.armor, lambda each: [each.stops])
    topics: dict[str, list[Part]] = {
        "combat": _combat(),
        "timing": _timing(),
        "parrying": _parrying(),
        "aiming": _aiming(tables),
        "wounds": _wounds(),
        "range": _range(tables),
        "orders": _orders(),
        "skills": _skills(tables),
        "weapons": _weapons(tables),
        "armor": [armor, "Armor covers every location, and comes off each hit."],
        "healing": [
            "Each location heals 1 point a day. The dead do not heal.",
            f"Type bind <name> for a First Aid check that restores d{rules.BIND_DIE} to one location. In a fight it"
            f" takes {rules.BIND_TIME} jiffies. Once it has worked, it works there no more until the next hit.",
        ],
        "templates": [
            chart(("Template", "Weapon", "Armor", "Notes"), tables.templates, attrgetter("weapon", "armor", "text"))
        ],
    }
    return charts.pages(topics)
