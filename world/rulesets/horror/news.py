"""The rules as news pages, with every chart made from the tables in force."""

from world.core.page import Heading, Page, Table
from world.engine.formula import formula
from world.kit import charts
from world.kit.charts import Part, chart
from world.rulesets.horror import figures, holds, rolls, sheets
from world.rulesets.horror.figures import BANDS, BONUS_CHART, BONUS_STEP, DEATH, PARRY_WORDS, PRONE_BONUS, REACH, STRIDE
from world.rulesets.horror.tables import Tables, Weapon

_PHASES = (
    ("1", "Guns that were in hand and loaded when the round opened"),
    ("2", "Skills, first aid and spells"),
    ("3", "Hand-to-hand, guns just drawn, second shots, moving, reloading"),
    ("4", "Third shots"),
)
_DECLARATIONS = (
    ("attack Bob", "With the weapon in hand, or a fist"),
    ("attack Bob=fist/parry Cy", "An attack, and a parry of Cy's blow"),
    ("attack Bob/shots 3", "Up to the gun's rate"),
    ("attack Bob/knockout", "See news knockouts"),
    ("grapple Bob", "See news grappling"),
    ("dodge, parry Bob, defend", "See news defense"),
    ("treat Bob, care Bob", "See news healing"),
    ("cast Bob=<spell>, skill <skill>", "See news spells and news skills"),
    ("move Bob, stand, reload, free", "Each takes the place of an attack"),
    ("done", "No action"),
)


def _combat() -> list[Part]:
    return [
        "Each round, everyone makes one secret declaration. Until the last one is in, cancel withdraws yours. "
        "The round then plays out in four phases, highest DEX first in each; equals roll d100, and the lower goes "
        "first. Whoever falls loses the rest of their round.",
        Table(("Phase", "What happens"), _PHASES),
        "A roll is d100, and passes at or under your skill. 100 always fails.",
        Table(("Type", "Meaning"), _DECLARATIONS),
        "Surprise halves DEX for the round, and total surprise also forbids attacking. The referee types "
        "+combat/set <name>/surprise=partial or total.",
    ]


def _traits(weapon: Weapon) -> str:
    traits = (trait for trait in ("impales", "knockout", "small") if getattr(weapon, trait))
    return charts.notes(*traits, weapon.monstrous and "creatures")


def _weapons(tables: Tables) -> list[Part]:
    hand, guns, notes = [], [], []
    for name, weapon in tables.weapons.items():
        base, parry = f"{weapon.base}%", PARRY_WORDS[weapon.parry]
        if not weapon.gun:
            hand.append((name, base, weapon.damage, "" if weapon.bare else str(weapon.hp), parry, _traits(weapon)))
            continue
        damage = figures.damage_words(weapon) + ("*" if weapon.impales else "")
        guns.append((name, base, damage, *map(str, (weapon.range, weapon.shots, weapon.holds, weapon.hp)), parry))
        if weapon.close:
            steps = ", ".join(f"{close.damage} within {close.yards} yards" for close in weapon.close)
            notes.append(f"The {name} does {steps}, and {weapon.damage} beyond.")
    return [
        Heading("Hand to hand"),
        Table(("Weapon", "Base", "Damage", "HP", "Parries", "Notes"), hand),
        Heading("Guns"),
        Table(("Gun", "Base", "Damage", "Yards", "Shots", "Holds", "HP", "Parries"), guns),
        " ".join(["* impales.", *notes]),
        "A weapon that parries 'as well' can attack and parry in one round; one that parries 'instead' does one "
        "or the other. A small weapon can be used while you are held.",
    ]


def _damage() -> list[Part]:
    tops = [top for top, _, _ in BONUS_CHART]
    rows = [
        (f"{below + 1} to {top}", figures.bonus_words(figures.damage_bonus(top)) or "none")
        for below, top in zip([1, *tops], tops, strict=False)
    ]
    return [
        "Hit points are half of CON + SIZ, rounded up. Hand-to-hand damage adds a bonus for STR + SIZ.",
        Table(("STR + SIZ", "Bonus"), [*rows, (f"each further {BONUS_STEP}", "+1d6 more")]),
        "A pointed weapon or a bullet impales on a roll below one fifth of the chance, and its damage is rolled "
        "twice. A hand weapon then lodges in the wound: type free, which takes a round and a skill roll. "
        "Until then you can draw no other.",
        f"At 0 hit points you are unconscious, and from the next round on you bleed 1 a round. At {DEATH} you die.",
    ]


def _range() -> list[Part]:
    rows = [("point blank", "Within DEX feet", "doubled"), ("normal", "The gun's range", "full")]
    rows += [(name, f"{times} x range", f"1/{BANDS[name]}") for times, name in enumerate(BANDS) if times > 1]
    return [
        Table(("Band", "Up to", "Chance"), rows),
        f"Positions are yards along one line. Blows and first aid reach {REACH} yard, and a move covers {STRIDE}. "
        "attack Bob/range long names a worse band than the positions give.",
    ]


def _skills(tables: Tables) -> list[Part]:
    shared = [f"the {name} uses {tables.called(one.skill)}" for name, one in tables.weapons.items() if one.skill]
    fighting = {weapon.skill or name for name, weapon in tables.weapons.items()}
    own = {name: skill.base for name, skill in tables.skills.items() if name not in fighting}
    return [
        chart(("Skill", "Base"), own, lambda n: [f"{n}%" if isinstance(n, int) else formula(n).text], tables.called),
        f"Each weapon and each spell is a skill of its own{', but ' if shared else ''}{', '.join(shared)}.",
        f"Share {sheets.STAT_POINTS} points among STR, CON, SIZ and DEX: each from 3 to {sheets.BEST_STAT}, "
        f"SIZ from {sheets.LEAST_STAT['siz']}. Spend {sheets.SKILL_POINTS} more raising skills above their bases, "
        f"to at most {sheets.BEST_SKILL}%. For example: +sheet/set dex=14, fist=60",
        f"+roll on a characteristic rolls against {sheets.STAT_TIMES} times its figure.",
    ]


def _templates(tables: Tables) -> list[Part]:
    rows = []
    for name, sheet in tables.templates.items():
        best = sorted(sheet.skills, key=lambda skill: -sheet.skills[skill])[:2]
        skills = ", ".join(f"{tables.called(skill)} {sheet.skills[skill]}%" for skill in best)
        armor = figures.protection(tables, sheet, sheet.armor)
        rows.append((name, str(sheet.max_hp), str(sheet.dex), str(armor or ""), sheet.weapon, skills))
    return [
        Table(("Template", "HP", "DEX", "Armor", "Weapon", "Best skills"), rows),
        "Type +combat/add <template> for an NPC. +sheet/template <template> gives you any but a creature's.",
    ]


def _grappling() -> list[Part]:
    return [
        "Type grapple <target>. If your roll passes and the target's own Grapple roll fails, you have hold. From "
        "the next round, type grapple <target>=<option>, or done to keep things as they are.",
        Table(("Option", "Effect"), list(holds.OPTIONS.items())),
        "Any other action lets go. Someone held can escape (STR against STR), stand, or fight unarmed or with a "
        f"small weapon. Blows against someone prone are at +{PRONE_BONUS}, and standing takes the round.",
    ]


def pages(tables: Tables) -> dict[str, Page]:
    gaps = [(f"{gap:+}", f"{rolls.resistance(gap, 0)}%") for gap in (-9, -6, -3, 0, 3, 6, 9)]
    topics: dict[str, list[Part]] = {
        "combat": _combat(),
        "weapons": _weapons(tables),
        "armor": [
            chart(("Armor", "Points"), tables.armor, lambda armor: [armor.points]),
            "Its points come off every blow and bullet. Type +wear <armor>; in a fight that takes the round.",
        ],
        "range": _range(),
        "damage": _damage(),
        "defense": [
            "Defense is declared in advance. Add /parry <name> to any declaration for one parry against that "
            "fighter's blow, rolled on the parrying weapon's skill. Bare hands parry only unarmed blows, and nothing "
            "parries a bullet.",
            "The weapon takes the blow. More damage than its HP breaks it, and the rest reaches you. A gun also keeps "
            "the damage from every parry, and is destroyed at 0.",
            "dodge takes the place of your action. It is rolled against every blow that a parry has not stopped, and "
            "against the round's first bullet. defend declares both; +defense best adds a parry whenever it can.",
        ],
        "knockouts": [
            "Add /knockout to an attack with a fist or another weapon that news weapons marks for it, or type "
            "grapple <target>=knockout "
            "with a hold. The damage after armor is set against the target's present hit points: see news resistance.",
            "If it wins, they take a third of the damage and are out for 1d6+1 rounds, or until someone's aid wakes "
            "them. If it loses, they take it all.",
        ],
        "resistance": [
            "One figure against another has a chance of 50%, and 5% more or less for each point between them.",
            Table(("Difference", "Chance"), [("-10 or less", "never"), *gaps, ("+10 or more", "always")]),
        ],
        "grappling": _grappling(),
        "healing": [
            "Each hit is a wound of its own. treat <name> rolls First Aid or Medicine for the worst untreated one. A "
            "pass restores 1d3, up to that wound's size, stops bleeding and ends a knockout. A wound is treated once; "
            "a failed roll can be tried again. It works in a fight and between fights.",
            "The rest heals at 1d3 a week. When someone trained in Medicine passes a roll with care <name> or treat "
            "<name>, that becomes 2d3 until the patient is whole or wounded again.",
            "The unconscious wake at 1 hit point. Bleeding ends when the fight does, or on leaving it.",
        ],
        "skills": _skills(tables),
        "templates": _templates(tables),
        "spells": [
            chart(("Spell", "Effect", "Yards"), tables.spells, lambda s: (figures.spell_words(s), s.range), str.title),
            "A spell is a skill that starts at 0: learn it with +sheet/set. Type cast <target>=<spell>.",
        ],
    }
    return charts.pages(topics)
