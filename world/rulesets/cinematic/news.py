"""The rules as players look them up, worded for the tables and options in force."""

from collections.abc import Mapping

from world.core.page import Heading, Page, Table
from world.core.words import listed
from world.engine.hiding import example
from world.engine.orders import SHARED_OPTIONS
from world.kit.charts import Part, pages
from world.rulesets.cinematic import news_charts as charts
from world.rulesets.cinematic.charts import Tables
from world.rulesets.cinematic.options import OPTIONS, PRESETS
from world.rulesets.cinematic.stats import ATTRIBUTES, titled

_BY_OPTION = {
    "initiative": {"once": "rolled when you join", "each_round": "rolled when you join and again each round"},
    "ties": {"attacker": "a tie hits", "defender": "a tie misses"},
    "penalty": {
        "extras": "The free attack and the free defense are at 0. The round's first extra is at -2, the next at -4, "
        "and so on.",
        "per_kind": "Your second attack of a round is at -2, the third at -4, and so on. Defenses count the same way, "
        "apart from attacks.",
        "all": "Each action after your first of the round, of either kind, is at a further -2.",
    },
    "allies": {
        "engaged": "Each able teammate in the fighting gives +1 to hit in melee, up to +4: one within reach of you or "
        "your target, or who made or met an attack in this round or the last. A ranged attack gets +1 at most.",
        "team": "Each able teammate gives +1 to hit in melee, up to +4. A ranged attack gets +1 at most.",
        "same_target": "Each able teammate whose last attack was at your target gives +1 to hit in melee, up to +4. "
        "A ranged attack gets +1 at most.",
        "off": "Allies give no bonus to hit.",
    },
    "called": {
        "free": "",
        "contested": " Someone who makes no defense still gets a free Dodge against one, unless caught unaware.",
    },
    "shots": {
        "multiply": "Each shot after the first is -1 on the roll, and the final damage is multiplied by the shots.",
        "falloff": "Each shot after the first counts one Success Level lower and is figured alone; at 0 it misses.",
    },
    "burst": {
        "multiply": "The base damage is multiplied by the Success Levels, at least 1.",
        "per_bullet": "One bullet hits for each Success Level, at least 1. Armor comes off each, and nothing is added.",
    },
}


def _combat(tables: Tables, rule: Mapping[str, str], minimum: str) -> list[Part]:
    quick = "".join(f", {q.initiative:+} for {titled(name)}" for name, q in tables.qualities.items() if q.initiative)
    floor = f" An attack total under {minimum} always misses." if minimum != "0" else ""
    return [
        "Type +combat/start, and everyone who fights types +combat/join. On your turn, type attack <target>. When "
        "you are attacked, pick a defense. +combat shows the board, and +combat/actions all that you can do.",
        Heading("Turns and actions"),
        f"Initiative is d10 + Dexterity{quick}, {rule['initiative']}. Each round you have one "
        "attack and one defense. Dexterity 5 adds an extra action for either use, and so does every 2 points "
        f"beyond. {rule['penalty']} Type done to end your turn and keep your extras for defense.",
        Heading("Hitting"),
        "An attack is d10 + Dexterity + Kung Fu, Getting Medieval or Gun Fu. The target picks a defense before the "
        f"dice fall. The higher total wins, {rule['ties']}, and an undefended attack hits.{floor} {rule['allies']}",
        Heading("Damage"),
        "Take the base damage, add the attack total's Success Levels (SL) and subtract the Armor Value. Bash "
        "counts once; Slash/stab and Bullet count double. A quality can change those factors.",
        charts.success_levels(),
        "Every further 3 adds a level. See also news combat maneuvers, weapons, armor, range, called shots, "
        "conditions, healing, drama points, characters and options.",
    ]


def _short_forms(tables: Tables) -> dict[str, str]:
    return {short: key for short, key in tables.stats.typed(())[1].items() if len(short) <= 3 and short != key}


def _maneuvers(tables: Tables) -> list[Part]:
    short = "".join(
        f"{s.upper()} is {titled(key)}, " for s, key in _short_forms(tables).items() if key in tables.skills
    )
    return [
        f"Type attack Bob={example(tables.maneuvers, 'spin kick')}. {short}SL are Success Levels, and A/B is "
        "whichever is best. Damage is Bash unless a weapon or the chart says otherwise.",
        charts.maneuvers(tables),
        "Resisting a maneuver, as with Str + Con, costs no action.",
        charts.defenses(tables),
        "A weapon that stops a bare-handed attack deals its base damage to the attacker.",
        Heading("Stances"),
        "full defense: no attack this round, two defenses without penalty, and +3 on every defense. Declare it on "
        "your turn, or when attacked before you have acted.\n"
        "full offense: +2 on attacks and no defense this round. Declare it before you attack or defend.",
    ]


def _range(tables: Tables, rule: Mapping[str, str]) -> list[Part]:
    return [
        "Everyone stands on one line, measured in yards, and starts at 0. Melee reaches 2 yards, and a throw "
        "2 + 2 x Strength, of which the first third is Short and the last Long. On your turn, move Bob closes in and "
        "move 15 goes to a position. Dexterity + Constitution yards are free, and an action buys five times that.",
        charts.ranges(tables),
        "Nothing hits beyond Long. attack Bob/range long names a worse band than the positions give. aim takes an "
        "action and rolls Perception + Gun Fu or Getting Medieval; its Success Levels add to your next shot.",
        Heading("Several shots and bursts"),
        f"attack Bob/shots 3 is one action and one roll, up to the gun's rate. {rule['shots']}\n"
        f"attack Bob/burst needs an automatic weapon. {rule['burst']} It spends 3 rounds or one for each level, "
        "whichever is more.\nA weapon with no magazine takes an action for each shot. reload takes an action.",
    ]


_HEALING: list[Part] = [
    "Life Points are 4 x (Strength + Constitution) + 10, and what qualities add.",
    Table(
        ("Life Points", "Effect"),
        [
            ("10 or less", "-2 on attacks and defenses"),
            ("Under 5", "-4 instead"),
            ("0 or less", "At each wound, a Consciousness Test: d10 + Wil + Con, -1 a point below zero, needing 9"),
            (
                "-10 or less",
                "First a Survival Test: d10 + Wil + Con + qualities, -1 a full 10 below zero, 9 to live",
            ),
        ],
    ),
    "The undead make no Survival Test, and an ordinary NPC is simply out at 0. Someone out cold can still pose, "
    "and wakes on first aid, when healed above 0, or when the fight ends.",
    Heading("Recovery"),
    "You heal your Constitution in Life Points each day, online or not, except while in a fight. For "
    "those who regenerate it is each hour. +health gives the day when you will be whole.\n"
    "firstaid Bob rolls Intelligence + Doctor and heals 1 for each Success Level, once for each fight's wounds. "
    "In a fight it takes an action; it also works afterward.",
]
_CONDITIONS: list[Part] = [
    Table(
        ("Condition", "Effect", "Ends"),
        [
            ("Prone", "-2 on rolls; cannot move", "stand, an action"),
            ("Grappled", "-1 on rolls; cannot move", "escape, an action: 2 x Str against 2 x Str"),
            ("Choked, held", "-2, or -1 per SL, in place of the -1", "With the grapple"),
            ("Stunned", "Loses the next turn", "After that turn"),
            ("Surprised", "No defense, unless a quality allows it", "At the fighter's next turn"),
            ("Disarmed", "The weapon is out of hand", "wield, an action"),
            ("Crippled arm", "The weapon drops; no two-handed one can be held", "With the fight"),
            ("Crippled leg", "Falls prone; half movement", "With the fight"),
        ],
    ),
    "A grapple also ends when the holder types release, moves off or falls. The referee rules on surprise with "
    "+combat/set Bob/surprised=on. ambush Bob attacks from behind, with the referee's consent, and likewise "
    "allows no defense.",
]
_DRAMA: list[Part] = [
    Table(
        ("Type", "Cost", "Effect"),
        [
            ("heroic", "1", "Heroic Feat: +10 on your next roll. Once a round"),
            ("heroic damage", "1", "The same on your next damage, before armor and type"),
            ("okay", "1", "I Think I'm Okay: halves the damage taken so far. Once a round, and also outside fights"),
            ("fury", "2", "Righteous Fury: +5 on attacks for the fight, with the referee's consent"),
        ],
    ),
    "None takes an action. heroic attack, heroic defense and heroic test save the +10 for that kind of roll. "
    "Points never refresh: staff award them. +drama shows yours.",
]


def _characters(tables: Tables) -> list[Part]:
    skill, budget = tables.stats.called(example(tables.skills, "kung fu")).lower(), example(tables.budgets, "white hat")
    return [
        f"Spend points with +sheet/set dex=5, {skill}=4, and take them back by setting a lower figure. "
        f"+sheet/set type={budget} changes your budget, and news templates lists ready sheets.",
        charts.budgets(tables),
        "A level of an attribute or a skill costs 1 up to 5, and 3 beyond. 2 is average and 6 the human limit. "
        "Drawbacks give up to 10 more points to spend anywhere; see news qualities.",
        f"Attributes: {listed(map(titled, ATTRIBUTES))}.\nSkills: {listed(map(tables.stats.called, tables.skills))}.",
        f"Short forms: {listed(_short_forms(tables))}.",
    ]


def _options(options: Mapping[str, str]) -> list[Part]:
    presets = {key: listed(f"{name}={value}" for name, value in chosen.items()) for key, chosen in PRESETS.items()}
    rows = [(o.name, options.get(o.name, o.default), f"{o.accepts}. {o.help}") for o in (*OPTIONS, *SHARED_OPTIONS)]
    return [
        "Set options for one fight as it starts: +combat/start ties=defender minimum=9.",
        Table(("Option", "Now", "Values"), rows),
        " ".join(f"+combat/start {key} sets {chosen}." for key, chosen in presets.items()),
    ]


def news(tables: Tables, options: Mapping[str, str]) -> dict[str, Page]:
    chosen = {option.name: options.get(option.name, option.default) for option in OPTIONS}
    rule = {name: texts[chosen[name]] for name, texts in _BY_OPTION.items()}
    topics: dict[str, list[Part]] = {
        "combat": _combat(tables, rule, chosen["minimum"]),
        "combat maneuvers": _maneuvers(tables),
        "weapons": [
            charts.weapons(tables),
            f"Type +wield {example(tables.weapons, 'sword')}. Once a fight has begun, that takes an action. Guns start "
            "each fight full.",
        ],
        "armor": [
            charts.armor(tables),
            "Armor Value comes off damage before it is doubled, and natural armor adds to it. Type +wear "
            f"{example(tables.armor, 'chain mail')}. Once a fight has begun, that takes a whole turn.",
        ],
        "range": _range(tables, rule),
        "healing": _HEALING,
        "called shots": [
            f"Add one to an attack: attack Bob/{example(tables.called_shots, 'knockout')}. "
            "A crippling one takes arm or leg.",
            charts.called_shots(tables),
            f"A called shot's factor takes the place of the damage type's. SL are Success Levels.{rule['called']}",
        ],
        "conditions": _CONDITIONS,
        "drama points": _DRAMA,
        "characters": _characters(tables),
        "qualities": [
            f"Take one with +sheet/set {example(tables.qualities, 'hard to kill')}=1, and drop it with =0.",
            charts.qualities(tables, drawbacks=False),
            charts.qualities(tables, drawbacks=True),
        ],
        "templates": [
            charts.templates(tables),
            f"+sheet/template {example(tables.templates, 'slayer')} takes one that fits your budget. +combat/add 3 "
            f"{example(tables.templates, 'vampire')} adds them as NPCs.",
        ],
        "options": _options(options),
    }
    return pages(topics, titled)
