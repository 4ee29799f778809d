"""Random players and referees."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

import msgspec

from world.conformance.inventing import some_invention
from world.core.errors import Refused
from world.engine import arrivals, intents, play, rulings
from world.engine.dice import RandomDice
from world.engine.fight import AnyFight, Fight
from world.engine.lore import Lore
from world.engine.ruleset import AnyRuleset
from world.engine.view import choices_of

NAMES = ("Ann", "Anna", "Bob", "Old Tom", "Cyd")
JUNK = (
    *("", "me", "Nobody", "0", "-1", "999999", "Bob=nothing", "Bob/shots 0", "Bob/shots 999", "=", "/", "Ann=/"),
    "\N{ARABIC-INDIC DIGIT THREE}",
)
_LONGEST_RUN = 50


def _some_template(ruleset: AnyRuleset, tables: Any, random: Random) -> tuple[str, Any]:
    if names := list(ruleset.sheets.template_names(tables)):
        return (name := random.choice(names)), ruleset.sheets.template(tables, name)
    return "", ruleset.sheets.starting(tables)


def some_sheet(ruleset: AnyRuleset, tables: Any, random: Random) -> Any:
    return _some_template(ruleset, tables, random)[1]


def joining(ruleset: AnyRuleset, number: int, name: str, sheet: Any, team: str = "") -> arrivals.Join:
    vitals = msgspec.to_builtins(ruleset.sheets.vitals_type())
    return arrivals.Join(100 + number, name, msgspec.to_builtins(sheet), vitals, team)


def some_answer(fight: AnyFight, random: Random, tactical: float = 0.5) -> intents.Intent:
    prompt = random.choice(fight.state.prompts)
    if random.random() < tactical:
        return intents.Act(prompt.fighter, play.tactic(fight, prompt))
    return intents.Act(prompt.fighter, random.choice(choices_of(fight, prompt)).command)


def some_typing(fight: AnyFight, random: Random) -> intents.Act:
    """Any verb from any fighter, with arguments that are often wrong."""
    verb = random.choice(list(fight.ruleset.verbs))
    args = random.choice([*JUNK, *NAMES, verb.example.partition(" ")[2]])
    return intents.Act(random.choice(fight.present).id, f"{verb.name} {args}")


def some_ruling(fight: AnyFight, random: Random) -> intents.Intent:
    who = [random.choice([f for f in fight.state.fighters if f.presence != "left"]).id]
    sheet = some_sheet(fight.ruleset, fight.tables, random)
    player = random.randrange(len(NAMES))
    return random.choice(
        [
            arrivals.Add("Orc", msgspec.to_builtins(sheet), 1, "Ref", random.randint(1, 2)),
            arrivals.Add("Lurker", msgspec.to_builtins(sheet), 1, "Ref", hidden=True),
            arrivals.Leave(who, by="Ref"),
            arrivals.Leave(who, "flee"),
            joining(fight.ruleset, player, NAMES[player], sheet, "Red"),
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


def attempt(fight: AnyFight, intent: intents.Intent) -> AnyFight:
    """What the journal does: the fight afterwards, or the same one if the intent is refused."""
    after = fight.copy(fight.dice)
    try:
        more = intent.resolve(after)
    except Refused:
        return fight
    for _ in range(_LONGEST_RUN):
        more = more and intents.Continue().resolve(after)
    return after


@dataclass(frozen=True)
class Arena:
    """Seeded fights under one ruleset and its tables."""

    ruleset: AnyRuleset
    tables: Any
    most_seeds: int = 99
    lore: Lore = field(default_factory=Lore)

    def seeds(self, wanted: int) -> range:
        return range(min(wanted, self.most_seeds))

    def duel(self) -> AnyFight:
        fight = Fight(self.ruleset, self.tables, {}, RandomDice(Random(0)))
        for number, name in enumerate(("Ann", "Bob")):
            joining(self.ruleset, number, name, self.ruleset.sheets.starting(self.tables)).resolve(fight)
        return fight

    def melee(self, seed: int, players: int = 4) -> AnyFight:
        """Players on two teams, with random templates and house options."""
        ruleset, random = self.ruleset, Random(seed)
        options = {o.name: random.choice(o.values) for o in ruleset.all_options if o.values and seed % 2}
        fight = Fight(ruleset, self.tables, options, RandomDice(Random(seed)))
        for number, name in enumerate(NAMES[:players]):
            template, sheet = _some_template(ruleset, self.tables, random)
            join = joining(ruleset, number, name, sheet, ("Red", "Blue")[number % 2])
            join.belongings = self.lore.belongings_of(template)
            join.resolve(fight)
        return fight

    def some_meddling(self, fight: AnyFight, random: Random) -> intents.Intent:
        """A ruling, an invention or some careless typing."""
        movers = (some_ruling, some_typing, partial(some_invention, lore=self.lore))
        return random.choice(movers)(fight, random)

    def states(self, seeds: int, steps: int = 60, rulings: float = 0.0) -> Iterator[AnyFight]:
        """The fight after each step of random play."""
        for seed in self.seeds(seeds):
            fight, random = self.melee(seed), Random(seed)
            for _ in range(steps):
                if fight.present and random.random() < rulings:
                    fight = attempt(fight, self.some_meddling(fight, random))
                elif fight.state.prompts and not fight.decided:
                    fight = fight.copy(fight.dice)
                    some_answer(fight, random).resolve(fight)
                elif not rulings:
                    break
                yield fight
