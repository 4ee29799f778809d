"""What a game's own code can hear, and the one inbox."""

import pytest
from django.dispatch import Signal

from world.core import signals


@pytest.fixture
def hearing(django_capture_on_commit_callbacks):
    """Type lines, and give what one signal carried."""

    def hear(signal, *typed, before=lambda **_: None):
        heard = []

        def listen(sender, signal, **facts):
            heard.append(facts)

        for subscriber in (before, listen):
            signal.connect(subscriber)
        with django_capture_on_commit_callbacks(execute=True):
            for player, line in typed:
                player.type(line)
        for subscriber in (before, listen):
            signal.disconnect(subscriber)
        return heard

    return hear


def test_a_fights_end_is_heard_even_after_a_failing_subscriber(hearing, game, ann, boss):
    lines = [(boss, "+combat/start mock"), (ann, "+combat/join"), (boss, "+combat/add thug"), (boss, "+combat/skip")]
    lines += [(boss, "+combat/set Thug/out=on"), (boss, "+combat/stop")]
    (heard,) = hearing(signals.fight_ended, *lines, before=lambda **_: 1 / 0)
    assert heard == {
        "fight": boss.last("combat_state")["id"],
        "room": game.room.id,
        "ruleset": "cinematic",
        "mock": True,
        "private": False,
        "winners": ["Ann"],
        "characters": [ann.character.id],
    }


def test_poses_letters_and_sheets_are_heard_and_refusals_are_not(hearing, game, ann, bob):
    own = ann.character.id
    pose = {"room": game.room.id, "character": own, "text": "Ann waves.", "scene": 0}
    assert hearing(signals.pose_made, (ann, ":waves.")) == [pose]
    letter = {"author": own, "recipients": [bob.character.id]}
    assert hearing(signals.letter_sent, (ann, "@mail Nobody=a/b"), (ann, "@mail Bob=a/b")) == [letter]
    assert hearing(signals.sheet_submitted, (ann, "+sheet/submit")) == [{"character": own, "ruleset": "cinematic"}]


def test_a_signal_outside_a_transaction_needs_no_database():
    heard, signal = [], Signal()
    signal.connect(lambda text, **_: heard.append(text), weak=False)
    signals.announce(signal, text="Ann waves.")
    assert heard == ["Ann waves."]


def test_the_inbox_is_a_line_now_a_line_at_login_and_a_count(ann, bob):
    assert "Nothing is waiting" in bob.type("+inbox")
    ann.type("@mail Bob=Fares/They go up.")
    assert "New mail from Ann. Type @mail 1" in bob.heard()
    assert bob.last("char_inbox")["count"] == 1
    assert "You have 1 unread letter." in bob.reconnect()
    assert "You have 1 unread letter." in bob.type("+inbox")
    bob.type("@mail 1")
    assert bob.last("char_inbox") == {"count": 0, "lines": []}
