"""Steps are stored compressed, and read as if they were not. Years of fights slow no new one down."""

import json

import pytest
from django.db import connection

from tests.fights.scenes import live, position, restart
from world.fights.models import Step
from world.fights.packing import PARTS, pack, unpack


@pytest.fixture
def fought(game):
    ann = game.player("Ann")
    for line in ("+combat/start", "+combat/join", "+combat/add 9 vampire", "+combat/note Zoë\u2028%rwaits."):
        ann.type(line)
    return ann


def test_what_is_packed_comes_back_whole_or_without_its_state():
    texts = dict(zip(PARTS, ('{"do":"é\\n"}', "[]", '["\u2028"]', "{}" * 20_000), strict=True))
    packed = pack(*(text.encode() for text in texts.values()))
    assert unpack(packed) == texts
    assert unpack(packed, with_state=False) == {name: texts[name] for name in PARTS[:3]}


def test_a_step_is_stored_once_and_small(fought):
    with connection.cursor() as cursor:
        cursor.execute("SELECT intent || dice || events || state, length(packed) FROM fights_step ORDER BY id DESC")
        plain, size = cursor.fetchone()
    assert plain == ""
    assert size < 900
    assert len(json.loads(Step.objects.latest("id").state)["fighters"]) == 10


def test_a_deferred_part_is_read_when_asked_for(fought):
    assert Step.objects.defer("state").latest("id").state == Step.objects.latest("id").state


def test_plain_and_packed_steps_are_one_fight(game, fought):
    for step in Step.objects.all():
        Step.objects.filter(pk=step.pk).update(packed=None, format=1, **{part: getattr(step, part) for part in PARTS})
    before = position(game)
    restart(game)
    assert position(game) == before
    fought.type("+combat/add vampire=Late")
    assert len(live(game).fight.present) == 11
    assert "adds Vampire" in fought.type("+combat/log")
    assert set(Step.objects.values_list("format", flat=True)) == {1, 2}


@pytest.mark.sqlite
def test_a_fight_reads_none_of_a_characters_old_seats(ann, boss):
    asked = []

    def note(execute, statement, values, many, context):
        asked.append((statement, values))
        return execute(statement, values, many, context)

    with connection.execute_wrapper(note):
        for line in ("+heal Ann=9", "+combat/start", "+combat/join", "+combat/stop"):
            (ann if "join" in line else boss).type(line)
    on_seats = [each for each in asked if "fights_seat" in each[0] and not each[0].startswith("INSERT")]
    assert len(on_seats) > 3
    for statement, values in on_seats:
        plan = connection.cursor().execute(f"EXPLAIN QUERY PLAN {statement}", values).fetchall()
        assert "fights_seat_character_id" not in str(plan), statement
