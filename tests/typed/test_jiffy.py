"""The clock, played through the game's own commands."""

import pytest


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
