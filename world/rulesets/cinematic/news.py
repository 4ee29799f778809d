"""The rules as players look them up, worded for the tables and options in force."""

from collections.abc import Mapping

from world.engine.page import Block, Heading, Page, Table, Text
from world.engine.words import listed
from world.rulesets.cinematic import news_charts as charts
from world.rulesets.cinematic.charts import Tables
from world.rulesets.cinematic.options import OPTIONS, PRESETS
from world.rulesets.cinematic.stats import ATTRIBUTES, SKILLS, titled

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
        "team": "Each able teammate gives +1 to hit in melee, up to +4. A ranged attack gets +1 at most.",
        "same_target": "Each able teammate whose last attack was at your target gives +1 to hit in melee, up to +4. "
        "A ranged attack gets +1 at most.",
        "off": "Allies give no bonus to hit.",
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


def _combat(rule: Mapping[str, str], minimum: str) -> list[Block]:
    floor = f" An attack total under {minimum} always misses." if minimum != "0" else ""
    return [
        Text(
            "Type +combat/start, and everyone who fights types +combat/join. On your turn, type attack <target>. When "
            "you are attacked, type dodge or parry. +combat shows the board, and +combat/actions all that you can do."
        ),
        Heading("Turns and actions"),
        Text(
            f"Initiative is d10 + Dexterity, +5 for Fast Reaction Time, {rule['initiative']}. Each round you have one "
            "attack and one defense. Dexterity 5 adds an extra action for either use, and so does every 2 points "
            f"beyond. {rule['penalty']} Type done to end your turn and keep your extras for defense."
        ),
        Heading("Hitting"),
        Text(
            "An attack is d10 + Dexterity + Kung Fu, Getting Medieval or Gun Fu. The target picks a defense before the "
            f"dice fall. The higher total wins, {rule['ties']}, and an undefended attack hits.{floor} {rule['allies']}"
        ),
        Heading("Damage"),
        Text(
            "Take the base damage, add the attack total's Success Levels (SL) and subtract the Armor Value. Bash "
            "counts once; Slash/stab and Bullet count double. A vampire takes Slash/stab once and a fifth of Bullet."
        ),
        charts.success_levels(),
        Text(
            "Every further 3 adds a level. See also news combat maneuvers, weapons, armor, range, called shots, "
            "conditions, healing, drama points, characters and options."
        ),
    ]


def _maneuvers(tables: Tables) -> list[Block]:
    return [
        Text(
            "Type attack Bob=spin kick. KF is Kung Fu, GM Getting Medieval, GF Gun Fu and SL Success Levels; KF/GM is "
            "whichever is best. Damage is Bash unless a weapon or the chart says otherwise."
        ),
        charts.maneuvers(tables),
        Text("Resisting a maneuver, as with Str + Con, costs no action."),
        charts.defenses(tables),
        Text("A weapon that parries a bare-handed attack deals its base damage to the attacker."),
        Heading("Stances"),
        Text(
            "full defense: no attack this round, two defenses without penalty, and +3 on every defense. Declare it on "
            "your turn, or when attacked before you have acted.\n"
            "full offense: +2 on attacks and no defense this round. Declare it before you attack or defend."
        ),
    ]


def _range(tables: Tables, rule: Mapping[str, str]) -> list[Block]:
    return [
        Text(
            "Everyone stands on one line, measured in yards, and starts at 0. Melee reaches 2 yards, and a throw "
            "2 + 2 x Strength. On your turn, move Bob closes in and move 15 goes to a position. Dexterity + "
            "Constitution yards are free, and an action buys five times that."
        ),
        charts.ranges(tables),
        Text(
            "Nothing hits beyond Long. attack Bob/range long names a worse band than the positions give. aim takes an "
            "action and rolls Perception + Gun Fu or Getting Medieval; its Success Levels add to your next shot."
        ),
        Heading("Several shots and bursts"),
        Text(
            f"attack Bob/shots 3 is one action and one roll, up to the gun's rate. {rule['shots']}\n"
            f"attack Bob/burst needs an automatic weapon. {rule['burst']} It spends 3 rounds or one for each level, "
            "whichever is more.\nA bow takes an action for each arrow. reload takes an action."
        ),
    ]


_HEALING: list[Block] = [
    Text("Life Points are 4 x (Strength + Constitution) + 10, and 3 more for each level of Hard to Kill."),
    Table(
        ("Life Points", "Effect"),
        [
            ("10 or less", "-2 on attacks and defenses"),
            ("Under 5", "-4 instead"),
            ("0 or less", "At each wound, a Consciousness Test: d10 + Wil + Con, -1 a point below zero, needing 9"),
            (
                "-10 or less",
                "First a Survival Test: d10 + Wil + Con + Hard to Kill, -1 a full 10 below zero, 9 to live",
            ),
        ],
    ),
    Text(
        "A vampire makes no Survival Test, and an ordinary NPC is simply out at 0. Someone out cold can still pose, "
        "and wakes on first aid, when healed above 0, or when the fight ends."
    ),
    Heading("Recovery"),
    Text(
        "You heal your Constitution in Life Points each day, online or not, except while in a fight. With "
        "Regeneration it is each hour. +health gives the day when you will be whole.\n"
        "firstaid Bob rolls Intelligence + Doctor and heals 1 for each Success Level, once for each fight's wounds. "
        "In a fight it takes an action; it also works afterward."
    ),
]
_CONDITIONS: list[Block] = [
    Table(
        ("Condition", "Effect", "Ends"),
        [
            ("Prone", "-2 on rolls; cannot move", "stand, an action"),
            ("Grappled", "-1 on rolls; cannot move", "escape, an action: 2 x Str against 2 x Str"),
            ("Choked, held", "-2, or -1 per SL, in place of the -1", "With the grapple"),
            ("Stunned", "Loses the next turn", "After that turn"),
            ("Surprised", "No defense without Situational Awareness", "At the fighter's next turn"),
            ("Disarmed", "The weapon is out of hand", "wield, an action"),
            ("Crippled arm", "The weapon drops", "With the fight"),
            ("Crippled leg", "Falls prone; half movement", "With the fight"),
        ],
    ),
    Text(
        "A grapple also ends when the holder types release, moves off or falls. The referee rules on surprise with "
        "+combat/set Bob/surprised=on. ambush Bob attacks from behind, with the referee's consent, and likewise "
        "allows no defense."
    ),
]
_DRAMA: list[Block] = [
    Table(
        ("Type", "Cost", "Effect"),
        [
            ("heroic", "1", "Heroic Feat: +10 on your next roll. Once a round"),
            ("heroic damage", "1", "The same on your next damage, before armor and type"),
            ("okay", "1", "I Think I'm Okay: halves the damage taken so far. Once a round, and also outside fights"),
            ("fury", "2", "Righteous Fury: +5 on attacks for the fight, with the referee's consent"),
        ],
    ),
    Text(
        "None takes an action. heroic attack, heroic defense and heroic test save the +10 for that kind of roll. "
        "Points never refresh: staff award them. +drama shows yours."
    ),
]


def _characters(tables: Tables) -> list[Block]:
    return [
        Text(
            "Spend points with +sheet/set dex=5, kung fu=4, fast reaction time=1, and take them back by setting a "
            "lower figure. +sheet/set type=white hat changes your budget, and news templates lists ready sheets."
        ),
        charts.budgets(tables),
        Text(
            "A level of an attribute or a skill costs 1 up to 5, and 3 beyond. 2 is average and 6 the human limit. "
            "Drawbacks give up to 10 more points to spend anywhere; see news qualities."
        ),
        Text(f"Attributes: {listed(map(titled, ATTRIBUTES))}.\nSkills: {listed(map(titled, SKILLS))}."),
        Text("Short forms: str, dex, con, int, per, wil, kf, gm and gf."),
    ]


def _options(options: Mapping[str, str]) -> list[Block]:
    published = listed(f"{name}={value}" for name, value in PRESETS["published"].items())
    rows = [(o.name, options.get(o.name, o.default), f"{o.accepts}. {o.help}") for o in OPTIONS]
    return [
        Text("Set options for one fight as it starts: +combat/start ties=defender minimum=9."),
        Table(("Option", "Now", "Values"), rows),
        Text(f"+combat/start published sets {published}."),
        Text("nonlethal=on leaves a player character out cold in place of dead. clock=5 gives each turn 5 minutes."),
    ]


def news(tables: Tables, options: Mapping[str, str]) -> dict[str, Page]:
    chosen = {option.name: options.get(option.name, option.default) for option in OPTIONS}
    rule = {name: texts[chosen[name]] for name, texts in _BY_OPTION.items()}
    pages: dict[str, list[Block]] = {
        "combat": _combat(rule, chosen["minimum"]),
        "combat maneuvers": _maneuvers(tables),
        "weapons": [
            charts.weapons(tables),
            Text("Type +wield sword. Once a fight has begun, that takes an action. Guns start each fight full."),
        ],
        "armor": [
            charts.armor(tables),
            Text(
                "Armor Value comes off damage before it is doubled, and natural armor adds to it. Type +wear chain "
                "mail. Once a fight has begun, that takes a whole turn."
            ),
        ],
        "range": _range(tables, rule),
        "healing": _HEALING,
        "called shots": [
            Text("Add one to an attack: attack Bob=stake/heart, attack Bob/knockout, attack Bob/limb leg."),
            charts.called_shots(tables),
            Text("A called shot's factor takes the place of the damage type's. SL are Success Levels."),
        ],
        "conditions": _CONDITIONS,
        "drama points": _DRAMA,
        "characters": _characters(tables),
        "qualities": [
            Text("Take one with +sheet/set hard to kill=3, and drop it with =0."),
            charts.qualities(tables, drawbacks=False),
            charts.qualities(tables, drawbacks=True),
        ],
        "templates": [
            charts.templates(tables),
            Text("+sheet/template slayer takes one that fits your budget. +combat/add 3 vampire adds them as NPCs."),
        ],
        "options": _options(options),
    }
    return {topic: Page(titled(topic), blocks) for topic, blocks in pages.items()}
