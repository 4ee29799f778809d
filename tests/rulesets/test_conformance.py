"""What every ruleset in the registry must do."""

import re
from random import Random

import msgspec
import pytest

from tests.rulesets.players import RULESETS, attempt, joining, random_fight, some_answer, some_ruling, some_typing
from tests.rulesets.table import ScriptedDice, shipped_tables
from world.engine import arrivals, intents, play, stored
from world.engine.dice import RandomDice
from world.engine.errors import Refused
from world.engine.events import BYSTANDER, REFEREE, Viewer, seen_by
from world.engine.fight import Fight
from world.engine.odds import odds
from world.engine.orders import parse_order
from world.engine.page import Table
from world.engine.simulation import play_out
from world.engine.view import Views

pytestmark = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)


def states(ruleset, seeds, steps=60, rulings=0.0):
    """The fight after each step of random play."""
    for seed in range(seeds):
        fight, random = random_fight(ruleset, seed), Random(seed)
        for _ in range(steps):
            if fight.present and random.random() < rulings:
                fight = attempt(fight, random.choice([some_ruling, some_typing])(fight, random))
            elif fight.state.prompts and not fight.decided:
                fight = fight.copy(fight.dice)
                some_answer(fight, random).resolve(fight)
            elif not rulings:
                break
            yield fight


def everything_shown(fight, viewer):
    shown = [Views(fight).rows(viewer), fight.ruleset.scene(fight, viewer), seen_by(viewer, fight.events)]
    for prompt in fight.state.prompts:
        if viewer.knows(prompt.fighter):
            shown += [fight.ruleset.question(fight, prompt), fight.ruleset.choices(fight, prompt)]
    return stored.encode(shown)


def duel(ruleset, seed=0):
    tables = shipped_tables(ruleset)
    fight = Fight(ruleset, tables, {}, RandomDice(Random(seed)))
    for number, name in enumerate(("Ann", "Bob")):
        joining(ruleset, number, name, ruleset.sheets.starting(tables)).resolve(fight)
    return fight


def test_random_players_finish_fights(ruleset):
    finished = 0
    for seed in range(12):
        fight, random = random_fight(ruleset, seed), Random(seed)
        for _ in range(1500):
            if fight.decided:
                finished += 1
                break
            assert fight.state.prompts, f"seed {seed} stalled"
            some_answer(fight, random, tactical=0.7).resolve(fight)
    assert finished >= 9  # Armor can outmatch every weapon in a fight.


def test_no_ruling_or_mistyping_stalls_a_fight(ruleset):
    for fight in states(ruleset, seeds=25, steps=80, rulings=0.4):
        asked = [prompt.fighter for prompt in fight.state.prompts]
        assert asked or fight.decided
        assert len(asked) == len(set(asked))
        assert set(asked) <= {fighter.id for fighter in fight.present}
        assert sorted(f.id for f in ruleset.acting_order(fight)) == [fighter.id for fighter in fight.present]
        before = stored.encode(fight.state)
        play.refresh(fight)
        everything_shown(fight, REFEREE)
        for fighter in fight.present[:2]:
            assert ruleset.actions(fight, fighter)
        assert stored.encode(fight.state) == before


def test_every_choice_default_and_tactic_is_accepted(ruleset):
    for fight in states(ruleset, seeds=5, steps=30, rulings=0.2):
        for prompt in fight.state.prompts[:2]:
            offered = [choice.command for choice in ruleset.choices(fight, prompt)]
            assert offered
            for command in {*offered, ruleset.default(fight, prompt), ruleset.tactic(fight, prompt)}:
                scratch = fight.copy(fight.dice)
                play.give(scratch, scratch.fighter(prompt.fighter), command)


def test_every_state_survives_storing(ruleset):
    for fight in states(ruleset, seeds=6, rulings=0.2):
        assert stored.decode(ruleset, "state", stored.encode(fight.state), ruleset.state_version) == fight.state
        for fighter in fight.present[:1]:
            for what, value in (("sheet", fight.sheet(fighter)), ("vitals", ruleset.vitals_of(fight, fighter))):
                assert stored.decode(ruleset, what, stored.encode(value), ruleset.state_version) == value
    tables = shipped_tables(ruleset)
    assert stored.decode(ruleset, "tables", stored.encode(tables), ruleset.state_version) == tables


def test_the_same_dice_give_the_same_fight_stored_or_not(ruleset):
    for seed in range(4):
        kept, reloaded = random_fight(ruleset, seed), random_fight(ruleset, seed)
        random = Random(seed)
        while not kept.decided and kept.round < 8:
            answer = some_answer(kept, random)
            kept.events, kept.move, reloaded = [], 0, reloaded.copy(reloaded.dice)
            answer.resolve(kept)
            answer.resolve(reloaded)
            assert (kept.state, kept.events) == (reloaded.state, reloaded.events)


def test_a_refused_command_changes_nothing(ruleset):
    refusals = 0
    random = Random(1)
    for fight in states(ruleset, seeds=6, steps=30):
        before = stored.encode(fight.state)
        for _ in range(12):
            typed, scratch = some_typing(fight, random), fight.copy(fight.dice)
            fighter_id = random.choice([typed.fighter, *(prompt.fighter for prompt in fight.state.prompts)])
            try:
                play.give(scratch, scratch.fighter(fighter_id), typed.command)
            except Refused:
                refusals += 1
                assert (stored.encode(scratch.state), scratch.events) == (before, []), typed.command
    assert refusals > 100


def test_a_sealed_order_looks_the_same_whatever_it_is(ruleset):
    for fight in states(ruleset, seeds=4, steps=25):
        sealed = [prompt for prompt in fight.state.prompts if prompt.sealed]
        if len(sealed) < 2:
            continue
        prompt, other = sealed[:2]
        looks = set()
        for choice in ruleset.choices(fight, prompt):
            scratch = fight.copy(ScriptedDice())
            if ruleset.verbs_by_name[parse_order(choice.command).verb].answers:
                play.give(scratch, scratch.fighter(prompt.fighter), choice.command)
                if not scratch.prompt_of(scratch.fighter(prompt.fighter)):
                    looks.add(everything_shown(scratch, Viewer(frozenset({other.fighter}))))
        assert len(looks) <= 1


def test_hidden_fighters_and_health_figures_reach_no_player(ruleset):
    lurked = False
    for fight in states(ruleset, seeds=10, rulings=0.4):
        lurked = lurked or "Lurker" in everything_shown(fight, REFEREE)
        for fighter in fight.present[:3]:
            viewer = Viewer(frozenset({fighter.id}))
            assert "Lurker" not in everything_shown(fight, viewer)
            assert [row.name for row in Views(fight).rows(viewer) if row.health.current is not None] == [fighter.name]
    assert lurked


def test_closed_numbers_stay_out_of_public_rolls(ruleset):
    for fight in states(ruleset, seeds=3):
        public = [roll for seen in seen_by(BYSTANDER, fight.events) for roll in seen.rolls]
        assert ruleset.open_numbers or not public


def test_each_term_names_a_news_page_that_exists(ruleset):
    news = ruleset.news(shipped_tables(ruleset), ruleset.default_options)
    assert {"combat", "weapons", "armor", "healing"} <= set(news)
    for table in (block for page in news.values() for block in page.blocks if isinstance(block, Table)):
        assert {len(row) for row in table.rows} <= {len(table.columns)}
    rolls = [roll for fight in states(ruleset, seeds=6) for event in fight.events for roll in event.rolls]
    assert rolls
    assert {term.topic for roll in rolls for term in roll.terms} <= {"", *news}


def test_adding_or_removing_a_bystander_leaves_the_turn_where_it_is(ruleset):
    sheet = msgspec.to_builtins(ruleset.sheets.starting(shipped_tables(ruleset)))
    for fight in states(ruleset, seeds=5, steps=25):
        if fight.begun and not fight.decided:
            scratch = fight.copy(fight.dice)
            arrivals.Add("Orc", sheet, 1, "Ref").resolve(scratch)
            assert {prompt.id for prompt in fight.state.prompts} <= {prompt.id for prompt in scratch.state.prompts}
            arrivals.Leave([scratch.find("Orc").id], by="Ref").resolve(scratch)
            assert (scratch.round, scratch.state.prompts) == (fight.round, fight.state.prompts)


def test_rounds_never_go_backwards_and_prompt_ids_never_repeat(ruleset):
    for seed in range(6):
        fight, random, closed = random_fight(ruleset, seed), Random(seed), set()
        for _ in range(60):
            if not fight.state.prompts:
                break
            after = attempt(fight, random.choice([some_answer, some_answer, some_ruling])(fight, random))
            still_open = {prompt.id for prompt in after.state.prompts}
            assert after.round >= fight.round
            assert not still_open & closed
            closed |= {prompt.id for prompt in fight.state.prompts} - still_open
            fight = after


def test_rejoining_refills_nothing(ruleset):
    checked = 0
    for fight in states(ruleset, seeds=6, steps=30):
        idle = [f for f in fight.present if not fight.prompt_of(f) and ruleset.is_standing(fight, f)]
        for fighter in idle[:1] if fight.begun else []:
            scratch = fight.copy(fight.dice)
            arrivals.Leave([fighter.id]).resolve(scratch)
            left = scratch.fighter(fighter.id)
            gone, vitals = ruleset.card(scratch, left, REFEREE), ruleset.vitals_of(scratch, left)
            if ruleset.is_standing(scratch, left):
                left.body = ruleset.embody(scratch, scratch.sheet(left), vitals, left.body)
                assert ruleset.card(scratch, left, REFEREE).cells == gone.cells
                assert ruleset.card(scratch, left, REFEREE).initiative == gone.initiative
                checked += 1
    assert checked


def test_fighters_from_one_template_share_nothing(ruleset):
    fight = duel(ruleset)
    arrivals.Add("Orc", msgspec.to_builtins(fight.sheets[0]), 1, "Ref", 2).resolve(fight)
    twin = fight.find("Orc2")
    before = stored.encode([twin, fight.sheet(twin)])
    for weapon in (name for name in shipped_tables(ruleset).weapons):
        try:
            play.give(fight, fight.find("Orc1"), f"wield {weapon}")
        except Refused:
            continue
        assert not fight.begun
    ruleset.hurt(fight, fight.find("Orc1"), 3, "")
    assert stored.encode([twin, fight.sheet(twin)]) == before
    assert fight.find("Orc1").body != twin.body


def test_tactics_alone_settle_a_fight_of_new_characters(ruleset):
    fight = duel(ruleset)
    play_out(fight)
    assert fight.begun
    assert fight.decided


def test_odds_are_chances_and_change_nothing(ruleset):
    fight = duel(ruleset)
    before = stored.encode(fight.state)
    found = odds(fight, 0, parse_order("attack Bob"))
    assert found.target == 1
    assert 0 <= found.fell <= found.hit <= 1
    assert stored.encode(fight.state) == before


def test_wounds_last_and_heal_with_time(ruleset):
    fight, rules, tables = duel(ruleset), ruleset.sheets, shipped_tables(ruleset)
    sheet, whole = fight.sheets[0], rules.vitals_type()
    assert ruleset.vitals_of(fight, fight.fighter(0)) == whole
    ruleset.hurt(fight, fight.fighter(0), 4, "")
    hurt = ruleset.vitals_of(fight, fight.fighter(0))
    full = rules.health(tables, sheet, whole).current
    assert rules.health(tables, sheet, hurt).current == full - 4
    assert rules.days_to_heal(tables, sheet, hurt) > 0
    assert rules.describe_wounds(tables, sheet, hurt)
    assert rules.health(tables, sheet, rules.recover(tables, sheet, hurt, 0.001, fight.dice)).current == full - 4
    assert rules.health(tables, sheet, rules.recover(tables, sheet, hurt, 3650, fight.dice)).current == full
    assert rules.health(tables, sheet, rules.healed(hurt)).current == full


def test_nonlethal_spares_player_characters(ruleset):
    fight = duel(ruleset)
    fight.options["nonlethal"] = "on"
    for _ in range(6):
        try:
            ruleset.hurt(fight, fight.fighter(0), 500, "")
        except Refused:
            break
    assert not ruleset.is_standing(fight, fight.fighter(0))
    assert not ruleset.is_dead(fight, fight.fighter(0))


def test_it_has_what_the_shared_commands_need(ruleset):
    rules, tables = ruleset.sheets, shipped_tables(ruleset)
    assert rules.faults(tables, rules.starting(tables)) == []
    assert len(rules.template_names(tables)) >= 5
    for name in rules.template_names(tables):
        assert rules.describe(tables, rules.template(tables, name), rules.vitals_type())
    assert {"attack", "done", "wield", "wear"} <= set(ruleset.verbs_by_name)
    assert all(re.fullmatch("[a-z]+", name) for name in ruleset.verbs_by_name)
    assert ruleset.standing_orders[0].name == "defense"
    assert {"ask", "best", "none"} <= set(ruleset.standing_orders[0].values)


def test_a_full_fight_takes_a_step(ruleset):
    fight = duel(ruleset)
    arrivals.Add("Orc", msgspec.to_builtins(fight.sheets[0]), 1, "Ref", 198).resolve(fight)
    intents.Skip([prompt.id for prompt in fight.state.prompts], "Ref").resolve(fight)
    assert len(fight.present) == 200
    assert fight.state.prompts
    with pytest.raises(Refused, match="at most 200 fighters"):
        arrivals.Add("Orc", msgspec.to_builtins(fight.sheets[0]), 1, "Ref").resolve(fight)
