"""A game's own features and rulesets, from the launcher to a real server."""

import shutil
import zipfile
from urllib.request import urlopen

import pytest

from server import own_code
from server.cli import backup
from server.home import CODE, Home
from tests.extending.manual import blocks
from tests.stored.playing import state
from tests.support.server import QUICK_SETTINGS, wait_until

PIT = CODE / "tests/released/pit"


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def refusal(server, command="check"):
    done = server.run(command, check=False)
    assert done.returncode == 1, done.stdout
    assert "Traceback" not in done.stdout
    return done.stdout


def test_a_new_feature_and_a_new_ruleset_work_and_outlast_a_mistake(make_server):
    server = make_server(start=False, toml='# Ours.\nName = "Inn"\n\n[options.cinematic]\nties = "defender"\n')
    server.run("new", "feature", "Snug")
    server.run("new", "ruleset", "foil")
    assert (server.home / "skirmush.toml").read_text().startswith("# Ours.")
    assert "there already" in server.run("new", "feature", "snug", check=False).stdout
    assert "is taken" in server.run("new", "ruleset", "random", check=False).stdout
    assert "No mistakes" in server.run("check").stdout
    assert "after a backup" in server.run("start", "--port", server.port).stdout

    ann, wizard = server.create("Ann"), server.wizard()
    assert "Hear the latest rumors" in ann.type("+help snug")
    ann.type("+snug <b>Fares</b> go up.")
    for line in ("+combat/start foil", "+combat/join", "+combat/add thug"):
        ann.type(line)
    assert "%" in ann.type("+odds thug")
    wizard.type("+combat/set Thug/hp=1")
    while not state(ann)["decided"]:
        ann.type(state(ann)["prompt"]["choices"][0]["command"])
        wizard.type("+heal Ann=all")
    ann.type("+combat/stop")
    wait_until(lambda: "Fight 1 went to Ann." in ann.type("+snug"), "the rumor")
    assert '<a href="/snug/"' in urlopen(server.url).read().decode()
    assert "&lt;b&gt;Fares" in urlopen(f"{server.url}/snug/").read().decode()
    assert "rapier" in urlopen(f"{server.url}/rules/foil/weapons/").read().decode()

    edit(server.home / "snug/commands.py", "(Command)", "(Comand)")
    mistake = "The feature snug cannot be loaded: snug/commands.py, line 7: NameError"
    assert mistake in refusal(server, "reload")
    server.kill()
    assert "Fares" in ann.type("+snug")
    assert f"last good code. {mistake}" in " ".join(wizard.type("+inbox").split())

    edit(server.home / "snug/commands.py", "(Comand)", "(Command)")
    edit(server.home / "snug/commands.py", "The rumor is out", "Word is out")
    server.kill()
    assert "Word is out" in ann.type("+snug Again.")
    assert "Nothing is waiting" in wizard.type("+inbox")


@pytest.mark.sqlite
def test_a_changed_model_gets_a_migration_of_its_own(make_server):
    server = make_server(start=False)
    server.run("new", "feature", "tavern")
    seat = '    seat = models.ForeignKey("objects.ObjectDB", models.CASCADE, null=True)\n    told ='
    edit(server.home / "tavern/models.py", "    told =", seat)
    assert "manage makemigrations tavern" in refusal(server)
    said = server.run("manage", "makemigrations", "tavern").stdout
    assert "0002_rumor_seat" in said
    assert "evennia" not in said
    assert "Ran 2 tests" in server.run("manage", "test", "tavern").stdout


def test_a_contrib_replaces_a_command_only_by_saying_so(make_server):
    server, (declared,) = make_server(start=False, toml='features = ["dicing"]'), blocks("extending.md", "python")
    (server.home / "dicing").mkdir()
    (server.home / "dicing/__init__.py").touch()
    (server.home / "dicing/feature.py").write_text(declared.replace(', replaces=["+roll"]', ""))
    assert refusal(server, "start").strip() in (CODE / "docs/extending.md").read_text()
    (server.home / "dicing/feature.py").write_text(declared)
    assert "You roll 1d1" in server.start().create("Ann").type("roll 1d1")


def test_clashes_that_games_already_have_only_warn(make_server):
    settings = QUICK_SETTINGS + 'CMDSET_CHARACTER = "own.Commands"\n'
    server = make_server(start=False, toml='extra_rulesets = ["pit"]', settings=settings)
    shutil.copytree(PIT, server.home / "pit")
    (server.home / "own.py").write_text(
        "from evennia.contrib.rpg.dice import CmdDice\n"
        "from commands.default_cmdsets import CharacterCmdSet\n"
        "class Commands(CharacterCmdSet):\n"
        "    def at_cmdset_creation(self):\n"
        "        super().at_cmdset_creation()\n"
        "        self.add(CmdDice)\n"
    )
    assert "CmdDice displaces +roll, a command of sheets" in refusal(server)
    said = server.run("start", "--port", server.port).stdout
    assert "Warning: local_settings.py: " in said
    assert "Warning: '+block' is a command of people and also a verb of the pit rules." in said
    ann, bob = server.create("Ann"), server.create("Bob")
    assert "Bob" in ann.type("+block Bob")
    assert "not taking" in bob.type("page Ann=Hello.")


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("def is_dead(", "def was_dead(", "The ruleset 'pit' cannot be loaded: pit/__init__.py, line"),
        ("key, summary, unit,", "key, summary, units,", "The ruleset pit: It has no unit."),
    ],
)
def test_check_names_what_a_ruleset_lacks(make_server, old, new, told):
    server = make_server(start=False, toml='extra_rulesets = ["pit"]')
    shutil.copytree(PIT, server.home / "pit")
    edit(server.home / "pit/__init__.py", old, new)
    said = refusal(server)
    assert told in said
    assert "is_dead" in said or "unit" in said


def test_a_backup_of_a_checkout_holds_the_games_code_and_not_the_products(tmp_path, monkeypatch):
    for name in ("world/a.py", "tests/b.py", "tavern/models.py", "tavern/templates/c.html", "grim.py", "text/motd.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    for module in (backup, own_code):
        monkeypatch.setattr(module, "CODE", tmp_path)
    held = {str(file.relative_to(tmp_path)) for file in backup.game_files(Home(tmp_path))}
    assert held == {"tavern/models.py", "tavern/templates/c.html", "grim.py", "text/motd.txt"}


@pytest.mark.sqlite
def test_a_restore_puts_the_code_back_as_it_was(make_server, tmp_path):
    server = make_server(start=False)
    server.run("new", "ruleset", "duel")
    server.run("backup", tmp_path / "then.zip")
    assert "home/duel/tables/duel.toml" in zipfile.ZipFile(tmp_path / "then.zip").namelist()
    (server.home / "duel/tables/later.toml").touch()
    server.run("restore", tmp_path / "then.zip")
    assert [file.name for file in (server.home / "duel/tables").iterdir()] == ["duel.toml"]
