"""The soak run, and proof that each of its checks can fail."""

import re
import subprocess
import sys

import pytest

from server.home import CODE
from tools.soak import audit, writing_audit
from tools.soak.players import Sighting
from tools.soak.scribe import Receipt
from world.boards.models import Forum, Post
from world.fights.models import Fight, FightSheet, Seat, Step
from world.jobs.models import Comment
from world.scenes.models import Line, Scene
from world.sheets.models import LedgerEntry, Sheet


@pytest.mark.live
@pytest.mark.sqlite
def test_a_short_soak_loses_nothing(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "must never be used")
    command = [sys.executable, "-m", "server.cli", "soak", "--kills", "3", "--seed", "1"]
    done = subprocess.run(command, cwd=CODE, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Kills: server 2, portal 1." in done.stdout
    assert done.stdout.count("\nok ") == 6
    assert re.search(r"writer: awards \d+, poses \d+, posts \d+, requests \d+, scenes \d+\.", done.stdout)


@pytest.fixture
def sightings(game):
    """What Ann saw of a fight that was stopped, reopened and stopped again."""
    ann, bob, boss = game.player("Ann"), game.player("Bob"), game.staff()
    lines = [(boss, "+combat/start"), (ann, "+combat/join"), (bob, "+combat/join"), (boss, "+damage Bob=3")]
    lines += [(boss, "+combat/stop"), (boss, "+combat/reopen {id}"), (boss, "+damage Ann=2"), (boss, "+combat/stop")]
    seen = []
    for player, line in lines:
        heard = player.type(line.format(**ann.last("combat_state") or {})) * (player is ann) + ann.heard()
        state = ann.last("combat_state")
        seen.append(Sighting("Ann", state["id"], state["step"], state["waiting"], heard))
    assert [sighting.step for sighting in seen] == list(range(1, 9))
    return seen


CHECKS = {
    "lost": lambda sightings: audit.lost_results(sightings, ["Boss"]),
    "half": lambda _: audit.half_applied(),
    "twice": lambda _: audit.settled_twice(),
}


def step(number):
    return Step.objects.filter(number=number)


def settle_again():
    entry = LedgerEntry.objects.latest("pk")
    entry.pk = None
    entry.save()


def test_a_sound_game_passes(sightings):
    assert [fault for check in CHECKS.values() for fault in check(sightings)] == []


@pytest.mark.parametrize(
    ("check", "harm", "said"),
    [
        ("lost", lambda: step(8).delete(), "Ann saw step 8 .* not in the journal"),
        ("lost", lambda: step(7).update(events=step(4).get().events), "step 7 .* another in its place"),
        ("lost", lambda: step(3).update(state=step(1).get().state), "step 3 .* another in its place"),
        ("half", lambda: step(4).delete(), "steps are missing"),
        ("half", lambda: step(7).update(state="{"), "cannot be read"),
        ("half", lambda: Fight.objects.update(status="active"), "last step does not bear out"),
        ("half", lambda: FightSheet.objects.all().delete(), "has no sheet"),
        ("half", lambda: Seat.objects.update(open=True), "seats are not its fighters"),
        ("half", lambda: LedgerEntry.objects.latest("pk").delete(), "wounds unsettled"),
        ("half", lambda: Sheet.objects.update(vitals="{}"), "sheet does not show ledger entry"),
        ("twice", settle_again, "too many for step 8"),
        ("twice", lambda: LedgerEntry.objects.update(reversed_by=""), "too many for step 5"),
    ],
)
def test_each_check_can_fail(sightings, check, harm, said):
    harm()
    assert re.search(said, "\n".join(CHECKS[check](sightings)))


@pytest.fixture
def receipts(game, community):
    scribe, _, _ = game.staff(), game.player("Dee"), game.player("Eve")
    lines = {
        "post": "+bbpost 2/A subject={}",
        "request": "+request Help={}",
        "award": "+xp/award Dee,Eve=1/{}",
        "scene": "+scene/new {}",
        "pose": ":writes {}",
    }
    written = [Receipt(kind, f"mark{number}x") for number, kind in enumerate(lines)]
    for kind, mark in written:
        scribe.type(lines[kind].format(mark))
    assert [*writing_audit.lost(written), *writing_audit.half_or_twice()] == []
    return written


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda: Post.objects.update(text=""), "post mark0x was acknowledged"),
        (lambda: Comment.objects.all().delete(), "(?s)request mark1x was acknowledged.*has no text"),
        (lambda: LedgerEntry.objects.latest("pk").delete(), "award mark2x is stored 1 times"),
        (lambda: Scene.objects.update(title=""), "scene mark3x was acknowledged"),
        (lambda: Line.objects.all().delete(), "(?s)pose mark4x was acknowledged.*counts 1 lines, and holds 0"),
        (lambda: Forum.objects.update(posts=2), "Board 2 counts 2 posts, and holds 1"),
    ],
)
def test_each_check_of_writing_can_fail(receipts, harm, said):
    harm()
    assert re.search(said, "\n".join([*writing_audit.lost(receipts), *writing_audit.half_or_twice()]))
