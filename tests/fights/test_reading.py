"""Fights that are good to read, and to hear."""

import re

import pytest

from tests.fights.scenes import hit, said
from world.scenes.models import Line


def test_a_swarms_blows_are_one_paragraph_with_each_sum_in_why(game, clock):
    ann, boss = game.player("Ann"), game.staff()
    said(boss, "+sheet/set Ann/con=90", "+combat/start", "+combat/add 5 thug/auto", "+combat/init Thug*=1")
    said(ann, "+defense best", "+combat/join")
    blows = [line for line in ann.type("done").split("\n") if re.search(r"hits|miss", line)]
    assert len(blows) == 1
    assert all(f"Thug{number}" in blows[0] for number in range(1, 6))
    assert len(re.findall(r"Thug\d .* Ann.*: \d+", ann.type("+combat/why"))) == 5


def test_a_log_has_each_attack_once_and_not_what_was_undone(duel, django_capture_on_commit_callbacks):
    duel.boss.type("+scene/start A Duel")
    with django_capture_on_commit_callbacks(execute=True):
        hit(duel)
    assert Line.objects.filter(text__contains="Ann punches Bob").count() == 1
    duel.boss.type("+combat/undo")
    assert not Line.objects.filter(text__contains="Hit for").exists()


def test_undo_says_all_that_it_took(duel):
    said(duel.boss, "+combat/add human/auto", "+combat/init Human=1")
    said(duel.bob, "+defense best")
    said(duel.ann, "+defense best", "done")
    duel.bob.type("done")
    assert re.search(r"Bob ends the turn.*With it:.*Human", duel.boss.type("+combat/undo"))


def test_wounds_show_to_whoever_looks(duel):
    assert "hurt" not in duel.ann.type("look Bob")
    hit(duel)
    assert "Bob is hurt" in duel.ann.type("look Bob")
    duel.boss.type("+combat/stop")
    assert "Bob is hurt" in duel.ann.type("look Bob")


def test_help_lists_the_verbs_of_this_game_or_this_fight(game, clock):
    ann = game.player("Ann")
    assert "posture" not in ann.type("+help")
    ann.type("+combat/start immortals")
    index = ann.type("+help")
    assert "posture" in index
    assert "fury" not in index


def test_a_fight_decided_on_a_rounds_last_turn_opens_no_empty_round(duel):
    duel.boss.type("+combat/set Ann/lp=-9")
    duel.ann.type("done")
    duel.boss.type("+combat/dice 10 1 1 1")
    duel.bob.type("attack Ann")
    heard = duel.bob.heard() + duel.ann.type("defend none")
    assert "Only Bob is left standing" in heard
    assert "Round 2" not in heard


def test_a_board_is_spoken_in_sentences(game, clock, ruleset):
    ann, boss = game.player("Ann", screen_reader=True), game.staff()
    said(boss, f"+combat/start {ruleset}", "+combat/add 10 ruffian")
    ann.type("+combat/join")
    lines = ann.type("+combat").split("\n")
    assert len(lines) <= 9
    assert not re.search(r"\b(Att|Def|SL|Init)\b|<target>", " ".join(lines))
    assert re.fullmatch(r"You are unhurt[^\n]*\.", ann.type("+combat/me"))
    assert re.fullmatch(r"Against you: [^\n]*Ruffian\d+[^\n]*\.", ann.type("+combat/foes"))
    assert "Cost and effect" not in ann.type("+combat/actions")


def test_a_hit_on_you_gives_your_health_and_a_prompt_names_foes(game, clock, ruleset):
    ann, boss = game.player("Ann"), game.staff()
    said(boss, f"+combat/start {ruleset}", "+combat/add 2 ruffian/auto")
    heard = said(ann, "+defense none", "+combat/join")
    for _ in range(30):
        clock.wait(3)
        heard += ann.type("wait 5" if ruleset == "jiffy" else "done")
    assert re.search(r"health:? -?\d+ of \d+", heard)
    assert "<target>" not in heard


def test_brief_leaves_the_sums_to_why(duel):
    duel.bob.type("+brief on")
    assert "Ann hits Bob for 9 bash" in hit(duel)
    assert "17 against" in duel.ann.heard()
    assert "d10 rolled" in duel.bob.type("+combat/why")


@pytest.mark.parametrize(
    ("line", "found", "left_out"),
    [
        ("news pistol", "Bullet", "Crossbow"),
        ("+help kick", "2 x (Str + 1)", "Punch"),
        ("news/search crossbow", "weapons", "Pistol"),
    ],
)
def test_one_entry_of_a_chart_can_be_looked_up(game, line, found, left_out):
    page = game.player("Ann").type(line)
    assert found in page
    assert left_out not in page


def test_templates_are_listed_by_threat(game):
    page = game.player("Ann").type("news templates")
    assert page.index("Human") < page.index("Ruffian") < page.index("Thug") < page.index("Master Vampire")
