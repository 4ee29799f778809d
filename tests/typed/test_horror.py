"""The horror rules' worked examples and aftermath, as people type them."""

import re

from tests.typed.refereed import Refereed

PLAIN = "str=10, con=12, siz=12"


class Scene(Refereed):
    """Twelve hit points each and no damage bonus."""

    def __init__(self, game, *setup, **sheets):
        sheets = {"Ann": "dex=14", "Bob": "dex=12"} | sheets
        super().__init__(game, "horror", *setup, **{name: f"{PLAIN}, {own}" for name, own in sheets.items()})

    def round(self, *dice, **commands):
        self.dice(*dice)
        self.boss.heard()
        for name, player in self.players.items():
            player.type(commands.get(name.lower(), "done"))
        return self.boss.heard()


def test_example_1_the_order_of_a_round(game):
    guns = ("+wield Ann=.32", "+wield Ed=.38")
    scene = Scene(game, *guns, Ann="dex=10", Bob="dex=18", Cy="dex=14", Di="dex=12", Ed="dex=16")
    scene.rule("+damage Cy=1")
    orders = {"ann": "attack Bob/shots 3", "bob": "attack Ann", "cy": "treat", "di": "attack Bob=.45"}
    story = scene.round(*[100] * 8, ed="attack Bob/shots 2", **orders)
    steps = re.findall(r"\] (?:Phase (\d): )?(\w+) .*, needing", story)
    assert " ".join(phase + name for phase, name in steps) == "1Ed Ann 2Cy 3Bob Ed Di Ann 4Ann"


def test_examples_2_and_3_an_impaling_knife_lodges(game):
    scene = Scene(game, "+wield Ann=fighting knife", Ann="dex=14, fighting knife=50")
    assert "Impaled for 8" in scene.round(9, 3, 1, ann="attack Bob")
    assert "Type free" in scene.refused(scene.ann, "attack Bob=fighting knife")
    assert "It stays in" in scene.round(70, ann="free")
    assert "It comes free" in scene.round(30, ann="free")
    assert "Hit for 3" in scene.round(10, 1, ann="attack Bob")
    assert scene.hp("Bob") == 1


def test_example_4_a_rifle_breaks(game):
    scene = Scene(game, "+wield Ann=wood axe", "+wield Bob=rifle", Bob="dex=12, rifle=45")
    assert "attacks or parries" in scene.refused(scene.bob, "attack Ann/parry Ann")
    scene.round(15, 20, 5, ann="attack Bob", bob="parry Ann")
    assert "rifle 5 HP" in scene.bob.type("+combat")
    assert "destroys the rifle" in scene.round(15, 20, 6, ann="attack Bob", bob="parry Ann")
    assert scene.hp("Bob") == 9


def test_example_5_a_knockout_and_the_aid_that_ends_it(game):
    scene = Scene(game, "+wield Ann=large club", Ann="dex=14, large club=50")
    assert "Bob is knocked out" in scene.round(30, 6, 20, 1, ann="attack Bob/knockout")
    assert scene.hp("Bob") == 10
    assert "Bob comes to" in scene.round(1, 1, ann="treat Bob")


def test_example_6_each_option_of_a_grapple(game):
    scene = Scene(game, "+wield Bob=small knife", Ann="dex=14, str=14, siz=10, grapple=50")
    assert "cannot be parried unarmed" in scene.refused(scene.ann, "parry Bob")
    assert "next round" in scene.refused(scene.ann, "grapple Bob=disarm")
    assert "Ann has hold of Bob" in scene.round(30, 60, ann="grapple Bob")
    assert "knocks Bob down" in scene.round(ann="grapple Bob=knock down")
    assert "Bob drops the small knife" in scene.round(40, ann="grapple Bob=disarm")
    scene.round(40, 4, ann="grapple Bob=injure")
    assert scene.hp("Bob") == 8
    assert "Bob fights it off" in scene.round(71, ann="grapple Bob=immobilize")
    scene.round(70, ann="grapple Bob=immobilize")
    assert "immobilized by Ann" in scene.refused(scene.bob, "escape")


def test_wounds_are_treated_after_the_fight_whatever_the_games_own_ruleset(game, monkeypatch):
    scene = Scene(game, Ann="dex=14, medicine=99")
    scene.rule("+damage Bob=4")
    scene.rule("+damage Bob=3")
    scene.rule("+combat/stop")
    assert "Untreated wounds: 4 and 3" in scene.bob.type("+health/horror")
    monkeypatch.setattr("world.sheets.ledger.TRUE_DICE.roll", lambda sides, cuts=(): 2)
    assert "It heals 2; 1 wound left" in scene.bob.type("treat Bob")
    assert "heal twice as fast" in scene.ann.type("treat bob")
    assert "treated only once" in scene.ann.type("treat Bob")
    page = scene.bob.type("+health/horror")
    assert "9 of 12" in page
    assert "2d3 a week, under a doctor's care" in page
    assert "Only a healing spell" in scene.rule("+sheet/horror/set Ann/wither=50") + scene.ann.type("cast Bob=wither")


def test_a_lone_player_can_arm_after_adding_a_foe_and_never_bleeds_unasked(game):
    ann, boss = game.player("Ann"), game.staff("Boss")
    for line in ("+combat/start horror", "+combat/join", "+combat/add thug"):
        ann.type(line)
    assert "Ann readies the rifle" in ann.type("wield rifle")
    assert ann.last("combat_state")["round"] == 0
    boss.type("+damage Ann=12")
    assert "+combat/stop to end the fight and live" in ann.heard()
    assert "You are bleeding" in ann.type("attack Thug")
    assert "Ann bleeds" in ann.type("done")
    assert ann.last("combat_state")["prompt"]["kind"] == "bleed"
    ann.type("+combat/stop")
    assert "unconscious: -1 of 12" in ann.type("+health/horror")


def test_a_crowded_board_keeps_each_fighter_to_a_line(game):
    boss, names = game.staff("Boss"), ("Annabelle", "Bartholomew", "Cordelia", "Dee", "Evangeline")
    boss.type("+combat/start horror")
    for name in names:
        player = game.player(name)
        player.type("+wield .38")
        player.type("+combat/join Investigators")
    for line in (
        "add 8 gangster",
        "auto Gang*",
        "place Gang*=12",
        "set Dee/prone=on",
        "set Gangster2/hp=2",
        "dice 5 5",
    ):
        boss.type(f"+combat/{line}")
    assert "Round 1" in boss.type(f"+combat/as {' '.join(names[1:])}=attack Gangster1/shots 2")
    lines = boss.type("+combat").split("\n")
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 78
    assert all(re.match(r"[* ] [A-Z]\w+ .*hurt \d+/12", line) for line in lines[2:15])
    assert "Prone: Dee." in " ".join(lines)


def test_a_number_of_shots_may_come_first(game):
    ann = game.player("Ann")
    ann.type("+wield/horror .38 revolver")
    for line in ("+combat/start horror", "+combat/join", "+combat/add cultist", "+combat/auto Cultist=off"):
        ann.type(line)
    declared = ann.type("attack Cultist/shots 2").splitlines()[-2]
    ann.type("cancel")
    assert declared in ann.type("attack Cultist/2 shots")
    assert "Ann will fire 2 shots at Cultist" in declared
