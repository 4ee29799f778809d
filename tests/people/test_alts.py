import pytest
from evennia.utils import logger

from tests.support.server import PASSWORD


def link(player, other):
    assert "is linked" in player.type(f"+alt/link {other.name}={PASSWORD}")


def test_a_link_takes_the_password_under_the_limits_of_connect_and_logs_none(
    game, ann, bob, boss, monkeypatch, settings
):
    logged = []
    for name in ("log_sec", "log_err", "log_info"):
        monkeypatch.setattr(logger, name, logged.append)
    for number in range(settings.LOGIN_THROTTLE_LIMIT):
        assert "not the password" in ann.type(f"+alt/link Bob=guess-{number}")
    assert "Too many failed logins" in ann.type(f"+alt/link Bob={PASSWORD}")
    assert "Too many failed logins" in game.connect().type(f"connect Bob {PASSWORD}")
    link(ann, boss)
    assert "guess" not in ann.type("+alt Bob=guess") + boss.type("+staff/log") + str(logged)
    assert PASSWORD not in str(logged)


def test_only_the_player_and_staff_see_the_link(trio, boss):
    ann, bob, cyd = trio
    link(ann, bob)
    assert "Ann" in bob.type("+alts")
    assert "Bob" in boss.type("+alts Ann")
    assert cyd.type("+alts Ann") == cyd.type("+alts Boss")
    assert "Bob" not in cyd.type("+finger Ann")
    bob.type("+alt/unlink Ann")
    assert "Bob" not in ann.type("+alts")


def test_alts_share_one_block_list_and_are_told_what_waits_for_each(trio, boss):
    ann, bob, cyd = trio
    bob.type("+block Cyd")
    link(ann, bob)
    assert "not taking messages" in cyd.type("page Ann=Hi")
    ann.type("+unblock Cyd")
    assert "is sent" in cyd.type("@mail Bob=Hi/There")
    assert "Waiting for your alts: 1 thing for Bob." in ann.reconnect()
    assert "cannot block yourself" in ann.type("+block Bob")


@pytest.mark.parametrize(
    "favor",
    [
        *("+sheet/approve Ann", "+job/approve 1", "+xp/award Ann=3", "+drama Ann=3", "+heal Ann=all"),
        *("+sheet/set Ann/dex=9", "+sheet/template Ann=demon", "+gear/grant Ann=firebolt", "+effect Ann=cover/6 hours"),
    ],
)
def test_staff_do_no_favors_for_their_alts(community, ann, boss, favor):
    ann.type("+request Crown=Please.")
    link(ann, boss)
    assert "one of your own characters" in boss.type(favor)


def test_nobody_referees_a_fight_that_their_alt_is_in(trio, boss):
    ann, bob, cyd = trio
    link(ann, cyd)
    link(bob, boss)
    cyd.type("+combat/start")
    assert "alt has refereed" in ann.type("+combat/join")
    bob.type("+combat/join")
    assert "Your own alt has fought here" in boss.type("+combat/dice 10")
    assert "cannot referee this fight" in cyd.type("+combat/referee Boss")
    assert "Bob is in a fight" in boss.type("+alt/unlink Bob")


def test_linking_in_mid_fight_ends_the_refereeing_and_stalls_nobody(trio):
    ann, bob, cyd = trio
    cyd.type("+combat/start")
    for fighter in (ann, bob):
        fighter.type("+combat/join")
    for fighter in (ann, bob):
        fighter.type("done")
    link(cyd, ann)
    assert "Your own alt" in cyd.type("+combat/mod Ann=+5")
    assert "Waiting for Ann" in bob.type("+combat/stop")


def test_an_alt_cannot_agree_for_its_player(trio):
    ann, bob, cyd = trio
    link(ann, cyd)
    ann.type("+combat/start")
    for fighter in trio:
        fighter.type("+combat/join")
    for fighter in trio:
        fighter.type("done")
    assert "Waiting for Bob." in ann.type("+combat/stop")
    assert "asked for that yourself" in cyd.type("+combat/agree")
    assert "ends fight" in bob.type("+combat/agree")
