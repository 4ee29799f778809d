"""Odd lines, for every command that a player or staff below Developer can reach."""

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from commands.base import APOLOGY, Command
from commands.default_cmdsets import CHARACTER_COMMANDS
from commands.fights.base import SWITCHES
from world.present.markup import clean

SCRAPS = [
    *(" ", "=", "/", ",", ":", ";", '"', "*", "#", "#1", "%", "%r", "|", "|/", "{", "\\", "$f()", "<", "[Combat]"),
    *("\x00", "\x1b[2J", "\u202e", "\u200b", "é", "²", "٣", "İ", "\U0001f642", "x" * 300),
    *("me", "here", "all", "Bob", "Thug", "Attic", "Public", "on", "last", "0", "1", "-1", "9" * 30, "::1", "2d6"),
]
ARGUMENTS = st.lists(st.sampled_from(SCRAPS) | st.characters(exclude_categories=["Cs"]), max_size=4).map("".join)
LEAVING = ("quit", "logout")
SLOW = ("+combat/simulate",)
STARTS = [
    start
    for command in CHARACTER_COMMANDS
    if issubclass(command, Command) and command.key not in LEAVING
    for switch in ("", *(SWITCHES if command.key == "+combat" else command.switches_allowed))
    if (start := f"{command.key}/{switch}".removesuffix("/")) not in SLOW
]


def fuzzed(examples):
    """The game goes on from one example to the next, so a failure cannot be shrunk."""
    return settings(max_examples=examples, phases=[Phase.generate], suppress_health_check=list(HealthCheck))


def answers_well(player, line):
    answer = player.type(clean(line))
    assert APOLOGY not in answer, line
    assert "Traceback" not in answer, line


@pytest.mark.parametrize("rank", ["Player", "Admin"])
def test_no_arguments_make_a_command_fail(game, trio, channels, rank):
    game.make_room("Attic")
    player = game.player("Dee", rank=rank)

    @fuzzed(3)
    @given(st.data())
    def type_everything(data):
        for line in ("home", "@mail me=Hello/Text", "+combat/start", "+combat/join", "+combat/add thug"):
            player.type(line)
        for start in STARTS:
            answers_well(player, f"{start} {data.draw(ARGUMENTS)}")

    type_everything()


def test_no_line_breaks_the_parser_in_the_game_or_at_the_welcome_screen(game):
    ann, stranger = game.player("Ann"), game.connect()

    @fuzzed(100)
    @given(
        st.sampled_from(["", "+", "@", "&", "+help", "+scene/", "connect ", "create ", "__unknown_command"]), ARGUMENTS
    )
    def type_anything(start, rest):
        answers_well(ann, start + rest)
        answers_well(stranger, start + rest)

    type_anything()
