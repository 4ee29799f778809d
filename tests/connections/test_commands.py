"""From a typed line to its command, and what every command shares."""

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from evennia import CmdSet
from evennia.commands.default.muxcommand import MuxCommand
from evennia.utils import create
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from twisted.internet.defer import Deferred

from commands.base import APOLOGY, Command
from world.core.errors import Refused


class Probe(Command):
    key = "+probe"
    aliases = ["~", "+probe/deep"]
    switches_allowed = ("join", "jump", "stop")

    def run(self):
        self.reply(repr((self.cmdstring, self.switches, self.lhs, self.rhs)))


def give(holder, *commands):
    cmdset = CmdSet(holder)
    cmdset.key, cmdset.priority = "Probes", 1
    cmdset.add(commands)
    holder.cmdset.add(cmdset)


def running(run, base=Command):
    return type(base)("Trial", (base,), {"key": "trial", "run" if base is Command else "func": run})


@pytest.fixture
def ann(game):
    ann = game.player("Ann")
    give(ann.character, Probe)
    return ann


@pytest.mark.parametrize(
    ("line", "parsed"),
    [
        ("+PROBE", ("+probe", [], "", None)),
        ("+probe/ST/jo a, b = c=d ", ("+probe", ["stop", "join"], "a, b", "c=d")),
        ("+probe /stop=", ("+probe", [], "/stop", "")),
        ("+probe Ann-2", ("+probe", [], "Ann-2", None)),
        ("+probe/deep x", ("+probe/deep", [], "x", None)),
        ("~/stop |r$f()", ("~", [], "/stop |r$f()", None)),
    ],
)
def test_parsing(ann, line, parsed):
    assert ann.type(line) == repr(parsed)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("+probe/jion", "Did you mean /join?"),
        ("+probe/j", "could be /join or /jump"),
        ("+probe/", "Which switch?"),
        ("+width/x", "takes no switches"),
        ("probe", "Did you mean +probe? Type +help"),
        ("+porbe x", "Did you mean +probe?"),
        ("+probes", "no command '+probes'"),
        ("+probe-2", "no command '+probe-2'"),
        ("|rxyzzy", "no command '|rxyzzy'"),
    ],
)
def test_mistakes_are_answered(ann, line, words):
    assert words in ann.type(line)


def test_a_switch_points_to_the_command_that_takes_it(ann):
    assert "Did you mean +pose/order?" in ann.type("pose/order")
    assert "pose takes /nospace or /noeval" in ann.type("pose/xyzzy")
    assert ann.type("pose/no").startswith("'/no' could be")


def test_a_command_that_is_locked_is_not_suggested(game, ann):
    assert "Did you mean @dig" in game.staff().type("dig")
    assert "@dig" not in ann.type("dig")


@hypothesis_settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["", "+probe", "+probe/", "+width ", "~"]), st.text(st.sampled_from("/= -2|İß\t\u00a0+@x")))
def test_no_line_breaks_the_parser(ann, start, rest):
    assert APOLOGY not in ann.type(start + rest)


@pytest.mark.parametrize("base", [Command, MuxCommand])
def test_a_player_gets_an_apology_and_no_traceback(ann, base):
    give(ann.character, running(lambda self: 1 / 0, base))
    assert ann.type("trial") == APOLOGY


@pytest.mark.parametrize(("error", "reply"), [(Refused("No |r."), "No |r."), (KeyError("secret"), APOLOGY)])
def test_a_deferred_fails_in_the_same_way(ann, error, reply):
    later = Deferred()
    give(ann.character, running(lambda self: later))
    assert ann.type("trial") == ""
    later.errback(error)
    assert ann.heard() == reply


def test_staff_are_builders_and_above_unless_quelled(game, ann):
    builder = game.staff(rank="Builder")
    for player in (ann, builder):
        give(player.character, running(lambda self: self.require_staff()))
    assert "Only staff" in ann.type("trial")
    assert builder.type("trial") == ""
    builder.character.permissions.clear()
    builder.type("@quell")
    assert "Only staff" in builder.type("trial")


def test_commands_come_and_go_with_exits_rooms_and_locks(game, ann):
    cellar = game.make_room("Cellar")
    assert "Huh?" in ann.type("d")
    hatch = create.create_object(settings.BASE_EXIT_TYPECLASS, "d", game.room, destination=cellar)
    ann.type("dx")
    assert ann.character.location == game.room
    hatch.locks.add("call:perm(Admin)")
    assert "Huh?" in ann.type("d")
    hatch.locks.add("call:true()")
    ann.type("d")
    assert ann.character.location == cellar
    assert "Huh?" in ann.type("d")
    give(cellar, running(lambda self: self.reply("Here.")))
    assert ann.type("trial") == "Here."
    cellar.cmdset.remove("Probes")
    assert "Huh?" in ann.type("trial")


def test_finding_a_command_takes_no_query(game, ann):
    game.player("Bob")
    ann.type("+probe")
    with CaptureQueriesContext(connection) as queries:
        assert "+probe" in ann.type("+probe")
    assert not queries.captured_queries


def test_idle_says_nothing_and_does_not_count_as_activity(ann):
    ann.session.cmd_last_visible = 0
    assert ann.type("IDLE") == ""
    assert ann.session.cmd_last_visible == 0
