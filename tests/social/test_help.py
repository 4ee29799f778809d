import re
from inspect import cleandoc

import pytest
from django.core.management.color import no_style
from django.db import connection
from evennia.utils.create import create_object

from commands import fights, sheets
from commands.base import Command
from commands.default_cmdsets import CHARACTER_COMMANDS
from commands.help.library import Library
from world.core.errors import Refused
from world.scenes.models import Scene

LISTED = [command for command in CHARACTER_COMMANDS if command.auto_help]
OURS = [command for command in LISTED if issubclass(command, Command)]


def examples(command):
    """What follows each "Example:", on its own line or indented below it."""
    sections = re.findall(r"^Examples?:(.*(?:\n +\S.*)*)", cleandoc(command.__doc__), re.MULTILINE)
    return [line.strip() for section in sections for line in section.split("\n") if line.strip()]


def test_every_command_has_a_summary_a_usage_and_an_example():
    lacking = [
        command.key
        for command in OURS
        if command.auto_help and not (re.match(r".+\n\n(.*\n)*Usage:", cleandoc(command.__doc__)) and examples(command))
    ]
    assert lacking == []


def test_no_two_commands_share_a_name():
    names = [name for command in CHARACTER_COMMANDS for name in (command.key, *command.aliases)]
    assert {name for name in names if names.count(name) > 1} == set()


@pytest.fixture
def watched(monkeypatch):
    """The commands that ran, and every refusal or fault among them."""
    ran, failures, func = [], [], Command.func
    monkeypatch.setattr(Command, "func", lambda self: (ran.append(type(self)), func(self))[1])
    monkeypatch.setattr(Command, "_report", lambda self, failure: failures.append(failure.value))
    return ran, failures


def test_the_examples_work(game, trio, channels, community, watched):
    ran, failures = watched
    # The examples speak of scene 1, and PostgreSQL does not roll its numbering back with earlier tests.
    for statement in connection.ops.sequence_reset_sql(no_style(), [Scene]):
        connection.cursor().execute(statement)
    ann, boss, dee = trio[0], game.staff(), game.player("Dee", room=game.make_room("Attic"))
    create_object(key="lantern", location=game.room)
    for _ in range(2):
        create_object(key="coin", location=ann.character)
    social = [command for command in OURS if command not in (*fights.COMMANDS, *sheets.COMMANDS)]
    # Some examples put Bob off the game, and some Ann.
    last = ("staff tools", "building", "settings", "connection")
    for command in sorted(social, key=lambda command: command.help_category in last):
        player = boss if command.help_category in ("staff tools", "building") else ann
        for example in examples(command):
            if not player.account.sessions.count():
                player.reconnect()
            ran.clear()
            (boss if example.startswith("+xp/award") else player).type(example)
            assert ran, example
            assert failures == [], example
    assert not dee.account.sessions.count()


def test_topics_are_found_however_they_are_typed(game):
    ann = game.player("Ann")
    page = ann.type("+help +scene")
    assert "+scene/start <title>" in page
    for typed in ("help scene", "+HELP @scene", "help +scene/share", "+help scene/sh"):
        assert ann.type(typed) == page, typed
    assert ann.type("help whis") == ann.type("help whisper")
    assert ann.type("help :") == ann.type("help pose")
    assert "+recap" in ann.type("help scenes")
    assert "%xr" in ann.type("help colors")
    assert "Did you mean whisper?" in ann.type("help wihsper")
    assert re.search(r"could be .*@channel, @chat", ann.type("help cha"))
    assert "Did you mean share?" in ann.type("help scene/shrae")


def test_fight_switches_have_their_own_help(game):
    ann = game.player("Ann")
    assert ann.type("+help +combat") == ann.type("+help combat")
    assert "Usage: +combat/undo" in ann.type("+help +combat/undo")
    assert ann.type("help combat/un") == ann.type("+help +combat/undo")


def test_staff_commands_are_hidden_from_players(game):
    ann, boss = game.player("Ann"), game.staff()
    for name in ("@dig", "@ban", "@pcreate"):
        assert name not in ann.type("+help")
        assert "no help topic" in ann.type(f"+help {name}")
        assert name in boss.type("+help")
        assert "Usage" in boss.type(f"+help {name}")


def test_the_help_of_stock_commands_shows_the_names_that_work(game):
    assert "@force <object>=<command string>" in game.staff(rank="Developer").type("+help @force")


def test_every_page_opens_fits_and_leaves_the_next_line_alone(game):
    boss = game.staff(rank="Developer")
    boss.account.is_superuser = True
    boss.character.locks.cache_lock_bypass(boss.character)
    for command in LISTED:
        page = boss.type(f"+help {command.key}")
        assert page.startswith(f"== {command.key} =")
        assert max(map(len, page.split("\n"))) <= 78, command.key
    assert boss.type("think next") == "next"


def test_a_game_can_add_topics(game):
    mason, ann = game.staff(rank="Builder"), game.player("Ann")
    mason.type("@sethelp House Rules=None yet.")
    mason.type("@sethelp house rules=No |biting.%r[Combat] is fair.")
    assert ann.type("+help house").endswith("\nNo |biting.\n> [Combat] is fair.")
    assert mason.type("@sethelp House Rules") == "@sethelp house rules=No |biting.%r[Combat] is fair."
    mason.type("@sethelp/delete House Rules")
    assert "no help topic" in ann.type("+help house")


def test_a_guides_two_columns_can_be_read_aloud(game):
    assert "\n%r: a new line.\n" in game.player("Ann", screen_reader=True).type("+help colors")


def test_a_command_can_supply_the_help_for_its_switches(game):
    class CmdBrew(Command):
        """Brew."""

        key = "+brew"
        aliases = ("sip",)

        @classmethod
        def help_topics(cls):
            return ["+brew/stir", "sip"]

        def help_for(self, topic, caller):
            return f"All about {topic}." if topic in self.help_topics() else None

    library = Library(game.player("Ann").character, [CmdBrew()])
    found = {typed: library.look_up(typed).blocks[0].text for typed in ("+brew/stir", "bre/st", "stir", "+sip", "brew")}
    assert list(found.values()) == [*["All about +brew/stir."] * 3, "All about sip.", "Brew."]
    with pytest.raises(Refused, match="no switch"):
        library.look_up("brew/boil")
