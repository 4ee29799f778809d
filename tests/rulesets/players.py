"""Random players and referees, for properties that hold in every ruleset."""

from random import Random

import msgspec

from tests.rulesets.table import shipped_tables
from world.engine import arrivals, intents, rulings
from world.engine.dice import RandomDice
from world.engine.errors import Refused
from world.engine.fight import Fight
from world.rulesets.registry import rulesets

RULESETS = rulesets(["tests.released.pit"])
NAMES = ("Ann", "Anna", "Bob", "Old Tom", "Cyd")
JUNK = (
    "",
    "me",
    "Nobody",
    "0",
    "-1",
    "999999",
    "Bob=nothing",
    "Bob/shots 0",
    "Bob/shots 999",
    "=",
    "/",
    "Ann=/",
    "\u0663",
)


def some_sheet(ruleset, random):
    tables = shipped_tables(ruleset)
    return ruleset.sheets.template(tables, random.choice(list(ruleset.sheets.template_names(tables))))


def joining(ruleset, number, name, sheet, team=""):
    vitals = msgspec.to_builtins(ruleset.sheets.vitals_type())
    return arrivals.Join(100 + number, name, msgspec.to_builtins(sheet), vitals, team)


def random_fight(ruleset, seed, players=4):
    """Players on two teams, with random templates and house options."""
    random = Random(seed)
    options = {o.name: random.choice(o.values) for o in ruleset.all_options if o.values and seed % 2}
    fight = Fight(ruleset, shipped_tables(ruleset), options, RandomDice(Random(seed)))
    for number, name in enumerate(NAMES[:players]):
        joining(ruleset, number, name, some_sheet(ruleset, random), ("Red", "Blue")[number % 2]).resolve(fight)
    return fight


def some_answer(fight, random, tactical=0.5):
    prompt = random.choice(fight.state.prompts)
    if random.random() < tactical:
        return intents.Act(prompt.fighter, fight.ruleset.tactic(fight, prompt))
    return intents.Act(prompt.fighter, random.choice(fight.ruleset.choices(fight, prompt)).command)


def some_typing(fight, random):
    """Any verb from any fighter, with arguments that are often wrong."""
    verb = random.choice(list(fight.ruleset.verbs))
    args = random.choice([*JUNK, *NAMES, verb.example.partition(" ")[2]])
    return intents.Act(random.choice(fight.present).id, f"{verb.name} {args}")


def some_ruling(fight, random):
    ruleset = fight.ruleset
    who = [random.choice([f for f in fight.state.fighters if f.presence != "left"]).id]
    sheet = some_sheet(ruleset, random)
    player = random.randrange(len(NAMES))
    return random.choice(
        [
            arrivals.Add("Orc", msgspec.to_builtins(sheet), 1, "Ref", random.randint(1, 2)),
            arrivals.Add("Lurker", msgspec.to_builtins(sheet), 1, "Ref", hidden=True),
            arrivals.Leave(who, by="Ref"),
            arrivals.Leave(who, "flee"),
            joining(ruleset, player, NAMES[player], sheet, "Red"),
            rulings.Hurt(who, "Ref", random.choice([1, 5, 200]), "a trap"),
            rulings.Heal(who, "Ref", random.choice([1, 200]), "a potion"),
            rulings.Place(who, "Ref", random.randint(-12, 12)),
            rulings.Team(who, "Ref", random.choice(["", "Red", "Blue"])),
            rulings.Modify(who, "Ref", random.randint(-3, 3), "smoke", 2),
            rulings.Adjust(who, "Ref", [("init", str(random.randint(1, 20)))]),
            intents.Skip([prompt.id for prompt in fight.state.prompts], "Ref"),
            intents.Queue(who[0], f"attack {random.choice(NAMES)}"),
        ]
    )


def attempt(fight, intent):
    """What the journal does: the fight afterwards, or the same one if the intent is refused."""
    after = fight.copy(fight.dice)
    try:
        more = intent.resolve(after)
    except Refused:
        return fight
    for _ in range(50):
        more = more and intents.Continue().resolve(after)
    return after
