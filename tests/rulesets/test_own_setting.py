"""Hidden entries and a game's own skills, under every ruleset."""

import re
from random import Random

import pytest

from tests.rulesets.players import RULESETS
from tests.rulesets.table import shipped_tables
from world.conformance import checks
from world.conformance.players import Arena, joining
from world.core.errors import Refused
from world.engine import hiding, stored
from world.engine.dice import RandomDice
from world.engine.fight import Fight
from world.engine.simulation import play_out
from world.engine.tables import BadTables, load_tables
from world.engine.vocabulary import reworded, reworded_page, with_own_entries

OURS = {key: ruleset for key, ruleset in RULESETS.items() if key != "pit"}
pytestmark = pytest.mark.parametrize("ruleset", OURS.values(), ids=OURS)
SKILLS = {"cinematic": "gun fu", "jiffy": "long sword", "horror": "handgun", "horizon": "stealth"}
SKILLS |= {"immortals": "sword", "duel": "fencing"}
EVERYDAY_WORDS = {"human", "hero", "secret", "shield", "guard", "ward", "mend", "reckless", "dependent", "web", "bite"}
EVERYDAY_WORDS |= {"foil", "natural armor"}
"""Entries whose names the rules also use in another sense."""


@pytest.fixture
def tables_of(ruleset, tmp_path):
    def load(text):
        (tmp_path / "tables" / ruleset.key).mkdir(parents=True, exist_ok=True)
        (tmp_path / "tables" / ruleset.key / "own.toml").write_text(text)
        return load_tables(ruleset, tmp_path)

    return load


def hiding_all(ruleset, but=()):
    return f"hide_shipped = {[name for name in hiding.sections_of(shipped_tables(ruleset)) if name not in but]}\n"


def everything_written(ruleset, tables):
    pages = [reworded_page(page, tables) for page in ruleset.news(tables, ruleset.default_options).values()]
    verbs = [(reworded(verb.help, tables), with_own_entries(verb.example, tables)) for verb in ruleset.verbs]
    sheet = ruleset.sheets.describe(tables, ruleset.sheets.starting(tables), ruleset.sheets.vitals_type())
    fights = Arena(ruleset, tables).states(seeds=2, steps=20)
    shown = [checks.everything_shown(fight, checks.REFEREE) for fight in fights]
    return stored.encode([pages, verbs, sheet, shown]).lower()


def test_nothing_names_what_is_hidden(ruleset, tables_of):
    structural = ("conditions", "postures", "paces", "ranges", "maneuvers", "defenses", "called_shots", "attributes")
    tables = tables_of(hiding_all(ruleset, but=(*structural, "skills")))
    shown = {name for section in hiding.sections_of(tables).values() for name in section}
    hidden = {name for names in hiding.hidden_in(tables).values() for name in names} - shown - EVERYDAY_WORDS
    written = everything_written(ruleset, tables)
    assert len(hidden) > 5
    named = re.finditer(rf"\b(?:{'|'.join(map(re.escape, hidden))})\b", written)
    assert not [written[max(0, found.start() - 30) : found.end() + 20] for found in named]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_hidden_fights_go_on(ruleset, tables_of, seed):
    random, sections = Random(seed), hiding.sections_of(shipped_tables(ruleset))
    entries = [(at, name) for at in sections for name in sections[at] if name not in ruleset.essentials.get(at, ())]
    chosen = "".join(f'[{at}."{name}"]\nhidden = true\n' for at, name in entries if random.random() < 0.5)
    arena = Arena(ruleset, tables_of(chosen if seed else hiding_all(ruleset)), most_seeds=2)
    checks.every_choice_default_and_tactic_is_accepted(arena)
    checks.no_ruling_or_mistyping_stalls_a_fight(arena)
    checks.each_term_names_a_news_page_that_exists(arena)
    kept = stored.decode(ruleset, "tables", stored.encode_tables(arena.tables), ruleset.state_version)
    assert hiding.hidden_in(kept) == hiding.hidden_in(arena.tables) != {}


def test_holders_keep_what_is_hidden_and_nobody_else_takes_it(ruleset, tables_of):
    rules, before = ruleset.sheets, shipped_tables(ruleset)
    tables = tables_of(
        f"hide_shipped = {sorted({'weapons', 'armor', 'qualities', 'spells'} & {*hiding.sections_of(before)})}"
    )
    for name in rules.template_names(before):
        old = rules.template(before, name)
        assert rules.health(tables, old, rules.vitals_type()) == rules.health(before, old, rules.vitals_type())
        assert rules.account(tables, old) == rules.account(before, old)
        if old.weapon:
            assert old.weapon in stored.encode(rules.describe_gear(tables, old))
            assert rules.equip(tables, old, "wield", old.weapon)[0] == old
            assert not rules.template(tables, name).weapon
            with pytest.raises(Refused, match="There is no"):
                rules.equip(tables, rules.starting(tables), "wield", old.weapon)
            fight = Fight(ruleset, tables, {}, RandomDice(Random(1)))
            for number, who in enumerate(("Ann", "Bob")):
                joining(ruleset, number, who, old).resolve(fight)
            choices = [ruleset.choices(fight, prompt) for prompt in fight.state.prompts]
            assert any(choice.command.startswith("attack") for choice in choices[0])
            play_out(fight)


def test_a_skill_is_added_and_another_renamed(ruleset, tables_of):
    rules, key, before = ruleset.sheets, SKILLS[ruleset.key], shipped_tables(ruleset)
    level = {"horizon": "on", "jiffy": "40", "horror": "40"}.get(ruleset.key, "4")
    old, _ = rules.edit(before, rules.starting(before), key, level, staff=False)
    tables = tables_of(f'[skills.piloting]\n[skills."{key}"]\nname = "Ray Guns"\n')
    renamed = rules.stat(tables, old, "ray g")
    assert (renamed.name, renamed.value) == ("Ray Guns", rules.stat(before, old, key).value)
    assert rules.edit(tables, rules.starting(tables), "ray guns", level, staff=False)[0] == old
    assert "Ray Guns" in stored.encode(rules.describe(tables, old, rules.vitals_type()))
    pilot, _ = rules.edit(tables, old, "piloting", level, staff=False)
    assert rules.stat(tables, pilot, "pilot").value > rules.stat(tables, old, "pilot").value
    assert rules.account(tables, pilot) != rules.account(tables, old) or rules.faults(tables, pilot)
    assert "ray guns" in everything_written(ruleset, tables)
    assert "piloting" in everything_written(ruleset, tables)


def test_mistakes_in_hiding_and_naming(ruleset, tables_of):
    section, (essential, *_) = next(iter(ruleset.essentials.items()))
    for text, mistake in (
        (f'[{section}."{essential}"]\nhidden = true', "can be changed but not hidden"),
        ("[weapons.swrod]\nhidden = true", "There is no entry called 'swrod'"),
        ('hide_shipped = ["wepons"]', "There is no section called 'wepons'. Did you mean weapons?"),
        ('[skills.a]\nhide_shipped = ["weapons"]', "goes at the top of the file"),
        ('[skills.a]\nhidden = "perhaps"', "'hidden' must be true or false, not 'perhaps'."),
        ('[skills.a]\n[skills.b]\nname = "A"', "Another skill has that name"),
        ('[skills.a]\nname = "a=b"', "has none of = /"),
    ):
        with pytest.raises(BadTables, match=re.escape(mistake)):
            tables_of(text)
