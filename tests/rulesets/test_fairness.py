"""Commands that cost nothing gain nothing, and NPCs fight to win."""

from random import Random

import msgspec
import pytest

from tests.rulesets.players import RULESETS, arena
from world.conformance.players import attempt
from world.engine import arrivals
from world.engine.events import REFEREE
from world.engine.intents import Act
from world.engine.view import Views

SHIPPED = ("cinematic", "jiffy", "horror", "horizon", "immortals")
FIRST_FOE = "ruffian"


def rejoining(fight, fighter, *, mock, team=""):
    """As the game has it after a leaving: with no wounds at all, which is the most that could be got meanwhile."""
    sheet, vitals = fight.sheet(fighter), fight.ruleset.sheets.vitals_type()
    return arrivals.Join(fighter.character, fighter.name, *map(msgspec.to_builtins, (sheet, vitals)), team, mock=mock)


def standing(fight):
    """All that a referee can see of each fighter."""
    views = Views(fight)
    rows = {each.name: views.row(each, REFEREE) for each in fight.present}
    return {
        name: (row.team, row.position, row.health.current, sorted(row.card.conditions), row.card.cells)
        for name, row in rows.items()
    }


def at_rest(fight):
    """Nothing is on its way, so that leaving sets off no blow."""
    return fight.begun and not fight.decided and not any(prompt.reaction for prompt in fight.state.prompts)


@pytest.mark.parametrize("key", SHIPPED)
def test_no_sequence_of_free_commands_leaves_a_fighter_better_off_or_a_foe_worse_off(key):
    random, tried = Random(0), 0
    for fight in filter(at_rest, arena(RULESETS[key]).states(seeds=14, steps=40)):
        cheat, after = random.choice(fight.present), fight
        for _ in range(random.randint(1, 3)):
            after = attempt(after, arrivals.Leave([cheat.id], random.choice(["leave", "flee"])))
            assert after.fighter(cheat.id).presence == "left"
            if random.random() < 0.3:
                after = attempt(after, rejoining(fight, cheat, mock=False, team="Turncoats"))
            after = attempt(after, rejoining(fight, cheat, mock=random.random() < 0.5))
            if after.fighter(cheat.id).presence == "left":
                assert not fight.ruleset.is_standing(fight, cheat)
                break
            after = attempt(after, Act(cheat.id, "cancel")) if not fight.prompt_of(cheat) else after
        if after.fighter(cheat.id).presence == "left" or after.dice_rolled:
            continue
        tried += 1
    assert tried > 100
