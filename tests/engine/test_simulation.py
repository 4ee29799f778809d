import pytest

from tests.rulesets.players import RULESETS, random_fight
from tests.rulesets.table import Table, make_sheet
from world.engine import simulation, stored


def carry_on(tally):
    return True


@pytest.mark.parametrize("key", RULESETS)
def test_a_simulation_is_repeatable_counts_every_run_and_changes_nothing(key):
    fight = random_fight(RULESETS[key], 0)
    before = stored.encode(fight.state)
    tally = simulation.simulate(fight, 10, 7, carry_on)
    assert tally == simulation.simulate(fight, 10, 7, carry_on)
    assert sum(tally.wins.values()) == sum(tally.lengths.values()) == 10
    assert all(risk.died <= risk.fell for risk in tally.risks)
    assert stored.encode(fight.state) == before


def test_it_plays_the_real_sheets():
    ruleset = RULESETS["cinematic"]
    table = Table(ruleset)
    table.add("Slayer", make_sheet(ruleset, "slayer"), dice=[5])
    table.add("Human", make_sheet(ruleset, "human"), dice=[5])
    tally = simulation.simulate(table.fight, 50, 1, carry_on)
    assert tally.wins == {"Slayer": 50, "Human": 0}
    assert [risk.fell for risk in tally.risks] == [0, 50]


def test_it_stops_when_told():
    fight = random_fight(RULESETS["cinematic"], 0)
    assert simulation.simulate(fight, 100, 1, lambda tally: tally.runs < 3).runs == 3


@pytest.mark.parametrize(("hits", "runs", "margin"), [(500, 1000, 0.0309), (0, 1000, 0.0038), (10, 10, 0.2775)])
def test_the_margin_is_that_of_the_wilson_interval(hits, runs, margin):
    assert simulation.margin(hits, runs) == pytest.approx(margin, abs=0.0001)
