import random

from commands.base import APOLOGY
from commands.default_cmdsets import SOCIAL_COMMANDS

SCRAPS = [
    *("", " ", "=", "/", ",", ":", ";", '"', "*", "#1", "%", "%r", "|", "{", "\\", "\x00", "é", "²", "[Combat]"),
    *("me", "here", "Bob", "Public", "on", "last", "0", "1", "-1", "9" * 30, "::1", "x" * 300),
]


def test_no_line_makes_a_command_fail(game, trio, channels):
    dice = random.Random(6)
    ann, boss = trio[0], game.staff()
    ann.type("@mail Ann Boss=Hello/Text")
    for command in SOCIAL_COMMANDS:
        for switch in ("", *(f"/{name}" for name in command.switches_allowed)):
            for attempt in range(12):
                name = dice.choice(sorted((command.key, *command.aliases)))
                line = f"{name}{switch} {''.join(dice.choices(SCRAPS, k=attempt % 4))}"
                assert APOLOGY not in dice.choice((ann, boss)).type(line), line
