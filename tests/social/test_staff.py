from commands import stock
from tests.support.server import PASSWORD
from typeclasses.accounts import Account
from world.core.ranks import is_staff


def test_rank_is_given_and_taken_with_its_channel(game, trio, channels):
    ann, boss = trio[0], game.staff()
    boss.type("+staff/add Ann")
    assert is_staff(ann.character)
    assert ann.type("+staff hello") == '<Staff> Ann says, "hello"'
    assert "Builder" in trio[1].type("+staff")
    boss.type("+staff/remove Ann")
    assert not is_staff(ann.character)
    assert "Huh?" in ann.type("@dig Cellar")
    assert "Ann" not in trio[1].type("+staff")


def test_nobody_acts_on_an_equal_or_gives_their_own_rank(game, trio):
    boss, peer, builder = game.staff(), game.staff("Peer"), game.staff("Mason", rank="Builder")
    for typed in ("+staff/remove #", "@boot #", "@ban #", "@newpassword #=long-enough-phrase"):
        assert "higher rank" in boss.type(typed.replace("#", "Peer"))
        assert "whole name" in boss.type(typed.replace("#", "An"))
        for lesser in (builder, trio[1]):
            assert "Only staff of Admin rank" in lesser.type(typed.replace("#", "Ann"))
    assert "below your own" in boss.type("+staff/add Ann=admin")
    assert "Huh?" in boss.type("@force Peer=say x")
    for typed in ("@pcreate Eve=long-enough-phrase", "@wall hi"):
        assert "Only staff" in trio[0].type(typed)
    assert peer.account.sessions.count() == 1


def test_a_ban_disconnects_and_holds_until_lifted(game, trio):
    ann, boss = trio[0], game.staff()
    boss.type("@ban Ann=Spam")
    assert "banned you from this game. Reason: Spam" in ann.heard()
    assert not ann.account.sessions.count()
    assert "banned" in game.connect().type(f"connect ann {PASSWORD}")
    assert "Spam" in boss.type("@ban")
    boss.type("@unban ann")
    assert "Arena" in game.connect().type(f"connect ann {PASSWORD}")


def test_a_site_ban_covers_exactly_its_range(game):
    boss = game.staff()
    boss.type("@ban 203.0.113.4")
    boss.type("@ban 198.51.100.9/24")
    verdicts = {"203.0.113.4": True, "203.0.113.45": False, "::ffff:198.51.100.200": True, "198.51.101.1": False}
    assert {address: Account.is_banned(ip=address) for address in verdicts} == verdicts
    assert "shut out Boss" in boss.type("@ban 127.0.0.0/8")
    assert "not an address" in boss.type("@ban 10.0.*")
    assert not Account.is_banned(ip="127.0.0.1")


def test_passwords_are_changed_reset_and_made(game, trio):
    ann, boss = trio[0], game.staff()
    assert "not your old password" in ann.type("@password wrong=quiet=river-stone")
    assert "too short" in ann.type(f"@password {PASSWORD}=x1")
    assert ann.account.check_password(PASSWORD)
    ann.type(f"@password {PASSWORD}=quiet=river-stone")
    ann.type("@password quiet=river-stone=second-long-phrase")
    assert ann.account.check_password("second-long-phrase")
    boss.type("@newpassword Ann=copper-kettle-song")
    assert ann.account.check_password("copper-kettle-song")
    boss.type("@pcreate Eve=velvet-thunder-road")
    assert "has never connected" in trio[1].type("+finger Eve")
    assert "Arena" in game.connect().type("connect Eve velvet-thunder-road")


def test_stock_commands_answer_only_to_at_names_and_nearly_all_only_to_developers(game):
    assert all(name.startswith("@") for command in stock.COMMANDS for name in (command.key, *command.aliases))
    boss = game.staff()
    within_reach = [command.key for command in stock.COMMANDS if command().access(boss.character, "cmd")]
    assert within_reach == ["@about", "@quell"]
    assert "Evennia" in boss.type("@about")
    boss.character.permissions.remove("Admin")
    boss.type("@quell")
    assert "Only staff" in boss.type("@wall hi")
    boss.type("@unquell")
    assert boss.type("@wall hi") == "Announcement from Boss: hi"
