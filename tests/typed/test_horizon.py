"""The horizon rules' worked examples and aftermath, as people type them."""

import re

from tests.typed.refereed import Refereed


class Arena(Refereed):
    """Two adventurers: 13 HP, Defense 16 and +5 with a longsword. Ann acts first."""

    def __init__(self, game, *setup, **sheets):
        super().__init__(game, "horizon", *setup, **sheets)
        self.rule("+combat/init Ann=40")
        self.rule("+combat/init Bob=30")

    def act(self, player, line, *dice):
        self.dice(*dice)
        return player.type(line)


def test_examples_1_and_2_thrain_and_the_goblin(game):
    arena = Arena(game, "+sheet/template Ann=wardkeeper", "+sheet/set Ann/bonus=1")
    arena.bob.type("+combat/leave")
    for line in ("add goblin", "place Goblin=35", "init Goblin=1"):
        arena.rule(f"+combat/{line}")
    assert "Ann moves 30 ft" in arena.ann.type("move Goblin")
    assert "13+5 = 18 against Defense 13. Hit for 7 slashing" in arena.act(arena.ann, "attack Goblin", 13, 5)
    assert "8+4 = 12 against Defense 18. Miss" in arena.act(arena.boss, "+combat/as Goblin=attack Ann", 8)
    arena.rule("+combat/as Goblin=done")
    story = arena.act(arena.ann, "attack Goblin", 20, 4, 6)
    assert "20+6 = 26 against Defense 13. Critical hit (natural 20) for 12" in story
    assert "Goblin is defeated" in story
    assert "escalation" in arena.ann.type("+combat/why")


def test_examples_4_to_6_wounds_and_damage_types(game):
    arena = Arena(game)
    assert "Bob is bloodied" in arena.rule("+damage Bob=15")
    arena.rule("+combat/set Bob/resist=fire")
    assert "6 fire (resistant). It is a serious wound. Bob is wounded, at -2" in arena.rule("+damage Bob=12/fire")
    assert "Bob is unconscious" in arena.rule("+damage Bob=1")
    assert "Bob is dying" in arena.rule("+damage Bob=11")
    assert "Bob is dying. Type treat Bob" in arena.ann.type("+combat")
    assert "So far 0 passes and 2 failures" in arena.act(arena.ann, "done", 1)
    assert "no longer dying" in arena.act(arena.ann, "treat Bob", 4)


def test_example_7_terrain_opportunity_and_falling(game):
    arena = Arena(game)
    arena.rule("+combat/set Ann/terrain=all")
    assert "Type move 15, or dash first" in arena.refused(arena.ann, "move 30")
    arena.ann.type("dash")
    arena.ann.type("move 30")
    assert "Type attack Ann (50% to hit)" in arena.bob.heard()
    assert re.search(r"opportunity attack.*\n.*Ann moves 30 ft \(costing 60\)", arena.act(arena.bob, "attack Ann", 2))
    arena.act(arena.boss, "+combat/set Bob/fall=30", 2, 3, 4)
    assert arena.hp("Bob") == 4


def test_each_of_the_other_actions(game):
    arena = Arena(game)
    for player in arena.players.values():
        player.type("+defense autodone on")
    ann, bob = arena.ann, arena.bob
    assert "needs cover" in arena.refused(ann, "hide")
    arena.rule("+combat/set Ann/cover=half")
    assert "Ann is hidden" in arena.act(ann, "hide", 15)
    assert "disadvantage: Ann is hiding" in arena.act(bob, "cast Ann=fire bolt", 20, 2)
    assert "Ann readies a longsword" in ann.type("ready trace")
    assert "(readied" in arena.act(bob, "trace Ann=fire bolt", 2, 2, 15, 15, 3)
    assert "Ann helps Bob" in ann.type("assist Bob")
    assert "Bob uses a potion, healing 4" in arena.act(bob, "drink potion", 1, 1)
    assert "Ann dodges" in ann.type("dodge")
    bob.type("disengage")
    assert "Bob moves 30 ft" in bob.type("move Ann/away")
    assert (arena.hp("Ann"), arena.hp("Bob")) == (13, 11)


def test_healing_between_fights_wakes_a_friend_and_then_works_once(game, monkeypatch):
    arena = Arena(game)
    for amount in (13, 11, 11):
        arena.rule(f"+damage Bob={amount}")
    arena.rule("+combat/stop")
    monkeypatch.setattr("world.sheets.ledger.TRUE_DICE.pool", lambda count, sides: [1] * count)
    assert "A friend can type treat Bob" in arena.bob.type("use potion")
    assert "Only healing works between fights" in arena.ann.type("trace Bob=fire bolt")
    assert "no longer dying" in arena.ann.type("treat Bob")
    assert "Bob wakes" in arena.ann.type("trace bob=mend")
    assert "healing 4" in arena.bob.type("use potion")
    assert "has had it" in arena.ann.type("use Bob=potion")
    page = arena.bob.type("+health/horizon")
    assert "8 of 13" in page
    assert "2 wound points" in page


def test_a_lone_player_rolls_death_saves_at_their_own_pace(game):
    ann, boss = game.player("Ann"), game.staff("Boss")
    ann.type("+combat/start horizon")
    ann.type("+combat/join")
    boss.type("+combat/init Ann=40")
    ann.type("+combat/add goblin")
    ann.type("dodge")
    boss.type("+combat/set Ann/wp=6")
    assert "done to roll a death save" in ann.heard()
    assert "You are dying" in ann.type("attack Goblin")
    boss.type("+combat/dice 5 20")
    assert ann.type("done").count("rolls a death save") == 1
    story = ann.type("pass")
    assert "Ann wakes" in story
    assert "Ann: Your turn" in story
