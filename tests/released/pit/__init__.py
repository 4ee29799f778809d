"""A game's own ruleset, written against the interface of format 1 alone. It stands for all of those: never edit it."""

from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from world.engine import play
from world.engine.dice import dice_code
from world.engine.errors import Refused
from world.engine.events import Roll, Term, total
from world.engine.fight import DECLARED
from world.engine.matching import fold, match, number
from world.engine.odds import Outcome
from world.engine.orders import Choice, Setting, Verb
from world.engine.page import Fields, Page, Table, Text
from world.engine.ruleset import Mistake, Ruleset
from world.engine.sheet_rules import STAFF_LIMIT, SheetRules
from world.engine.state import Ask
from world.engine.turns import Turns
from world.engine.view import Card, graded_health
from world.engine.words import counted


class Weapon(Struct, frozen=True):
    damage: str


class Armor(Struct, frozen=True):
    stops: int


class Sheet(Struct, frozen=True, omit_defaults=True):
    brawn: int = 0
    weapon: str = ""
    armor: str = ""


class Tables(Struct, frozen=True):
    weapons: dict[str, Weapon]
    armor: dict[str, Armor]
    templates: dict[str, Sheet]


class Vitals(Struct, frozen=True, omit_defaults=True):
    lost: int = 0
    rested: float = 0.0


class Body(Struct, omit_defaults=True):
    vitals: Vitals
    weapon: str = ""
    armor: str = ""
    initiative: int | None = None


class Rules(Struct, omit_defaults=True):
    turns: Turns = field(default_factory=Turns)
    blow: tuple[int, int] | None = None
    serial: int = 0


def full(sheet):
    return 10 + sheet.brawn


def gear(tables, slot, item):
    return "" if fold(item) == "none" else match(item, tables.weapons if slot == "wield" else tables.armor, "item")


class Sheets(SheetRules):
    sheet_type, vitals_type = Sheet, Vitals

    def starting(self, tables):
        return tables.templates["slave"]

    def template_names(self, tables):
        return list(tables.templates)

    def template(self, tables, name):
        return tables.templates[name]

    def edit(self, tables, sheet, field, value, *, staff):
        match(field, ["brawn"], "field")
        brawn = number(value, "Brawn", 0, STAFF_LIMIT)
        return replace(sheet, brawn=brawn), f"Brawn {brawn}"

    def faults(self, tables, sheet):
        return ["Brawn goes up to 4."] if sheet.brawn > 4 else []

    def account(self, tables, sheet):
        return f"{counted(4 - sheet.brawn, 'point')} left."

    def equip(self, tables, sheet, slot, item):
        name = gear(tables, slot, item)
        return replace(sheet, **{"weapon" if slot == "wield" else "armor": name}), name

    def describe(self, tables, sheet, vitals):
        return [Fields([("Brawn", str(sheet.brawn))]), *self.describe_gear(tables, sheet)]

    def describe_gear(self, tables, sheet):
        return [Fields([("Weapon", sheet.weapon or "none"), ("Armor", sheet.armor or "none")])]

    def stat(self, tables, sheet, name):
        match(name, ["brawn"], "stat")
        return Term("Brawn", sheet.brawn, "combat")

    def check(self, label, terms, dice):
        face = dice.roll(6)
        return Roll(label, face + total(terms), 6, (face,), tuple(terms))

    def health(self, tables, sheet, vitals):
        return graded_health(full(sheet) - vitals.lost, full(sheet), "out cold" * (vitals.lost >= full(sheet)))

    def describe_wounds(self, tables, sheet, vitals):
        return ["A day heals 2."]

    def recover(self, tables, sheet, vitals, days, dice):
        whole, part = divmod(vitals.rested + days, 1)
        lost = max(0, vitals.lost - 2 * int(whole))
        return Vitals(lost, part if lost else 0.0)

    def days_to_heal(self, tables, sheet, vitals):
        return (vitals.lost + 1) // 2 - vitals.rested

    def cannot_fight(self, tables, sheet, vitals):
        return "out cold" if vitals.lost >= full(sheet) else ""


def begin(fight, fighter):
    if not fight.begun:
        fight.next_round()
        fight.rules.turns.current = fighter.id


def target_of(fight, fighter, order):
    order.read_flags(())
    target = fight.find(order.head, fighter)
    if target not in fight.foes(fighter):
        raise Refused(f"{target.name} is not a standing foe. Type +combat to see who is.")
    return target


def land(fight, attacker, target, blocks):
    def roll(fighter, label):
        terms = [Term("Brawn", fight.sheet(fighter).brawn, "combat"), *fighter.mod_terms()]
        return RULESET.sheets.check(f"{fighter.name}'s {label}", terms, fight)

    rolls = [roll(attacker, "attack"), *([roll(target, "block")] if blocks else [])]
    hit, damage = rolls[0].total >= rolls[-1].total, 0
    if hit:
        code = dice_code(fight.tables.weapons[attacker.body.weapon or "fist"].damage)
        stops = fight.tables.armor[target.body.armor].stops if target.body.armor else 0
        damage = max(0, sum(fight.pool(code.number, code.sides)) - stops)
    result = f"hits {target.name} for {damage}" if hit else f"is blocked by {target.name}"
    fight.tell("attack", f"{attacker.name} {result}.", actor=attacker, rolls=rolls)
    RULESET.hurt(fight, target, damage, "")
    return Outcome(target.id, hit, damage, not RULESET.is_standing(fight, target))


def attack(fight, fighter, order):
    target = target_of(fight, fighter, order)
    begin(fight, fighter)
    fight.rules.blow, fight.rules.serial = (fighter.id, target.id), fight.rules.serial + 1
    fight.tell(DECLARED, f"{fighter.name} swings at {target.name}.", actor=fighter)


def answer(fight, fighter, order):
    order.expect_nothing()
    attacker, fight.rules.blow = fight.fighter(fight.rules.blow[0]), None
    land(fight, attacker, fighter, order.verb == "block")
    fight.rules.turns.finish()


def done(fight, fighter, order):
    order.expect_nothing()
    begin(fight, fighter)
    fight.rules.turns.finish()


def change_gear(fight, fighter, order):
    name = gear(fight.tables, order.verb, order.args)
    if fight.begun:
        raise play.not_now(fight, fighter, order.verb)
    setattr(fighter.body, "weapon" if order.verb == "wield" else "armor", name)
    fight.tell("gear", f"{fighter.name} now {order.verb}s: {name or 'nothing'}.", actor=fighter)


class Pit(Ruleset):
    key, summary, unit, largest_die = "pit", "A d6 against a d6, in the sand.", "paces", 8
    tables_type, body_type, rules_type = Tables, Body, Rules
    folder = Path(__file__).parent
    sheets = Sheets()
    standing_orders = (Setting("defense", "ask", "How you meet a blow.", ("ask", "best", "none")),)
    verbs = (
        Verb("attack", attack, "attack <foe>", "Swing at a foe.", "attack Bob", ("turn",), targeted=True),
        Verb("block", answer, "block", "Block a blow.", "block", ("defend",)),
        Verb("endure", answer, "endure", "Take a blow.", "endure", ("defend",)),
        Verb("done", done, "done", "End your turn.", "done", ("turn",)),
        Verb("wield", change_gear, "wield <weapon>", "Take up a weapon.", "wield club"),
        Verb("wear", change_gear, "wear <armor>", "Put on armor.", "wear hide"),
    )

    def embody(self, fight, sheet, vitals, earlier):
        return replace(earlier, vitals=vitals) if earlier else Body(vitals, sheet.weapon, sheet.armor)

    def vitals_of(self, fight, fighter):
        return fighter.body.vitals

    def arrive(self, fight, fighter):
        if fighter.body.initiative is None:
            fighter.body.initiative = fight.roll(6)
        if fight.begun:
            fight.rules.turns.admit(self.acting_order(fight), fighter)

    def depart(self, fight, fighter):
        if fighter.id in (fight.rules.blow or ()):
            fight.rules.blow = None
            fight.rules.turns.finish()

    def proceed(self, fight):
        rules, turns = fight.rules, fight.rules.turns
        able = [fighter for fighter in self.acting_order(fight) if self.is_standing(fight, fighter)]
        if rules.blow and not set(rules.blow) <= {fighter.id for fighter in able}:
            rules.blow = None
            turns.finish()
        if fight.begun and able and turns.current not in [fighter.id for fighter in able]:
            turns.finish()
            if not turns.take_next(able):
                fight.next_round()
                turns.start_round()
                turns.take_next(able)

    def asks(self, fight):
        rules = fight.rules
        if rules.blow:
            return [Ask(rules.blow[1], "defend", str(rules.serial), reaction=True)]
        able = [fighter.id for fighter in self.acting_order(fight) if self.is_standing(fight, fighter)]
        current = rules.turns.current if fight.begun else next(iter(able), None)
        return [Ask(current, "turn", f"{fight.round}.{current}")] if current in able else []

    def is_standing(self, fight, fighter):
        return fighter.body.vitals.lost < full(fight.sheet(fighter))

    def is_dead(self, fight, fighter):
        return False

    def question(self, fight, prompt):
        return "Type block or endure." if prompt.reaction else f"Your turn. Type {self.tactic(fight, prompt)}."

    def choices(self, fight, prompt):
        if prompt.reaction:
            return [Choice("Block", "block"), Choice("Endure", "endure")]
        foes = fight.foes(fight.fighter(prompt.fighter))[:12]
        return [*(Choice("Attack", f"attack {foe.name}", foe.name) for foe in foes), Choice("Done", "done")]

    def default(self, fight, prompt):
        return "block" if prompt.reaction else "done"

    def ordered(self, fight, prompt):
        order = fight.standing_order(fight.fighter(prompt.fighter), "defense")
        return {"best": "block", "none": "endure"}.get(order) if prompt.reaction else None

    def tactic(self, fight, prompt):
        return self.choices(fight, prompt)[0].command

    def hurt(self, fight, fighter, amount, kind):
        fighter.body.vitals = replace(fighter.body.vitals, lost=fighter.body.vitals.lost + amount)

    def heal(self, fight, fighter, amount):
        fighter.body.vitals = Vitals(max(0, fighter.body.vitals.lost - amount))

    def adjust(self, fight, fighter, field, value):
        match(field, ["init"], "field")
        fighter.body.initiative = number(value, "Initiative", 0, STAFF_LIMIT)
        return f"initiative {fighter.body.initiative}"

    def acting_order(self, fight):
        return sorted(fight.present, key=lambda fighter: -(fighter.body.initiative or 0))

    def health(self, fight, fighter):
        return self.sheets.health(fight.tables, fight.sheet(fighter), fighter.body.vitals)

    def card(self, fight, fighter, viewer):
        return Card(fighter.body.initiative, {"Weapon": fighter.body.weapon or "fist"})

    def actions(self, fight, fighter):
        return [Text("attack <foe>, or done.")]

    def rehearse(self, fight, fighter, order):
        if order.verb != "attack":
            return land(fight, fight.fighter(fight.rules.blow[0]), fighter, order.verb == "block")
        return land(fight, fighter, target_of(fight, fighter, order), True)

    def news(self, tables, options):
        weapons = Table(("Weapon", "Damage"), [(name, each.damage) for name, each in tables.weapons.items()])
        armor = Table(("Armor", "Stops"), [(name, str(each.stops)) for name, each in tables.armor.items()])
        pages = {"combat": Text("d6 + Brawn."), "weapons": weapons, "armor": armor, "healing": Text("2 a day.")}
        return {topic: Page(topic.title(), [block]) for topic, block in pages.items()}

    def check_tables(self, tables):
        for name, sheet in tables.templates.items():
            if sheet.weapon and sheet.weapon not in tables.weapons:
                yield Mistake("templates", name, f"There is no weapon called '{sheet.weapon}'.")


RULESET = Pit()
