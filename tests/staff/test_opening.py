import re
from pathlib import Path

from commands.base import Command
from tests.support.server import PASSWORD
from world.sheets import library
from world.staff.roster_file import Roster

GUIDE = (Path(__file__).parents[2] / "docs/opening.md").read_text()


def test_the_guide_leads_to_an_approved_player(game, community, ann, configure, settings, tmp_path, monkeypatch):
    settings.SKIRMUSH_HOME, refusals = tmp_path, []
    monkeypatch.setattr(library, "_shelf", library.Shelf())
    monkeypatch.setattr(Command, "_report", lambda self, failure: refusals.append(failure.value))
    configure(require_approval=True)
    wizard = game.staff("Wizard", rank="Developer")
    typed = GUIDE.replace("<the printed one>=<your own>", f"{PASSWORD}=quiet-river-stone").replace("friday", "tomorrow")
    for typist, block in zip((wizard, ann, wizard), re.findall(r"```text\n(.*?)\n```", typed, re.DOTALL), strict=True):
        for line in block.split("\n"):
            assert "Huh?" not in typist.type(line)
    assert refusals == []
    assert "Staff have approved it" in ann.type("+app")


def test_its_roster_imports(game, tmp_path):
    (file := tmp_path / "roster.csv").write_text(re.search(r"```csv\n(.*?)```", GUIDE, re.DOTALL)[1])
    roster = Roster(file, library.default_ruleset())
    assert (roster.mistakes, [comer.approved for comer in roster.newcomers]) == ([], [True, False])
