"""One player cannot fill the disk, and nobody who plays ever meets the limit."""

from random import Random

import pytest

from world.core import allowance
from world.fights.models import Step
from world.scenes.models import Line

REFUSAL = "That was not stored: one player can store 4 MB at once, and then 64 kB a second. Try again in 10 seconds."
LONG = "word " * 1_500


def pose_until_refused(player):
    for count in range(1_000):
        if "not stored" in (said := player.type(f":{LONG}")):
            return count, said
    return None


@pytest.fixture
def small(monkeypatch):
    """A fortieth of the real allowance, which is quicker to use up."""
    monkeypatch.setattr(allowance, "AT_ONCE", 100_000)


def test_long_poses_are_refused_past_four_megabytes_and_only_for_a_while(clock, ann, bob):
    ann.type("+scene/start A flood")
    count, said = pose_until_refused(ann)
    assert said == REFUSAL
    assert Line.objects.filter(author="Ann").count() == count
    assert 4_000_000 / 2.1 < count * len(LONG) < 4_000_000  # A pose is stored as typed and as shown.
    assert "Arena" in ann.type("look")
    assert bob.type(":waves.") == "Bob waves."
    clock.wait(10)
    assert ann.type(":waves.") == "Ann waves."


def test_steps_are_counted_and_a_refused_one_changes_nothing(clock, small, ann):
    for line in ("+combat/start", "+combat/add 199 vampire"):
        ann.type(line)
    lines = (f"+combat/note {number}" for number in range(200))
    assert any("not stored" in ann.type(line) for line in lines)
    steps = Step.objects.count()
    assert "not stored" in ann.type("+combat/mod Vampire1=-1/smoke")
    assert Step.objects.count() == steps


def test_fifty_small_steps_a_second_always_pass(clock, small, ann):
    for line in ("+scene/start A brawl", "+combat/start", "+combat/add 10 vampire"):
        ann.type(line)
    random = Random(1)
    for number in range(500):
        assert "not stored" not in ann.type(f"+combat/init Vampire{number % 10 + 1}={random.randrange(30)}")
        clock.wait(0.02)
    assert Step.objects.count() > 450
    assert ann.character.ndb.allowance._left > 95_000


def test_the_websites_forms_count_with_commands(clock, small, ann, client):
    ann.type("+scene/new A flood")
    ann.type(":begins.")
    client.force_login(ann.account)
    line = Line.objects.get()
    sent = [client.post(f"/scenes/{line.scene_id}/{line.number}/", {"text": f":{each} {LONG}"}) for each in range(15)]
    assert sent[0].status_code == 302
    assert "That was not stored" in sent[-1].content.decode()
    assert "not stored" in ann.type(":goes on.")


def test_staff_are_not_limited(clock, small, boss):
    boss.type("+scene/start An import")
    assert all("not stored" not in boss.type(f":{LONG}") for _ in range(20))
