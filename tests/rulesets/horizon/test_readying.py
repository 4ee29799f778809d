"""Any Act, or a move, can be readied."""

from tests.rulesets.horizon.arena import duel


def test_a_readied_dodge_meets_the_attack_that_follows():
    arena = duel(gap=20)
    arena.do("Ann", "ready reach=dodge")
    arena.do("Ann", "done") if "Ann" in arena.waiting else None
    assert "Ann" in arena.do("Bob", "move Ann")
    arena.do("Bob", "attack Ann", [20, 1])
    assert arena.hp("Ann") == 50


def test_a_readied_move_is_made_on_the_foes_turn():
    arena = duel(gap=20)
    arena.do("Ann", "ready attack=move -30")
    arena.do("Ann", "done") if "Ann" in arena.waiting else None
    arena["Bob"].position = 5
    arena["Bob"].orders["opportunity"] = "never"
    arena.do("Bob", "attack Ann", [1])
    assert arena["Ann"].position == -30


def test_what_cannot_be_readied_is_refused_at_once():
    arena = duel()
    assert "cannot be readied" in arena.refused("Ann", "ready reach=dash")
    assert "Zed" in arena.refused("Ann", "ready reach=grapple Zed")
