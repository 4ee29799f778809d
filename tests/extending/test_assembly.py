"""Features never silently displace each other's commands or pages."""

from types import SimpleNamespace

from django.urls import path

from world.core.assembly import assemble, assembled
from world.core.features import Feature


def command(key, *aliases, **more):
    return type("Command", (), {"key": key, "aliases": aliases, **more})


ROLL, DICE = command("+roll", "roll"), command("dice", "ROLL")
PAGE = path("scenes/", SimpleNamespace)


def test_the_shipped_features_have_no_clash(db):
    assert (assembled().clashes, assembled().warnings) == ([], [])


def test_a_clash_names_both_owners():
    found = assemble({"sheets": Feature(commands=[ROLL], routes=[PAGE]), "own": Feature(commands=[DICE])}).clashes
    assert found == [
        "The command 'roll' belongs to both sheets (+roll) and own (dice). "
        'Rename one, or declare replaces=["+roll"] in own.'
    ]
    pages = {name: Feature(routes=[path("scenes/", SimpleNamespace)]) for name in ("scenes", "own")}
    assert "The page '/scenes/' belongs to both scenes (/scenes/) and own" in assemble(pages).clashes[0]


def test_a_replacement_is_declared_and_must_exist():
    own = Feature(commands=[DICE], replaces=["+roll", "/scenes/"])
    made = assemble({"sheets": Feature(commands=[ROLL], routes=[PAGE]), "own": own})
    assert (made.commands, made.routes, made.clashes) == ([DICE], [], [])
    assert assemble({"own": own}).clashes[0] == "own replaces '+roll', but no other feature has such a command or page."


def test_a_verb_gives_way_with_a_warning():
    block = command("+block")
    verb = command("block", "+block", sure_name="+combat/block", description="a verb of the pit rules")
    made = assemble({"people": Feature(commands=[block]), "fights": Feature(commands=[verb])})
    assert [(each.key, *each.aliases) for each in made.commands] == [("+block",), ("block",)]
    assert not made.clashes
    assert made.warnings[0].startswith("'+block' is a command of people and also a verb of the pit rules.")


def test_a_games_own_command_and_page_keep_their_names_when_a_release_ships_the_same():
    from django.urls import path

    from commands.base import Command
    from world.core.assembly import assemble, names_of
    from world.core.features import Feature, installed

    own = [type("Own", (Command,), {"key": key}) for key in ("+xp", "+bbleave")]
    assembly = assemble(installed() | {"boards": Feature(commands=own, routes=[page := path("events/", print)])})
    holders = {name: command for command in assembly.commands for name in names_of(command)}
    assert assembly.clashes == []
    assert ([holders["+xp"], holders["+bbleave"]], holders["+bbjoin"].key) == (own, "+bblist")
    assert [route for route in assembly.routes if str(route.pattern) == "events/"] == [page]
    assert "'+xp' belongs to boards, so Skirmush's own is left out." in assembly.warnings
