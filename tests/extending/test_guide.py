"""The guide to writing a ruleset, followed step by step."""

import importlib.util
import re
import sys

import pytest

from server.home import CODE
from server.skeletons import duel
from tests.extending.manual import blocks
from tests.rulesets.table import Table, make_sheet
from world.conformance.report import failures
from world.engine.odds import odds
from world.engine.orders import parse_order
from world.engine.state import Mod

GUIDE = "writing-a-ruleset.md"


@pytest.fixture
def written(tmp_path, monkeypatch):
    """The ruleset after so many of the guide's steps, with some more lines in its class."""

    def write(steps=4, more=""):
        first, last, *later = blocks(GUIDE, "python")
        (tmp_path / "duel/tables").mkdir(parents=True)
        (tmp_path / "duel/tables/duel.toml").write_text(blocks(GUIDE, "toml")[0])
        (file := tmp_path / "duel/__init__.py").write_text("\n".join([first, *later[: steps - 1], more, last]))
        spec = importlib.util.spec_from_file_location("duel", file)
        monkeypatch.setitem(sys.modules, "duel", importlib.util.module_from_spec(spec))
        spec.loader.exec_module(sys.modules["duel"])
        return sys.modules["duel"].RULESET

    return write


def ann_and_bob(ruleset):
    table = Table(ruleset)
    table.add("Ann", dice=[6, 6])
    table.add("Bob", dice=[1, 1])
    return table


def test_the_skeleton_is_short():
    lines = [line for file in (CODE / "server/skeletons/duel").rglob("*.py") for line in file.read_text().split("\n")]
    assert len([line for line in lines if line.strip()]) <= 60


@pytest.mark.parametrize("steps", [1, 2, 3, 4])
def test_it_plays_after_each_step(written, tmp_path, steps):
    assert list(failures(written(steps), tmp_path)) == []


@pytest.mark.parametrize("from_guide", [True, False])
def test_the_guide_ends_at_the_skeleton(written, from_guide):
    table = ann_and_bob(written() if from_guide else duel.RULESET)
    assert table.question("Ann") == "Your turn, with one action. Type attack Bob, aim or done."
    assert table.do("Ann", "aim") == "Round 1.\nAnn takes aim."
    table.do("Bob", "done")
    assert "already taken aim" in table.refused("Ann", "aim")
    assert "This attack is at +2 (aim)." in table.question("Ann")
    table.do("Ann", "attack bo")
    # 3 + 4, Grace 2, Fencing 2 and the aim make 13. 2 + 2, Grace 2 and Footwork 1 make 7. 5 + 1, Might 2 and 6 // 3.
    said = table.do("Bob", "dodge", dice=[3, 4, 2, 2, 5])
    assert said == "Ann attacks Bob with a rapier: 13 against dodge 7. It hits for 10, and Bob is hurt."
    assert (table["Bob"].body.lost, table["Ann"].body.marks, table.waiting) == (10, {}, ["Bob"])


def test_the_prompt_and_the_odds_agree_with_the_dice(written):
    table = ann_and_bob(written())
    # A parry and the attack both add 4, and 2d6 beats 2d6 in 575 ways of 1,296.
    assert odds(table.fight, 0, parse_order("attack Bob")).hit * 1296 == 1296 - 575
    table["Bob"].mods.append(Mod(-1, "smoke"))
    table.do("Ann", "attack Bob")
    # One behind, it is 435 ways, and two behind 310.
    assert table.question("Bob") == (
        "Ann attacks Bob with a rapier. Type dodge (24% to avoid it; at -1 (smoke)), "
        "parry (34% to avoid it; at -1 (smoke)) or defend none."
    )


def test_armor_a_closed_defense_and_a_fall(written):
    ruleset = written()
    table = Table(ruleset)
    table.add("Ann", dice=[6, 6])
    table.add("Bob", make_sheet(ruleset, fields={"might": 0}, wield="none", wear="breastplate"), dice=[1, 1])
    table["Bob"].body.lost = 5
    table.do("Ann", "attack Bob")
    assert table.refused("Bob", "parry") == "A parry needs a weapon. Type dodge or defend none."
    assert table.do("Bob", "defend none", dice=[1, 1, 6]).split("\n")[:2] == [
        "Ann attacks Bob with a rapier: 6 against no defense. It hits for 7.",
        "Bob is out cold.",
    ]
    assert ruleset.vitals_of(table.fight, table["Bob"]).lost == 11


def test_an_action_on_another_and_a_hook_each_turn(written):
    more = '''
    @action
    def stab(self, me, other):
        """Make them bleed."""
        other.mark("bleeding", me.roll("1d4"))
        return f"{me.name} stabs {other.name}."

    def new_turn(self, me):
        me.hurt(me.marked("bleeding"))
        return me.marked("bleeding") and f"{me.name} bleeds."
'''
    table = ann_and_bob(written(more=more))
    assert table.do("Ann", "stab Bob", dice=[3]) == "Round 1.\nAnn stabs Bob.\nBob bleeds."
    assert table["Bob"].body.lost == 3


@pytest.mark.parametrize(
    ("more", "told"),
    [
        ('    def initiative(self, me):\n        return Sum("2d6", "grcae")', "no attribute or skill called 'grcae'"),
        ("    def healing(self, me):\n        return me.nothing", r"duel/__init__.py, line \d+: AttributeError"),
        ("    def life(self, me):\n        return me.roll('1d6')", "only an action, after_attack or new_turn may roll"),
        ("    def hits(self, attack, defense):\n        return False", "fails 'tactics alone settle"),
        (
            "    def attack(self, me, foe):\n        me.mark('x', me.marked('x') + 1)\n        return Sum('2d6')",
            "showing a fight, or calling proceed again, changes it",
        ),
    ],
)
def test_a_fault_is_told_in_words(written, tmp_path, more, told):
    assert re.search(told, "\n".join(failures(written(more=more), tmp_path)))


def test_an_action_cannot_take_a_name_that_the_kit_uses(written):
    with pytest.raises(TypeError, match="the action heal needs another name"):
        written(more='    @action\n    def heal(self, me):\n        """Mend."""')
