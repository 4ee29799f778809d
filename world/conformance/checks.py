"""The properties. Each is named for what must hold, and raises Nonconforming where it does not."""

import re
from collections.abc import Callable
from contextlib import suppress
from random import Random

import msgspec

from world.conformance.inventing import SECRET
from world.conformance.players import Arena, attempt, some_answer, some_typing
from world.core.errors import Refused
from world.core.page import Table
from world.engine import arrivals, effects, intents, inventions, play, stored
from world.engine.dice import RandomDice
from world.engine.events import BYSTANDER, REFEREE, Viewer, seen_by
from world.engine.fight import AnyFight
from world.engine.hiding import sections_of
from world.engine.odds import odds
from world.engine.orders import parse_order
from world.engine.parts import Effect
from world.engine.roster import MOST_FIGHTERS
from world.engine.simulation import play_out
from world.engine.view import Views, choices_of, question_of, scene_of

Check = Callable[[Arena], None]
CHECKS: list[Check] = []


class Nonconforming(Exception):
    pass


def check(function: Check) -> Check:
    CHECKS.append(function)
    return function


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Nonconforming(otherwise)


def everything_shown(fight: AnyFight, viewer: Viewer) -> str:
    shown: list[object] = [Views(fight).rows(viewer), scene_of(fight, viewer), seen_by(viewer, fight.events)]
    for prompt in fight.state.prompts:
        if viewer.knows(prompt.fighter):
            shown += [question_of(fight, prompt), choices_of(fight, prompt)]
    return stored.encode(shown)


def _orcs(fight: AnyFight, number: int = 1) -> intents.Intent:
    return arrivals.Add("Orc", msgspec.to_builtins(fight.ruleset.sheets.starting(fight.tables)), 1, "Ref", number)


@check
def it_has_what_the_shared_commands_need(arena: Arena) -> None:
    ruleset, rules, tables = arena.ruleset, arena.ruleset.sheets, arena.tables
    faults = rules.faults(tables, rules.starting(tables))
    expect(not faults, f"a new character's sheet breaks the rules. {' '.join(faults)}")
    for name in rules.template_names(tables):
        expect(rules.describe(tables, rules.template(tables, name), rules.vitals_type()), f"{name} has an empty sheet")
    for verb in ("attack", "done", "wield", "wear"):
        expect(verb in ruleset.verbs_by_name, f"there is no verb {verb}")
    for verb in ruleset.verbs_by_name:
        expect(re.fullmatch("[a-z]+", verb), f"the verb '{verb}' is not made of the letters a to z")
    first = next(iter(ruleset.standing_orders), None)
    is_defense = first and first.name == "defense" and {"ask", "best", "none"} <= set(first.values)
    expect(is_defense, "the first standing order must be defense, with the values ask, best and none")


@check
def every_choice_default_and_tactic_is_accepted(arena: Arena) -> None:
    ruleset = arena.ruleset
    for fight in arena.states(seeds=5, steps=30, rulings=0.2):
        for prompt in fight.state.prompts[:2]:
            offered = [choice.command for choice in choices_of(fight, prompt)]
            expect(offered, f"a prompt of the kind {prompt.kind} has no choices")
            for command in {*offered, ruleset.default(fight, prompt), play.tactic(fight, prompt)}:
                scratch = fight.copy(fight.dice)
                try:
                    play.give(scratch, scratch.fighter(prompt.fighter), command)
                except Refused as refusal:
                    raise Nonconforming(f"'{command}' is offered, and then refused. {refusal}") from None


@check
def random_players_finish_fights(arena: Arena) -> None:
    finished, seeds = 0, arena.seeds(12)
    for seed in seeds:
        fight, random = arena.melee(seed), Random(seed)
        for _ in range(1500):
            if fight.decided:
                finished += 1
                break
            expect(fight.state.prompts, "a fight stalled, with two sides standing and nobody asked")
            some_answer(fight, random, tactical=0.7).resolve(fight)
    # Armor can outmatch every weapon in a fight.
    expect(finished >= len(seeds) * 3 // 4, f"only {finished} of {len(seeds)} fights ended in 1,500 moves")


@check
def no_ruling_or_mistyping_stalls_a_fight(arena: Arena) -> None:
    for fight in arena.states(seeds=25, steps=80, rulings=0.4):
        asked, present = [prompt.fighter for prompt in fight.state.prompts], [fighter.id for fighter in fight.present]
        expect(asked or fight.decided, "a fight stalled, with two sides standing and nobody asked")
        expect(len(asked) == len(set(asked)), "someone is asked two things at once")
        expect(set(asked) <= set(present), "someone who is not in play is asked")
        expect(sorted(f.id for f in arena.ruleset.acting_order(fight)) == present, "acting_order is not all in play")
        before = stored.encode(fight.state)
        play.refresh(fight)
        everything_shown(fight, REFEREE)
        for fighter in fight.present[:2]:
            expect(arena.ruleset.actions(fight, fighter), "the list of actions is empty")
        expect(stored.encode(fight.state) == before, "showing a fight, or calling proceed again, changes it")


@check
def every_state_survives_storing(arena: Arena) -> None:
    ruleset, version = arena.ruleset, arena.ruleset.state_version
    for fight in arena.states(seeds=6, rulings=0.2):
        expect(stored.decode(ruleset, "state", stored.encode(fight.state), version) == fight.state, "the state changes")
        for fighter in fight.present[:1]:
            sheet, vitals = fight.sheet(fighter), ruleset.vitals_of(fight, fighter)
            expect(stored.decode(ruleset, "sheet", stored.encode(sheet), version) == sheet, "a sheet changes")
            expect(stored.decode(ruleset, "vitals", stored.encode(vitals), version) == vitals, "vitals change")
    tables = stored.decode(ruleset, "tables", stored.encode_tables(arena.tables), version)
    expect(tables == arena.tables, "the tables change")


@check
def the_same_dice_give_the_same_fight_stored_or_not(arena: Arena) -> None:
    for seed in arena.seeds(4):
        kept, reloaded, random = arena.melee(seed), arena.melee(seed), Random(seed)
        while not kept.decided and kept.round < 8:
            answer = some_answer(kept, random)
            kept.events, kept.move, reloaded = [], 0, reloaded.copy(reloaded.dice)
            answer.resolve(kept)
            answer.resolve(reloaded)
            same = (kept.state, kept.events) == (reloaded.state, reloaded.events)
            expect(same, "it keeps something outside the fight, or rolls dice that it was not given")


@check
def a_refused_command_changes_nothing(arena: Arena) -> None:
    refusals, random = 0, Random(1)
    for fight in arena.states(seeds=6, steps=30):
        before = stored.encode(fight.state)
        for _ in range(12):
            typed, scratch = some_typing(fight, random), fight.copy(fight.dice)
            fighter_id = random.choice([typed.fighter, *(prompt.fighter for prompt in fight.state.prompts)])
            try:
                play.give(scratch, scratch.fighter(fighter_id), typed.command)
            except Refused:
                refusals += 1
                expect((stored.encode(scratch.state), scratch.events) == (before, []), f"'{typed.command}' does")
    expect(refusals, "nothing is ever refused")


@check
def a_sealed_order_looks_the_same_whatever_it_is(arena: Arena) -> None:
    for fight in arena.states(seeds=4, steps=25):
        sealed = [prompt for prompt in fight.state.prompts if prompt.sealed]
        if len(sealed) < 2:
            continue
        prompt, other = sealed[:2]
        looks = set()
        for choice in choices_of(fight, prompt):
            scratch = fight.copy(RandomDice(Random(0)))
            if arena.ruleset.verbs_by_name[parse_order(choice.command).verb].answers:
                play.give(scratch, scratch.fighter(prompt.fighter), choice.command)
                if not scratch.prompt_of(scratch.fighter(prompt.fighter)):
                    looks.add(everything_shown(scratch, Viewer(frozenset({other.fighter}))))
        expect(len(looks) <= 1, "another player can tell two of them apart")


@check
def hidden_fighters_and_health_figures_reach_no_player(arena: Arena) -> None:
    for fight in arena.states(seeds=10, rulings=0.4):
        for fighter in fight.present[:3]:
            viewer = Viewer(frozenset({fighter.id}))
            expect("Lurker" not in everything_shown(fight, viewer), "a hidden fighter's name is shown")
            known = [row.name for row in Views(fight).rows(viewer) if row.health.current is not None]
            expect(known == [fighter.name], "someone else's health is shown")


@check
def a_hidden_effect_is_named_to_no_other_player(arena: Arena) -> None:
    for fight in arena.states(seeds=8, rulings=0.3):
        for fighter in fight.present[:2]:
            told = any(SECRET in event.private.get(fighter.id, "") for event in fight.events)
            if not (told or effects.named(fighter, SECRET)):
                shown = everything_shown(fight, Viewer(frozenset({fighter.id})))
                expect(SECRET not in shown, "it is shown to someone who does not bear it")


@check
def an_effect_of_one_round_covers_a_turn_whenever_it_is_given(arena: Arena) -> None:
    for fight in arena.states(seeds=3, steps=12):
        for bearer in [f.id for f in fight.present if fight.ruleset.is_standing(fight, f)][:2]:
            scratch, had_turn = fight.copy(fight.dice), False
            inventions.Afflict([bearer], "Ref", Effect("Hex", rounds=1)).apply(scratch)
            fighter = scratch.fighter(bearer)
            while effects.named(fighter, "Hex") and not scratch.decided and scratch.round < fight.round + 9:
                prompt = scratch.state.prompts[0]
                had_turn = had_turn or (prompt.fighter == bearer and not prompt.reaction)
                play.give(scratch, scratch.fighter(prompt.fighter), play.tactic(scratch, prompt))
            if arena.ruleset.is_standing(scratch, fighter) and not scratch.decided:
                expect(had_turn, "it ends before its bearer has had one")


@check
def closed_numbers_stay_out_of_public_rolls(arena: Arena) -> None:
    for fight in arena.states(seeds=3):
        public = [roll for seen in seen_by(BYSTANDER, fight.events) for roll in seen.rolls]
        expect(arena.ruleset.open_numbers or not public, "open_numbers is off, and a roll has no owner")


@check
def each_term_names_a_news_page_that_exists(arena: Arena) -> None:
    news = arena.ruleset.news(arena.tables, arena.ruleset.default_options)
    for table in (block for page in news.values() for block in page.blocks if isinstance(block, Table)):
        expect({len(row) for row in table.rows} <= {len(table.columns)}, f"the chart {table.columns} is uneven")
    rolls = [roll for fight in arena.states(seeds=6) for event in fight.events for roll in event.rolls]
    for topic in ("combat", "weapons", "armor", "healing", *(term.topic for roll in rolls for term in roll.terms)):
        expect(not topic or topic in news, f"there is no page '{topic}'")


@check
def adding_or_removing_a_bystander_leaves_the_turn_where_it_is(arena: Arena) -> None:
    for fight in arena.states(seeds=5, steps=25):
        if fight.begun and not fight.decided:
            scratch = fight.copy(fight.dice)
            _orcs(scratch).resolve(scratch)
            expect({p.id for p in fight.state.prompts} <= {p.id for p in scratch.state.prompts}, "adding moves it")
            arrivals.Leave([scratch.find("Orc").id], by="Ref").resolve(scratch)
            expect((scratch.round, scratch.state.prompts) == (fight.round, fight.state.prompts), "removing moves it")


@check
def rounds_never_go_backwards_and_prompt_ids_never_repeat(arena: Arena) -> None:
    for seed in arena.seeds(6):
        fight, random, closed = arena.melee(seed), Random(seed), set[int]()
        for _ in range(60):
            if not fight.state.prompts:
                break
            meddles = random.random() < 1 / 3
            after = attempt(fight, arena.some_meddling(fight, random) if meddles else some_answer(fight, random))
            still_open = {prompt.id for prompt in after.state.prompts}
            expect(after.round >= fight.round, "a round went backwards")
            expect(not still_open & closed, "a closed prompt opened again")
            closed |= {prompt.id for prompt in fight.state.prompts} - still_open
            fight = after


@check
def rejoining_refills_nothing(arena: Arena) -> None:
    ruleset = arena.ruleset
    for fight in arena.states(seeds=6, steps=30):
        idle = [f for f in fight.present if not fight.prompt_of(f) and ruleset.is_standing(fight, f)]
        for fighter in idle[:1] if fight.begun else []:
            scratch = fight.copy(fight.dice)
            arrivals.Leave([fighter.id]).resolve(scratch)
            left = scratch.fighter(fighter.id)
            gone, vitals = ruleset.card(scratch, left, REFEREE), ruleset.vitals_of(scratch, left)
            if ruleset.is_standing(scratch, left):
                left.body = ruleset.embody(scratch, scratch.sheet(left), vitals, left.body)
                back = ruleset.card(scratch, left, REFEREE)
                expect((back.cells, back.initiative) == (gone.cells, gone.initiative), "embody ignores `earlier`")


@check
def fighters_from_one_template_share_nothing(arena: Arena) -> None:
    fight = arena.duel()
    _orcs(fight, 2).resolve(fight)
    twin = fight.find("Orc2")
    before = stored.encode([twin, fight.sheet(twin)])
    for weapon in sections_of(arena.tables).get("weapons", ()):
        with suppress(Refused):
            play.give(fight, fight.find("Orc1"), f"wield {weapon}")
        expect(not fight.begun, "taking up a weapon begins the fight")
    arena.ruleset.hurt(fight, fight.find("Orc1"), 3, "")
    expect(stored.encode([twin, fight.sheet(twin)]) == before, "changing one changes the other")
    expect(fight.find("Orc1").body != twin.body, "hurt changes nothing")


@check
def tactics_alone_settle_a_fight_of_new_characters(arena: Arena) -> None:
    play_out(fight := arena.duel())
    expect(fight.begun and fight.decided, f"both still stand after {fight.round} rounds")


@check
def odds_are_chances_and_change_nothing(arena: Arena) -> None:
    fight = arena.duel()
    before = stored.encode(fight.state)
    found = odds(fight, 0, parse_order("attack Bob"))
    expect(found.target == 1 and 0 <= found.fell <= found.hit <= 1, f"they are {found}")
    expect(stored.encode(fight.state) == before, "rehearse changes the fight that it was copied from")


@check
def wounds_last_and_heal_with_time(arena: Arena) -> None:
    ruleset, rules, tables, fight = arena.ruleset, arena.ruleset.sheets, arena.tables, arena.duel()
    sheet, whole = fight.sheets[0], rules.vitals_type()
    expect(ruleset.vitals_of(fight, fight.fighter(0)) == whole, "joining a fight changes the vitals")
    full = rules.health(tables, sheet, whole).current
    ruleset.hurt(fight, fight.fighter(0), wound := min(4, full - 1), "")
    hurt = ruleset.vitals_of(fight, fight.fighter(0))

    def after(days: float) -> int:
        return rules.health(tables, sheet, rules.recover(tables, sheet, hurt, days, fight.dice)).current

    expect(rules.health(tables, sheet, hurt).current == after(0.001) == full - wound, "a wound does not last")
    expect(rules.describe_wounds(tables, sheet, hurt), "describe_wounds says nothing")
    days = rules.days_to_heal(tables, sheet, hurt)
    expect(days is None or (days > 0 and after(3650) == full), "rest does not heal as days_to_heal says")
    expect(rules.health(tables, sheet, rules.healed(hurt)).current == full, "healed leaves a wound")


@check
def nonlethal_spares_player_characters(arena: Arena) -> None:
    fight = arena.duel()
    fight.options["nonlethal"] = "on"
    with suppress(Refused):
        for _ in range(6):
            arena.ruleset.hurt(fight, fight.fighter(0), 500, "")
    expect(not arena.ruleset.is_standing(fight, fight.fighter(0)), "3,000 damage leaves one standing")
    expect(not arena.ruleset.is_dead(fight, fight.fighter(0)), "one dies")


@check
def a_full_fight_takes_a_step(arena: Arena) -> None:
    fight = arena.duel()
    _orcs(fight, MOST_FIGHTERS - 2).resolve(fight)
    intents.Skip([prompt.id for prompt in fight.state.prompts], "Ref").resolve(fight)
    expect(len(fight.present) == MOST_FIGHTERS and fight.state.prompts, "nobody is asked after it")
