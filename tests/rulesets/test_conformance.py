"""What every ruleset in the registry must do."""

import pytest

from tests.rulesets.players import RULESETS, arena
from tests.rulesets.table import shipped_tables
from world.conformance.checks import CHECKS, everything_shown
from world.conformance.inventing import SECRET
from world.conformance.report import missing_parts
from world.core.errors import Refused
from world.engine import arrivals
from world.engine.events import REFEREE
from world.rulesets.registry import rulesets


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_it_conforms(ruleset, check):
    assert missing_parts(ruleset) == []
    check(arena(ruleset))


@pytest.mark.parametrize("ruleset", rulesets().values(), ids=rulesets())
def test_random_play_reaches_what_the_checks_look_for(ruleset):
    fights = list(arena(ruleset).states(seeds=10, rulings=0.4))
    assert any("Lurker" in everything_shown(fight, REFEREE) for fight in fights)
    assert any(SECRET in everything_shown(fight, REFEREE) for fight in fights)
    told = " ".join(event.text for fight in fights for event in fight.events)
    assert all(words in told for words in (" uses ", "loses the turn", "damage from", ", at Pit"))
    assert any(event.rolls for fight in fights for event in fight.events)
    assert len(ruleset.sheets.template_names(shipped_tables(ruleset))) >= 5


def test_a_fight_holds_200():
    fight = arena(RULESETS["cinematic"]).duel()
    with pytest.raises(Refused, match="at most 200 fighters"):
        arrivals.Add("Orc", {}, 1, "Ref", 199).resolve(fight)
    assert len(fight.state.fighters) == 200
