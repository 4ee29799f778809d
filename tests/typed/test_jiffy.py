"""The clock, played through the game's own commands."""

import pytest

from tests.typed.prying import prying
from world.sheets.ledger import TRUE_DICE


@pytest.fixture
def table(game):
    """Two players who both start at jiffy 3, and their referee."""
    sil, rutger, boss = game.player("Sil"), game.player("Rutger", gmcp=True), game.staff("Boss")
    boss.type("+combat/start jiffy")
    boss.type("+combat/dice 3 3")
    sil.type("+combat/join")
    rutger.type("+combat/join")
    return sil, rutger, boss


def test_a_sealed_order_reaches_no_screen_but_its_givers(table):
    sil, rutger, boss = table
    assert "Rutger's abdomen" in sil.type("attack Rutger/abdomen")
    seen = rutger.heard() + "".join(map(rutger.type, ("+combat", "+combat/log", "+combat/why", "+combat/waiting")))
    assert "slash" not in seen + str(rutger.last("combat_state"))
    seen += rutger.type("guard") + rutger.type("+combat") + rutger.type("+combat/log")
    assert "slash at Rutger" in seen
    boss.type("+combat/undo 2")
    assert "abdomen" not in seen + rutger.heard()


def test_a_cancelled_order_is_asked_for_again(table):
    sil, rutger, _ = table
    sil.type("attack Rutger")
    assert "takes the order back" in sil.type("+combat/cancel")
    sil.type("+wield dagger")
    assert "Sil starts to draw the dagger, finishing at 5" in rutger.type("+combat/hold")


def test_a_blow_that_lands_on_someone_elses_order_can_be_amended(table):
    sil, rutger, boss = table
    sil.type("attack Rutger")
    boss.type("+combat/dice 55 20 3 3")
    assert "Hit on the chest for 4" in rutger.type("act 9=stare")
    assert "rolls 55, needing 50 or less" in boss.type("+combat/amend -10/mud")


def test_the_sources_second_example(game):
    sil, rutger, boss = game.player("Sil"), game.player("Rutger"), game.staff("Boss")
    boss.type("+combat/start jiffy")
    boss.type("+combat/dice 5 8 30 5 1 1")
    for player in (sil, rutger):
        boss.type(f"+sheet/set {player.name}/short sword=70")
        player.type("+wield short sword")
        player.type("+combat/join")
    assert "Jiffy 5: Sil starts a slash at Rutger, landing at 10." in sil.type("attack Rutger")
    assert "not free until jiffy 10, and only someone free can parry" in sil.type("parry")
    assert "Jiffy 9: Rutger parries Sil's slash: rolls 30, needing 70 or less. Blocked." in rutger.type("parry")
    landed = rutger.type("riposte")
    assert "follow-on slash at Sil, landing at 13" in landed
    assert "Jiffy 10: Sil's slash at Rutger: rolls 5, needing 70 or less. The parry stops it." in landed
    assert "Jiffy 12: Sil parries" in sil.type("parry at 11")
    assert "follow-on slash at Rutger, landing at 16" in sil.type("attack Rutger")


def test_nothing_that_a_foe_can_type_tells_one_sealed_order_from_another(table):
    sil, rutger, _ = table
    seen = []
    for order in ("attack Rutger/head", "guard", "+wield pistol"):
        sil.type(order)
        seen.append(prying(rutger, "Sil", "+odds Sil", "parry"))
        sil.type("cancel")
    assert seen[0] == seen[1] == seen[2]


def test_the_timeline_is_drawn_for_the_eye_and_told_to_a_screen_reader(table, game):
    sil, _, boss = table
    boss.type("+combat/add/hidden ogre=Lurker")
    boss.type("+combat/init Lurker=4")
    boss.type("+combat/add thug")
    boss.type("+combat/init Thug Rutger=100")
    boss.type("+combat/init Thug=8")
    board = sil.type("+combat")
    assert "Thug    starts  8    =====>..............\nRutger  starts  100  ==================~>" in board
    assert "Lurker" not in board
    assert "At 8: Thug (starts). At 100: Rutger (starts)." in game.player("Cyd", screen_reader=True).type("+combat")


def test_wounds_outlast_the_fight_and_can_be_bound(table, monkeypatch):
    sil, rutger, boss = table
    boss.type("+damage Rutger=10/head")
    boss.type("+combat/stop")
    assert "Waking takes up to 3 days of rest" in rutger.type("+health/jiffy")
    monkeypatch.setattr(TRUE_DICE, "roll", lambda sides, cuts=(): 3)
    assert "Rutger can act again" in sil.type("bind Rutger")
    assert "head 1 of 8 (bound)" in rutger.type("+health/jiffy")
