"""To others, the figures from a player's sheet are one sum."""

from random import Random

import pytest

from tests.rulesets.players import RULESETS, random_fight
from world.conformance.players import attempt, some_answer
from world.core.errors import Refused
from world.engine.events import BYSTANDER, REFEREE, Viewer, seen_by, total
from world.engine.privacy import OWN_FIGURES, with_sheets_private


def names_a_stat(fight, term):
    sheets = fight.ruleset.sheets
    try:
        return sheets.stat(fight.tables, sheets.starting(fight.tables), term.name).name.lower() == term.name.lower()
    except Refused:
        return False


def rolls(fight, viewer, event):
    return [roll for seen in seen_by(viewer, [with_sheets_private(fight, viewer, event)]) for roll in seen.rolls]


@pytest.mark.parametrize("key", RULESETS)
def test_no_roll_names_a_players_figure_to_others_and_every_sum_stands(key):
    named = 0
    for seed in range(6):
        fight, random = random_fight(RULESETS[key], seed), Random(seed)
        for _ in range(60):
            for event in fight.events:
                whole = {roll.label: roll for roll in rolls(fight, REFEREE, event)}
                named += sum(names_a_stat(fight, term) for roll in whole.values() for term in roll.terms)
                for viewer in (BYSTANDER, Viewer(frozenset({0}))):
                    for roll in rolls(fight, viewer, event):
                        anns = roll.label.startswith("Ann's") or ("'s " not in roll.label and event.actor == 0)
                        if viewer.fighters and (anns or roll.owner == 0):
                            assert OWN_FIGURES not in [term.name for term in roll.terms]
                        else:
                            assert not any(names_a_stat(fight, term) for term in roll.terms), roll
                        assert total(roll.terms) in [total(r.terms) for r in event.rolls if r.label == roll.label]
            if not fight.state.prompts:
                break
            fight = attempt(fight, some_answer(fight, random))
    assert named
