"""Who may do what, and what takes the players' agreement."""

import pytest

from tests.fights.scenes import health, hit, refusal, row, state

REFEREES = [
    "+combat/dice 10",
    "+combat/mod Ann=5",
    "+combat/set Bob/lp=1",
    "+combat/init Bob=30",
    "+combat/as Bob=done",
    "+combat/auto Bob",
    "+combat/place Bob=50",
    "+combat/remove Bob",
    "+combat/add/hidden thug",
    "+combat/reveal Thug",
    "+combat/amend 5",
    "+combat/undo",
    "+combat/skip Bob",
    "+combat/away Bob",
    "+combat/referee none",
    "+combat/actions Bob",
    "+odds Bob vs Ann",
    "+damage Bob=5",
    "+heal Bob=5",
]
STARTERS = [
    "+combat/add thug",
    "+combat/as Thug=done",
    "+combat/auto Thug",
    "+combat/team Thug=Gang",
    "+combat/place Thug=5",
    "+combat/remove Thug",
    "+combat/pause",
    "+combat/stop",
    "+combat/simulate",
]


def test_neither_a_fighter_nor_a_bystander_can_use_a_referees_command(game, duel):
    duel.boss.type("+combat/add thug")
    duel.boss.type("+combat/init Thug=1")
    hit(duel)
    for player in (duel.ann, game.player("Cyd")):
        for line in (*REFEREES, *STARTERS):
            said = refusal(player, line).lower()
            assert any(word in said for word in ("referee", "staff", "not in this fight")), (line, said)


def test_a_starter_who_fights_keeps_house_and_no_more(game):
    ann, bob = game.player("Ann"), game.player("Bob")
    ann.type("+combat/start")
    assert "The referee is Ann" in bob.type("+combat/join")
    assert health(ann, "Bob") == 26
    assert "There is no referee" in ann.type("+combat/join")
    assert "current" not in row(ann, "Bob")["health"]
    assert "adds Thug" in ann.type("+combat/add thug")
    for line in ("+combat/dice 10", "+combat/set Bob/lp=1", "+combat/as Bob=done", "+combat/remove Bob"):
        assert "Only the referee" in refusal(ann, line)


@pytest.mark.parametrize("ruling", ["+combat/dice 10", "+combat/add/hidden thug", "+combat/mod Bob=-2"])
def test_a_starter_who_has_refereed_cannot_join(game, ruling):
    ann = game.player("Ann")
    ann.type("+combat/start")
    game.player("Bob").type("+combat/join")
    ann.type(ruling)
    assert "You have refereed this fight" in refusal(ann, "+combat/join")


@pytest.fixture
def unrefereed(game, duel):
    """Ann has hit Bob, it is Bob's turn, Cyd has joined, and the referee has logged out."""
    cyd = game.player("Cyd")
    duel.boss.type("+combat/dice 1")
    cyd.type("+combat/join")
    hit(duel)
    duel.boss.disconnect()
    return duel.ann, duel.bob, cyd


@pytest.mark.parametrize(
    ("line", "done"),
    [
        ("+combat/undo", "takes back"),
        ("+combat/skip", "skips Bob"),
        ("+combat/stop", "ends fight"),
        ("+combat/add thug", "adds Thug"),
    ],
)
def test_with_no_referee_a_ruling_takes_everyones_agreement(game, unrefereed, line, done):
    ann, bob, cyd = unrefereed
    assert "Waiting for Bob and Cyd" in refusal(ann, line)
    assert "Only those in the fight" in refusal(game.player("Dee"), "+combat/agree")
    assert "Waiting for Cyd" in refusal(bob, "+combat/agree")
    assert "Waiting for Cyd" in refusal(bob, "+combat/agree")
    assert done in cyd.type("+combat/agree")
    assert "Nothing is waiting" in refusal(ann, "+combat/agree")


def test_one_refusal_ends_a_request(unrefereed):
    ann, bob, cyd = unrefereed
    ann.type("+combat/undo")
    assert "does not agree" in refusal(bob, "+combat/refuse")
    assert "Nothing is waiting" in refusal(cyd, "+combat/agree")


def test_a_request_lapses_when_the_fight_moves_on(unrefereed):
    ann, bob, cyd = unrefereed
    ann.type("+combat/undo")
    bob.type("+combat/agree")
    bob.type("done")
    assert "lapses" in refusal(cyd, "+combat/agree")


def test_nobody_waits_for_the_agreement_of_the_absent(unrefereed):
    ann, bob, cyd = unrefereed
    bob.disconnect()
    cyd.type("+combat/away")
    assert "skips Bob" in ann.type("+combat/skip")


def test_a_named_referee_has_the_powers(game, duel):
    cyd = game.player("Cyd")
    assert "is fighting" in refusal(duel.boss, "+combat/referee Ann")
    duel.boss.type("+combat/referee Cyd")
    assert "Cyd gives Ann -2" in cyd.type("+combat/mod Ann=-2/smoke")
    assert "Cyd gives Ann -2" in duel.bob.heard()


def test_a_private_fight_is_read_only_by_those_who_took_part(game):
    ann, bob = game.player("Ann"), game.player("Bob", room=game.make_room("Attic"))
    ann.type("+combat/start private")
    number = state(ann)["id"]
    ann.type("+combat/stop")
    assert "Ann starts" in ann.type(f"+combat/log {number}")
    assert f"no fight {number}" in bob.type(f"+combat/log {number}")
    assert "Ann" not in bob.type("+combat/list")


def test_a_request_for_agreement_outlasts_a_reload(game, unrefereed):
    ann, bob, cyd = unrefereed
    ann.type("+combat/skip")
    bob.type("+combat/agree")
    game.room.ndb.tracker = None
    for held in (game.room, *(player.character for player in unrefereed)):
        held.nattributes.clear()
    assert "skips Bob" in cyd.type("+combat/agree")


def test_a_joiner_who_shares_an_npcs_name_is_the_one_told_of_the_referee(game, ann, boss):
    boss.type("+combat/start")
    boss.type("+combat/add thug=Ann")
    assert "Ann joins the fight. The referee is Boss." in ann.type("+combat/join")
