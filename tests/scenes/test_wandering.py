from importlib import import_module
from random import Random

import pytest
from django.db import connection

from commands.base import APOLOGY
from tests.site.pages import Visitor
from world.core.online import scene_in
from world.scenes import members, queries
from world.scenes.models import Line, Participant, Scene

LINES = [
    *("+scene/new Tale", "+scene/new/open/slow Tale", "+scene/start Tale", "home", "+scene/return", "+scenes", "look"),
    *(f"+scene/{switch} N" for switch in ("join", "join", "join/afar", "watch", "leave", "stop", "resume", "pause")),
    *(f"+scene/{switch} N" for switch in ("unread", "lines", "catchup", "export")),
    *("+scene/invite N=WHO", "+scene/invite N=WHO", "+scene/uninvite N=WHO", "+scene/set N/privacy=private"),
    *("+scene/cut N/1", "+scene/edit N/2=sighs.", "+report WHO=why", "+summon WHO", "+summon/accept", "+where"),
    *(
        door + line
        for door in ("", "+in N=")
        for line in (
            *(":waves.", "+pose/undo", "+pose/fix waves=bows", "+recap", "+pose", "+roll 1d6", "+combat", "done"),
            *(
                "+combat/start",
                "+combat/join",
                "+combat/join",
                "attack WHO",
                "defend",
                "+combat/leave",
                "+combat/agree",
            ),
            *("+combat/stop", "+combat/pause", "+combat/resume", "+combat/undo", "+combat/referee WHO"),
        )
    ),
]


@pytest.mark.parametrize("seed", [0, 7])
def test_whatever_people_do_only_members_are_in_a_scenes_room(game, trio, monkeypatch, seed):
    monkeypatch.setattr(members, "BEGINNING", members.BEGINNING._replace(most=99))
    random, players = Random(seed), [*trio, game.staff()]
    players[0].type("+scene/new/open Tale")
    for _ in range(500):
        player, number = random.choice(players), random.choice(Scene.objects.order_by("-id")[:2]).pk
        line = random.choice(LINES).replace("N", str(number)).replace("WHO", random.choice(players).name)
        if random.random() < 0.1:
            player.disconnect()
            assert Visitor(player).post(f"/scenes/{number}/", {"command": line}).status_code in (302, 404, 422)
        elif player.character.location is None:
            assert "Traceback" not in player.reconnect()
        else:
            heard = player.type(line)
            assert APOLOGY not in heard, line
            assert "Contact an admin" not in heard, line
        for each in players:
            if scene := scene_in(each.character.location):
                assert queries.memberships(each.character.id).filter(scene=scene).exists(), line
    assert Line.objects.exists()


def test_the_migration_numbers_and_signs_stored_lines(db):
    first, second = (Scene.objects.create(title="Old", room_id=room) for room in (1, 2))
    Participant.objects.create(scene=first, character_id=7, name="Ann")
    for scene, author in ((first, "Ann"), (second, "Ann"), (first, ""), (first, "Stranger")):
        Line.objects.create(scene=scene, kind="pose", author=author, text="é.")
    for statement in import_module("world.scenes.migrations.0004_number_lines").Migration.operations[0].sql:
        connection.cursor().execute(statement)
    assert list(Line.objects.values_list("number", "author_id")) == [(1, 7), (1, 0), (2, 0), (3, 0)]
    assert list(Scene.objects.order_by("id").values_list("last_line", "size")) == [(3, 6), (1, 2)]
    assert Participant.objects.get().read_to == 3
