"""The news pages, with their charts made from the tables."""

from collections.abc import Mapping
from functools import partial

from world.core.page import Page, Table
from world.core.words import capitalized, listed
from world.kit.charts import chart, notes, page
from world.rulesets.immortals import tables as rule
from world.rulesets.immortals.options import HEAVY_SWING, SHORT_PLAN
from world.rulesets.immortals.tables import Tables, Weapon

_chart = partial(chart, name=capitalized)


def _signed(shift: int) -> str:
    return f"{shift:+}" if shift else ""


def _combat(tables: Tables, *, crowds: bool) -> Page:
    paces = dict(sorted(tables.paces.items(), key=lambda pair: pair[1].cost))
    return page(
        "Combat without dice",
        "In each exchange, everyone declares in secret, and then it all happens. An attack lands unless a "
        "defense is higher. Nobody sees your figures, and you see nobody else's.",
        "attack Bob is a whole declaration, and so is done. For more, use commas: declare thrust Bob, swing "
        f"Bob, move 3. The limit is {rule.MOST_ACTIONS} actions. cancel withdraws it until all have declared.",
        "Each skill is a pool. An action uses the pool's value, then takes 1 from it, so every further attack "
        "or parry with that weapon is weaker. Pools refill for the next exchange.",
        "An action's initiative is your initiations, less the time of every action up to and including it. "
        "The highest goes first, and equals land together. Defenses take no time.",
        f"A short plan is best. Each action past the first {SHORT_PLAN} takes 1 from every attack in the plan, "
        "and 1 from the initiative of each action. A move of any length counts once." * crowds,
        _chart(("Action", "Time"), paces, lambda pace: [pace.cost]),
        f"After {rule.STALE_EXCHANGES} exchanges without damage, all may agree to a draw. See also news "
        "defenses, postures, power, weapons, armor, range, healing, sheet and options.",
    )


def _defenses() -> Page:
    rows = [
        ("Void", "Nothing", "Blows and missiles"),
        ("Parry", "1 from the weapon's or shield's pool", "Blows; missiles by shield only"),
        ("Dodge", "1 for each step, taken first", "Anything, if there is room"),
    ]
    return page(
        "Defenses",
        "Defenses are tried in this order, never added together, until one is higher than the attack. If the "
        "best only ties, the hit is glancing and does half damage, rounded down.",
        Table(("Defense", "Cost", "Works against"), rows),
        "A dodge that works moves you: 1 m from a blow, or out past the edge of an area. With the option void=tiring, "
        "each void that holds leaves you winded: it is 1 lower, until an exchange passes with none.",
        "Once hit, you may ride the blow, taking a third of your void off the damage. That empties your void "
        "pool for the exchange. An area cannot be ridden.",
        "Your standing order answers for you. +defense best skips whatever cannot tie; +defense ask asks at "
        "each blow; +defense ride always rides every hit. For one exchange: declare attack Bob, defend dodge",
    )


def _postures(tables: Tables) -> Page:
    rows = [
        (capitalized(name), *map(_signed, (p.attack, p.damage, p.defense, p.charge)), str(p.fear or ""))
        for name, p in tables.postures.items()
    ]
    return page(
        "Postures",
        Table(("Posture", "Attack", "Damage", "Defenses", "Charge", "Fear"), rows),
        "Everyone sees your posture. It locks as an exchange opens, so posture aggressive counts from the "
        "next one. Postures are not skills, and points cannot raise them.",
        "With Feint 1 or more, posture aggressive/feint defensive shows a false posture to all whose Feint is "
        "below yours. The true one sets your figures. A charge can be neither faked nor hidden.",
        f"The charge posture allows one charge of {rule.SHORTEST_CHARGE} to {rule.LONGEST_CHARGE} m. A rated "
        "weapon adds the Charge figure to its attack and damage. Foes within reach at its end, with no more "
        "initiations than the Fear figure, are at -1 to attacks and defenses for the rest of the exchange.",
    )


def _weapon_cells(tables: Tables, weapon: Weapon) -> tuple[object, ...]:
    skill, reach = weapon.skill and f"{tables.called(weapon.skill)} skill", weapon.range and f"{weapon.range} m"
    area, magazine = (getattr(weapon, name) and f"{name} {getattr(weapon, name)}" for name in ("radius", "magazine"))
    uses = ", ".join(pace.split()[0] for pace in weapon.paces)
    return weapon.damage, uses, notes(skill, weapon.charge and "charge", reach, area, magazine)


def _weapons(tables: Tables) -> Page:
    return page(
        "Weapons and spells",
        _chart(("Weapon", "Damage", "Use", "Notes"), tables.weapons, partial(_weapon_cells, tables)),
        f"Damage is the rating, plus posture, less armor. With the option swings=heavy, a swing does {HEAVY_SWING} "
        "more if the weapon can also thrust. A weapon's skill has the weapon's name unless noted, so you "
        "may name the thing itself: +sheet/set <weapon> name=Dawn. A magazine holds spells cast beforehand, for one "
        "fight.",
    )


def _armor(tables: Tables) -> Page:
    return page(
        "Armor and shields",
        _chart(("Armor", "Stops"), tables.armor, lambda armor: [armor.stops]),
        _chart(("Shield", "Attackers covered", "Skill"), tables.shields, lambda s: (s.covers, tables.called(s.skill))),
        "+wield <shield> readies one, and +wield no shield puts it away. Untrained, it parries at your "
        "weapon's skill and drains that pool. With its skill you may use the shield's own pool instead.",
    )


def pages(tables: Tables, options: Mapping[str, str] | None = None) -> dict[str, Page]:
    return {
        "combat": _combat(tables, crowds=(options or {}).get("actions") != "pool"),
        "defenses": _defenses(),
        "postures": _postures(tables),
        "weapons": _weapons(tables),
        "armor": _armor(tables),
        "power": page(
            "Power",
            f"You start with {rule.POWER} power, and {rule.POWER_A_DAY} returns each day. Overspending adds 1 to one "
            f"attack, parry or dodge for each power: attack Bob/power 2, or parry power 2. For a void, each +1 "
            f"costs {rule.VOID_PRICE}. "
            "+defense overspend 3 lets your best defense spend up to 3 on a blow.",
            f"Damage is bought off at {rule.ABSORB_PRICE} power a point. That is done for you when it keeps you on "
            "your feet; +defense absorb always or +defense absorb never changes it.",
        ),
        "range": page(
            "Range and movement",
            f"Everyone stands on one line, in meters. A blow reaches {rule.REACH} m; news weapons gives the range of "
            f"missiles and spells. One move covers {rule.STRIDE} m, and an attack on someone farther off includes the "
            "moves that it needs. It lapses, at no cost, if the target is out of reach when it comes.",
            "An area is centered on its target, and catches friend and foe, but not its caster.",
        ),
        "healing": page(
            "Health and healing",
            f"You have {rule.HEALTH} health, and are out cold at 0. The fallen wake with 1 when the fight ends, and "
            f"{rule.HEALTH_A_DAY} health returns each day. Only a deliberate finishing blow kills: finish Bob.",
        ),
        "sheet": page(
            "Your sheet",
            f"Spend {rule.BUDGET} points on skills and parries, at most {rule.HIGHEST_SKILL} on each: +sheet/set "
            "<skill>=8, <skill> parry=6. A parry cannot be above its weapon's skill.",
            f"Skills: {listed(map(tables.called, tables.skills()))}.",
            "Staff set initiations, health, power and points. Someone with initiations below 0 is paralyzed.",
            f"Templates: {listed(tables.templates)}.",
        ),
    }
