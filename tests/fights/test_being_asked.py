"""Whoever is waited for knows it, and nothing is answered that they did not mean."""

import re
from random import Random

import pytest

from tests.fights.scenes import answer, live, refusal, restart, state, templates
from tests.fights.test_random_tables import NAMES, PLAYERS, REFEREES, some_line
from typeclasses.tracker import tracker_of
from world.present.markup import plain


class Screens:
    """The last prompt that each player has read for each fighter."""

    def __init__(self, players):
        self.players, self.read = players, {}
        for player in players:
            player.receive = self._recording(player)

    def _recording(self, player):
        receive = player.receive

        def record(name, args, kwargs):
            receive(name, args, kwargs)
            for who, text in re.findall(r"^\[Combat\] (\w+): (.*)", plain(args[0]) if name == "text" else "", re.M):
                self.read[player.name, who] = text

        return record

    def obey(self, player):
        """Type the first command that the player's last prompt named. False if they are not asked."""
        if not state(player)["prompt"]:
            return False
        player.type(re.search(r"Type (.+?)(?: \(|,|\.| or | to )", self.read[player.name, player.name])[1])
        return True

    def check(self, after):
        for player in self.players:
            prompt = state(player)["prompt"]
            if prompt and not prompt["idle"]:
                assert self.read.get((player.name, prompt["fighter"]), "").startswith(prompt["text"]), after


@pytest.mark.parametrize("foe", ["+combat/join blue", "+combat/add {}=Foe"])
def test_two_allies_who_waited_for_a_foe_fight_to_the_end_by_the_prompts_alone(game, clock, ruleset, foe):
    players = ann, bob, cyd = [game.player(name) for name in ("Ann", "Bob", "Cyd")]
    screens = Screens(players)
    cyd.type(f"+combat/start {ruleset}")
    ann.type("+combat/join red")
    assert "Waiting for a foe" in bob.type("+combat/join red")
    cyd.type(foe.format(templates(ruleset)[0]))
    for ally in (ann, bob):
        last_line = ally.heard().splitlines()[-1]
        assert re.match(rf"\[Combat\] ({ally.name}: |Waiting for )", last_line)
        assert "Waiting for a foe" not in last_line
    cyd.type("+combat/auto Foe")
    for _ in range(2000):
        screens.check("the foe came")
        clock.wait(1)
        if live(game).fight.decided:
            break
        any(map(screens.obey, players))
    assert live(game).fight.decided


@pytest.mark.parametrize("seed", range(2))
def test_whoever_is_waited_for_has_been_shown_their_present_prompt(game, clock, ruleset, seed):
    random, boss = Random(seed), game.staff()
    players = [game.player(name) for name in NAMES[:3]]
    screens = Screens([*players, boss])
    boss.type(f"+combat/start {ruleset}")
    for player in players:
        player.type("+combat/join Us")
    for _ in range(120):
        line = "an answer"
        if random.random() < 0.4:
            answer([*players, boss], random.choice)
        else:
            player = boss if random.random() < 0.7 else random.choice(players)
            player.type(line := some_line(random, ruleset, REFEREES if player is boss else PLAYERS))
        clock.wait(random.choice([1, 1, 1, 400]))
        if not tracker_of(game.room):
            boss.type("+combat/reopen" if state(boss)["status"] == "ended" else "+combat/resume")
        screens.check(line)


def test_a_prompt_that_has_not_changed_is_not_shown_again(duel):
    duel.bob.type("+defense/cinematic best")
    duel.boss.type("+combat/mod Bob=-1/mud")
    assert "Ann:" not in duel.ann.heard()
    duel.boss.type("+combat/mod Ann=-2/smoke")
    assert "Ann: Your turn: 1 free attack. This attack is at -2 (smoke)." in duel.ann.heard()


def test_someone_who_is_no_longer_first_is_told_who_is(game, duel):
    duel.boss.type("+combat/dice 10")
    game.player("Cyd").type("+combat/join")
    assert "Waiting for Cyd" in duel.ann.heard()


def test_a_referees_modifier_is_in_the_prompt_of_every_ruleset(game, clock, ruleset):
    ann, bob, boss = game.player("Ann"), game.player("Bob"), game.staff()
    boss.type(f"+combat/start {ruleset}")
    ann.type("+combat/join")
    bob.type("+combat/join")
    boss.type("+combat/mod Ann Bob=-3/smoke")
    asked = [prompt["text"] for player in (ann, bob) if (prompt := state(player)["prompt"])]
    assert asked
    assert all(re.search(r"smoke -3|-3 \(smoke\)", text) for text in asked), asked


def test_odds_and_the_prompt_give_one_figure_for_a_defense_and_say_of_what(duel):
    duel.ann.type("attack Bob")
    assert "dodge (45% to avoid it)" in duel.bob.heard()
    odds = duel.bob.type("+odds")
    assert re.search(r"Avoids it +Is hit", odds)
    assert re.search(r"dodge +45% +55%", odds)


@pytest.mark.parametrize("line", ["done", "+combat/skip"])
def test_a_line_that_comes_twice_in_a_moment_passes_one_turn(duel, clock, line):
    duel.bob.type("+combat/away")
    duel.ann.type(line)
    clock.wait(0.15)
    assert "came twice in a moment, so it was used once. Ann: Your turn" in refusal(duel.ann, line.upper())
    assert state(duel.ann)["round"] == 2
    clock.wait(0.36)
    duel.ann.type(line)
    assert state(duel.ann)["round"] == 3


def test_the_guard_against_doubles_is_no_wider(duel):
    duel.bob.type("+combat/away")
    for sender, line in ((duel.ann, "done"), (duel.ann, "pass"), (duel.boss, "+combat/as Ann=pass")):
        sender.type(line)
    assert state(duel.ann)["round"] == 4


def test_the_same_attack_twice_in_one_turn_is_two_attacks(game, clock):
    ann, boss = game.player("Ann"), game.staff()
    ann.type("+sheet/template slayer")
    boss.type("+combat/start")
    ann.type("+combat/join")
    for line in ("+combat/add demon", "+combat/init Ann=40", "+combat/dice 1 10 1 10"):
        boss.type(line)
    assert "Ann punches Demon" in ann.type("attack Demon=punch")
    assert "(extra action, -2)" in ann.type("attack Demon=punch")


@pytest.mark.parametrize("line", ["+combat/queue attack Ann", "defend all=dodge"])
def test_someone_out_cold_cannot_plan(duel, line):
    duel.boss.type("+combat/dice 1")
    duel.boss.type("+damage Bob=30")
    assert "Bob is out cold and cannot act" in refusal(duel.bob, line)


def test_what_was_queued_is_dropped_on_falling_so_nobody_attacks_on_waking(duel):
    duel.bob.type("+combat/queue attack Ann")
    duel.boss.type("+combat/dice 1")
    duel.boss.type("+damage Bob=30")
    assert "Bob is down, so what was queued is dropped." in duel.bob.heard()
    duel.boss.type("+heal Bob=30")
    assert "Bob punches" not in duel.ann.type("done")
    assert state(duel.bob)["prompt"]["kind"] == "turn"


def test_someone_who_comes_back_is_not_told_that_they_are_not_here(game, duel):
    duel.ann.disconnect()
    assert "is not here" not in duel.ann.reconnect()
    assert "is not here" not in duel.bob.type("+combat")


def test_joining_says_which_orders_are_in_force_and_setting_them_says_where(game, clock):
    ann, bob = game.player("Ann"), game.player("Bob")
    assert "Defense none also holds under the jiffy, horror, horizon and immortals rules" in ann.type("+defense none")
    assert "also holds" not in bob.type("+defense/cinematic none")
    ann.type("+combat/start horizon")
    assert "Your standing orders: defense none." in ann.type("+combat/join")
    assert "standing orders" not in bob.heard() + bob.type("+combat/join")


def test_a_restart_loses_no_prompt(game, duel):
    restart(game)
    duel.boss.type("+combat/mod Bob=-1/mud")
    assert "Ann: Your turn" in duel.ann.heard()


def test_with_no_foe_left_the_fight_waits_for_nobody(ann):
    for line in ("+combat/start mock", "+combat/join"):
        ann.type(line)
    assert "an action" not in ann.type("+combat/waiting")
    assert "nudge" not in ann.type("+combat/nudge")
