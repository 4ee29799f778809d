"""NPCs fight to win, and the foes make a ladder that a newcomer can start on."""

from itertools import pairwise

import pytest

from tests.rulesets.table import shipped_lore, shipped_tables
from world.engine import roster, simulation, stored, suggesting, threat
from world.rulesets.registry import rulesets

RULESETS = rulesets()
pytestmark = pytest.mark.parametrize("key", RULESETS)


def duel(key, *templates):
    ruleset = RULESETS[key]
    return threat.duel(ruleset, shipped_tables(ruleset), shipped_lore(ruleset), {}, *templates)


def newcomer_against(key, *templates):
    fight = duel(key, *templates)
    rules = fight.ruleset.sheets
    roster.enlist(fight, "Ann", rules.starting(fight.tables), rules.vitals_type()).character = 1
    return fight


def only_defending(monkeypatch, ruleset, name):
    usual = ruleset.tactic

    def tactic(fight, prompt):
        if fight.fighter(prompt.fighter).name != name:
            return usual(fight, prompt)
        return "done" if ruleset.key == "immortals" and not prompt.reaction else ruleset.default(fight, prompt)

    monkeypatch.setattr(ruleset, "tactic", tactic)


def test_each_template_beats_a_double_who_only_defends(key, monkeypatch):
    only_defending(monkeypatch, RULESETS[key], "Side1")
    for name in shipped_lore(RULESETS[key]).threats:
        fight = duel(key, name, name)
        defender = fight.fighter(1)
        defender.traits, defender.character = type(defender.traits)(), 1
        assert simulation.simulate(fight, 10, 0, lambda _: True).wins["Side0"] >= 9, name


def test_a_new_character_wins_the_first_fight_more_often_than_not_but_can_lose(key):
    assert (
        0.6 <= simulation.simulate(newcomer_against(key, "ruffian"), 400, 0, lambda _: True).wins["Ann"] / 400 <= 0.85
    )


def test_the_ready_made_character_is_one_that_a_player_may_take(key):
    rules, tables = RULESETS[key].sheets, shipped_tables(RULESETS[key])
    assert not rules.faults(tables, rules.template(tables, rules.ready_made))


def test_every_template_has_a_threat_and_no_rung_is_far_from_the_next(key):
    ruleset = RULESETS[key]
    threats = shipped_lore(ruleset).threats
    assert set(threats) == set(ruleset.sheets.template_names(shipped_tables(ruleset)))
    assert max(higher - lower for lower, higher in pairwise(sorted(threats.values()))) <= 5


def test_the_simulator_bears_out_the_threats(key):
    threats = shipped_lore(RULESETS[key]).threats
    ladder = sorted(threats, key=threats.get)
    shares = [
        threat.share_won(duel(key, higher, lower), 20, 0) for lower, higher in zip(ladder, ladder[4:], strict=False)
    ]
    assert sum(shares) / len(shares) > 0.75


def test_a_suggestion_gives_the_numbers_on_either_side_of_the_chance(key, monkeypatch):
    monkeypatch.setattr(suggesting, "_MOST_RUNS", 60)
    fight = newcomer_against(key)
    fight.bring_in(fight.fighter(0))
    ruffian = stored.encode(fight.ruleset.sheets.template(fight.tables, "ruffian"))
    question = suggesting.Question([suggesting.Foe("ruffian", ruffian)], 40)
    *_, one, other = suggesting.answers(fight, question, 0, lambda: 0)
    fewer, more = sorted((one, other), key=lambda answer: answer.number)
    assert more.number == fewer.number + 1
    assert fewer.chance > 40 > more.chance
    assert "+combat/add" in str(suggesting.report(fight, question, [fewer, more]))
