"""Commands that cost nothing gain nothing."""

from random import Random

import msgspec
import pytest

from tests.rulesets.players import RULESETS, arena
from world.conformance.players import attempt
from world.engine import arrivals, play
from world.engine.events import REFEREE
from world.engine.intents import Act
from world.engine.view import Views, choices_of
from world.rulesets.registry import rulesets

SHIPPED = list(rulesets())


def leaving(fight, fighter, how="leave"):
    after = attempt(fight, arrivals.Leave([fighter.id], how))
    assert after.fighter(fighter.id).presence == "left", "Anyone can always get out."
    return after


def rejoining(fight, fighter, *, mock=False, team=""):
    """With no wounds at all, which is the most that could be got meanwhile."""
    sheet, vitals = map(msgspec.to_builtins, (fight.sheet(fighter), fight.ruleset.sheets.vitals_type()))
    return attempt(fight, arrivals.Join(fighter.character, fighter.name, sheet, vitals, team, mock=mock))


def freely(fight, cheat, random):
    for _ in range(random.randint(1, 3)):
        fight = leaving(fight, cheat, random.choice(["leave", "flee"]))
        fight = rejoining(fight, cheat, team=random.choice(["", "Turncoats"]), mock=random.random() < 0.5)
        fight = rejoining(fight, cheat)
    return fight


def moment(fight):
    return fight.round, sorted((prompt.fighter, prompt.kind) for prompt in fight.state.prompts)


def rows(fight):
    views = Views(fight)
    return {each.id: views.row(each, REFEREE) for each in fight.present}


@pytest.mark.parametrize("key", SHIPPED)
def test_no_leaving_and_rejoining_leaves_a_fighter_better_off_or_a_foe_worse_off(key):
    random, compared = Random(0), 0
    for fight in arena(RULESETS[key]).states(seeds=20, steps=40):
        cheat = random.choice(fight.present)
        if fight.decided or not (fight.begun and fight.ruleset.is_standing(fight, cheat)):
            continue
        after = freely(fight, cheat, random)
        if moment(after) != moment(fight):
            continue
        compared += 1
        before, now = rows(fight), rows(after)
        assert now[cheat.id].health.current <= before[cheat.id].health.current
        assert all(now[each].health.current >= before[each].health.current for each in before if each != cheat.id)
        assert [(row.team, row.position) for row in now.values()] == [
            (row.team, row.position) for row in before.values()
        ]
        if now[cheat.id].health == before[cheat.id].health:
            for column, cell in before[cheat.id].cells.items():
                assert now[cheat.id].cells[column] in (cell, "0")
            assert fight.ruleset.is_grappled(after, after.fighter(cheat.id)) == fight.ruleset.is_grappled(fight, cheat)
    assert compared > 20


def braced(fight, random):
    """After whatever those who must react can do without answering."""
    for prompt in [prompt for prompt in fight.state.prompts if prompt.reaction]:
        tried = [attempt(fight, Act(prompt.fighter, choice.command)) for choice in choices_of(fight, prompt)]
        fight = random.choice([fight, *(each for each in tried if moment(each) == moment(fight))])
    return fight


@pytest.mark.parametrize("key", SHIPPED)
def test_what_is_declared_and_cancelled_costs_a_foe_nothing(key):
    random, compared = Random(0), 0
    for fight in arena(RULESETS[key]).states(seeds=8, steps=30):
        for prompt in [prompt for prompt in fight.state.prompts if fight.begun and not prompt.reaction][:1]:
            declared = attempt(fight, Act(prompt.fighter, random.choice(choices_of(fight, prompt)).command))
            met = braced(declared, random)
            after = attempt(met, Act(prompt.fighter, "cancel"))
            if after is met or any(event.rolls for event in declared.events) or moment(after) != moment(fight):
                continue
            compared += 1
            assert rows(after) | {prompt.fighter: None} == rows(fight) | {prompt.fighter: None}
    assert compared


@pytest.mark.parametrize("key", ["cinematic", "horizon"])
def test_whoever_is_gone_for_each_of_a_foes_turns_gets_none_of_their_own(key):
    fight, own_turns = arena(RULESETS[key]).duel(), 0
    cheat, foe = fight.fighter(fight.state.prompts[0].fighter), fight.fighter(1 - fight.state.prompts[0].fighter)
    for _ in range(6):
        if fight.prompt_of(fight.fighter(cheat.id)):
            own_turns += 1
            fight = attempt(fight, Act(cheat.id, "done"))
        fight = attempt(leaving(fight, cheat), Act(foe.id, "done"))
        fight = rejoining(fight, cheat)
    assert own_turns == 1
    fight = attempt(fight, Act(foe.id, "done"))
    assert play.waiting_on(fight) == [cheat.name]
