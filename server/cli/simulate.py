"""`skirmush simulate`: play an encounter out many times, from the game's own sheets and tables."""

import argparse
import json
import secrets
import sys
import time
from functools import partial
from typing import Any

import evennia

from world.core.errors import Refused
from world.core.matching import fold, is_number, number, same_name
from world.core.person import Person
from world.engine import naming, roster, simulation, threat
from world.engine.belongings import Belongings, hand_over
from world.engine.fight import AnyFight, Fight
from world.engine.orders import read_options
from world.engine.ruleset import AnyRuleset
from world.fights import models
from world.fights.live import open_fight
from world.present import markup
from world.present.reader import Reader
from world.present.render import render
from world.sheets import editing, library, owning
from world.sheets.ledger import TRUE_DICE
from world.sheets.profiles import profile

_PROGRESS_SECONDS = 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="skirmush simulate",
        description="Play an encounter out by tactics, and report each side's chances. Nothing is changed.",
        epilog='Example: skirmush simulate "Ann, Bob, 3 hero" "8 vampire" --runs 1000',
    )
    parser.add_argument("sides", nargs="*", metavar="SIDE", help="characters and templates, with commas between")
    parser.add_argument("--fight", type=int, metavar="N", help="a stored fight as it stands, in place of sides")
    parser.add_argument("--ruleset", help="the game's default unless given")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="a house option")
    parser.add_argument("--runs", help=f"1 to {simulation.MOST_RUNS:,} (1,000; or 200 for each duel of --rank)")
    parser.add_argument("--seed", type=int, help="the same seed gives the same result")
    parser.add_argument("--rank", action="store_true", help="rank the templates, and print threats.toml for them")
    return parser


def _members(fight: AnyFight, typed: str) -> list[tuple[str, Any, Any, Belongings, int | None]]:
    """The name, sheet, vitals, belongings and character of each fighter that one entry of a side means."""
    from typeclasses.characters import Character  # Needs evennia._init().

    ruleset = fight.ruleset
    if named := same_name(typed, Character.objects.all_family().values_list("db_key", flat=True)):
        character = Character.objects.filter_family(db_key=named[0]).first()
        own = profile(Person(character.id, character.key), ruleset)
        return [(character.key, own.sheet, own.vitals, owning.of_character(own), character.id)]
    first, _, rest = typed.partition(" ")
    wanted, name = (
        (number(first, "A number of NPCs", 1, roster.MOST_FIGHTERS), rest) if is_number(first) else (1, typed)
    )
    name, sheet = editing.template_named(ruleset, fight.tables, name)
    names = naming.numbered(name.title(), wanted, {fold(fighter.name) for fighter in fight.state.fighters})
    belongings = owning.of_npc(ruleset, editing.template_traits(ruleset, name)) or Belongings()
    return [(name, sheet, ruleset.sheets.vitals_type(), belongings, None) for name in names]


def _rules(args: argparse.Namespace) -> tuple[AnyRuleset, dict[str, str]]:
    ruleset = library.ruleset_named(args.ruleset) if args.ruleset else library.default_ruleset()
    given = dict(option.partition("=")[::2] for option in args.option)
    return ruleset, library.options(ruleset) | read_options(ruleset.all_options, ruleset.presets, given)


def _threats(args: argparse.Namespace, runs: int) -> str:
    ruleset, options = _rules(args)
    tables, seed = library.tables(ruleset), args.seed or 0
    names = list(ruleset.sheets.template_names(tables))
    ranked = threat.rank(partial(threat.duel, ruleset, tables, library.lore(ruleset), options), names, runs, seed)
    lines = [f"{json.dumps(name, ensure_ascii=False)} = {{ rating = {rating} }}" for name, rating in ranked.items()]
    heading = f"# From skirmush simulate --rank --ruleset {ruleset.key} --runs {runs} --seed {seed}"
    return "\n".join([heading, "", "[threats]", *lines])


def _encounter(args: argparse.Namespace) -> AnyFight:
    if args.fight is not None:
        record = models.Fight.objects.filter(pk=args.fight).first()
        if record is None:
            raise Refused(f"There is no fight {args.fight}. In the game, +combat/list gives the numbers.")
        return simulation.as_known(open_fight(record).fight, hidden=True)
    if len(args.sides) < 2:
        raise Refused('Name two sides or more, such as: skirmush simulate "5 hero" "8 vampire"')
    ruleset, options = _rules(args)
    fight = Fight(ruleset, library.tables(ruleset), options, TRUE_DICE)
    for place, side in enumerate(args.sides, 1):
        for typed in side.split(","):
            for name, sheet, vitals, belongings, character in _members(fight, typed.strip()):
                # They stay hidden, so that each run brings them in and rolls its own initiative.
                fighter = roster.enlist(fight, name, sheet, vitals)
                fighter.team, fighter.character = f"{place}: {side.strip()}", character
                hand_over(fight, fighter, belongings)
    return fight


def main(argv: list[str]) -> int:
    args = _parser().parse_args(argv)
    evennia._init()
    started = reported = time.monotonic()

    def progress(tally: simulation.Tally) -> bool:
        nonlocal reported
        if time.monotonic() - reported >= _PROGRESS_SECONDS:
            reported = time.monotonic()
            print(f"{tally.runs:,} runs so far.", file=sys.stderr)
        return True

    try:
        runs = number(
            (args.runs or ("200" if args.rank else "1000")).replace(",", ""), "--runs", 1, simulation.MOST_RUNS
        )
        if args.rank:
            print(_threats(args, runs))
            return 0
        tally = simulation.simulate(
            _encounter(args), runs, secrets.randbits(32) if args.seed is None else args.seed, progress
        )
    except Refused as refusal:
        print(refusal, file=sys.stderr)
        return 1
    print(markup.plain(render(simulation.report(tally), Reader())))
    print(f"It took {time.monotonic() - started:.1f} s.")
    return 0
