"""The welcome screen, names, passwords, bans and limits, in this process."""

import pytest
from django.contrib.auth.hashers import make_password
from evennia.accounts.models import AccountDB

from commands.base import APOLOGY
from commands.login import MOST_CONNECTIONS
from tests.support.server import PASSWORD
from world.logins import gate, players


def arrive(game, line, address="127.0.0.1"):
    player = game.connect()
    player.session.address = address
    player.reply = player.type(line)
    return player


def test_the_welcome_screen_says_what_to_type(game):
    screen = game.connect().type("look")
    for words in ("create Name password", "connect Name password", "screenreader", "WHO", "QUIT", "2 to 24"):
        assert words in screen


def test_create_logs_in_as_a_character_of_that_name_in_the_first_room(game):
    session = arrive(game, f"create Ann {PASSWORD}").session
    assert (session.account.key, session.puppet.key, session.puppet.location) == ("Ann", "Ann", game.room)
    assert session.account.check_password(PASSWORD)
    assert session.account.permissions.all() == ["player"]


@pytest.mark.parametrize("name", ["Al", "Mary Jane", "Zoë", "日本語", "Иван", "O'Neil-2", "A|r{b}<c>", "x" * 24])
def test_a_name_is_kept_as_typed_and_connects_in_any_case(game, name):
    assert arrive(game, f'create "{name}" {PASSWORD}').session.puppet.key == name
    assert arrive(game, f'connect "{name.upper()}" {PASSWORD}').session.puppet.key == name
    assert "already a character" in arrive(game, f'create "{name.upper()}" {PASSWORD}').reply


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("A", "2 to 24"),
        ("x" * 25, "2 to 24"),
        *((f"An{sign}n", "commands use them") for sign in '=/,*#";'),
        *((word, "its own meaning") for word in ("me", "HERE", "All", "none")),
        ("[Combat]", "starts with a letter"),
        ("12", "starts with a letter"),
        *((f"An{blank}n", "invisible") for blank in "\u200b\u200f\ufe0f\u034f\u2800"),
        ("Wiz\u0430rd", "one alphabet"),
        ("\u3164[Combat]", "invisible"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(game, name, reason):
    assert reason in arrive(game, f"create {name} {PASSWORD}").reply
    assert not AccountDB.objects.exists()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("create Ann", "both a name and a password"),
        ("connect", "both a name and a password"),
        ("create Ann short", "at least 8"),
        ("create Ann password", "too common"),
        ("create Annabella annabella1", "too similar"),
        (f"create Ann {'x' * 257}", "at most 256"),
        (f"create Mary Jane {PASSWORD}", "in quotes"),
        (f"connect Ann {PASSWORD}", "no character called 'Ann'"),
    ],
)
def test_a_bad_line_is_refused_with_the_reason(game, line, reason):
    assert reason in arrive(game, line).reply
    assert not AccountDB.objects.exists()


def test_spaces_in_names_and_passwords(game):
    arrive(game, 'create Ann "three whole words"')
    arrive(game, f'create "Mary Jane" {PASSWORD}')
    assert arrive(game, "connect Ann three whole words").session.logged_in
    assert arrive(game, f"connect Mary Jane {PASSWORD}").session.logged_in


def test_a_phones_quotes_group_a_name_and_a_password(game):
    assert arrive(game, "create “Mary Jane” “three whole words”").session.puppet.key == "Mary Jane"
    for line in ("connect “Mary Jane” “three whole words”", 'connect "Mary Jane" three whole words'):
        assert arrive(game, line).session.logged_in


def test_a_stored_password_in_curly_quotes_still_works(game):
    game.player("Ann").type(f"@password {PASSWORD}=“{PASSWORD}”")
    assert arrive(game, f"connect Ann “{PASSWORD}”").session.logged_in


@pytest.mark.parametrize(
    ("made", "typed"), [("O'Brien", "o’brien"), ("O’Brien", "O'BRIEN"), ("Zoë-Ann", "ZOE\u0308–ANN")]
)
def test_a_name_is_one_name_however_it_is_typeset(game, made, typed):
    arrive(game, f"create {made} {PASSWORD}")
    assert arrive(game, f"connect {typed} {PASSWORD}").session.puppet.key == made
    assert f"already a character called {made}" in arrive(game, f"create {typed} {PASSWORD}").reply


def test_two_stored_characters_whose_names_fold_alike_both_log_in(game):
    for name in ("O’Brien", "O'Brien"):
        game.player(name).disconnect()
    for name in ("O’Brien", "O'Brien"):
        assert arrive(game, f"connect {name.lower()} {PASSWORD}").session.puppet.key == name


def test_a_change_of_password_ends_the_other_connections_and_says_so(game):
    ann, boss = game.player("Ann"), game.staff()
    others = [arrive(game, f"connect Ann {PASSWORD}") for _ in range(2)]
    assert "That closed 2 other connections" in ann.type(f"@password {PASSWORD}=quiet-river-stone")
    assert list(ann.character.sessions.all()) == [ann.session]
    assert not any(other.session.logged_in for other in others)
    assert "That closed 1 connection" in boss.type("@newpassword Ann=copper-kettle-song")
    assert not ann.character.sessions.count()


def test_one_ipv6_household_is_one_address_for_guessing(game):
    game.player("Ann")
    for number in range(5):
        arrive(game, "connect Ann wrong-guess", f"2001:db8::{number + 1}")
    assert "Wait 5 minutes" in arrive(game, f"connect Ann {PASSWORD}", "2001:db8::ffff").reply
    assert arrive(game, f"connect Ann {PASSWORD}", "2001:db8:0:1::1").session.logged_in


def test_a_stray_password_is_not_repeated(game):
    reply = arrive(game, PASSWORD).reply
    assert "connect Name password" in reply
    assert PASSWORD not in reply


def test_who_works_before_logging_in(game):
    game.player("Ann")
    assert "Ann" in arrive(game, "WHO").reply


def test_closed_registration_refuses_create_but_not_staff_or_connect(game, configure):
    configure(registration=False)
    assert arrive(game, f"create Ann {PASSWORD}").reply == gate.CLOSED
    players.create_player("Ann", PASSWORD)
    assert arrive(game, f"connect Ann {PASSWORD}").session.puppet.location == game.room


def test_a_household_makes_twenty_characters_and_then_waits(game):
    for number in range(20):
        assert arrive(game, f"create Kin{number} {PASSWORD}", "192.0.2.1").session.logged_in
    assert "Wait 10 minutes" in arrive(game, f"create Late {PASSWORD}", "192.0.2.1").reply
    assert arrive(game, f"create Late {PASSWORD}", "192.0.2.2").session.logged_in


def test_five_wrong_passwords_lock_out_only_that_name_from_that_address(game):
    game.player("Ann")
    game.player("Bob")
    for _ in range(5):
        assert "not the password" in arrive(game, "connect Ann wrong-guess").reply
    assert "Wait 5 minutes" in arrive(game, f"connect Ann {PASSWORD}").reply
    assert arrive(game, f"connect Bob {PASSWORD}").session.logged_in
    assert arrive(game, f"connect Ann {PASSWORD}", "192.0.2.2").session.logged_in


def test_thirty_failures_lock_out_an_address(game):
    game.player("Ann")
    guesser = game.connect()
    for number in range(30):
        assert "no character" in guesser.type(f"connect Who{number} guess")
    assert "Too many failed logins" in guesser.type(f"connect Ann {PASSWORD}")


def test_bans_by_name_and_by_address(game):
    game.player("Ann")
    game.player("Bob")
    boss = game.staff()
    boss.type("@ban Ann=cheating")
    boss.type("@ban 192.0.2.0/24=spam")
    assert arrive(game, f"connect ANN {PASSWORD}").reply == gate.BANNED
    assert arrive(game, f"connect Bob {PASSWORD}", "192.0.2.9").reply == gate.BANNED
    assert arrive(game, f"create Cyd {PASSWORD}", "192.0.2.9").reply == gate.BANNED
    assert arrive(game, f"connect Bob {PASSWORD}").session.logged_in


def test_connections_share_a_character_until_the_oldest_must_go(game):
    first = game.player("Ann")
    others = [arrive(game, f"connect Ann {PASSWORD}") for _ in range(MOST_CONNECTIONS - 1)]
    assert set(first.character.sessions.all()) == {player.session for player in (first, *others)}
    newest = arrive(game, f"connect Ann {PASSWORD}")
    assert set(first.character.sessions.all()) == {player.session for player in (newest, *others)}


def test_logout_returns_to_the_welcome_screen(game):
    ann = game.player("Ann")
    game.player("Bob").disconnect()
    assert "connect Name password" in ann.type("LOGOUT")
    assert not ann.character.sessions.count()
    assert "not logged in" in ann.type("think hello")
    ann.type(f"connect Bob {PASSWORD}")
    assert ann.session.puppet.key == "Bob"


def test_a_failed_creation_leaves_the_name_free(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(players, "_introduce", lambda *args: 1 / 0)
        assert arrive(game, f"create Ann {PASSWORD}").reply == APOLOGY
    assert arrive(game, f"create Ann {PASSWORD}").session.puppet.key == "Ann"


def test_an_outdated_hash_is_replaced_on_login(game, settings):
    account = game.player("Ann").account
    account.password = make_password(PASSWORD, salt="short")
    assert arrive(game, f"connect Ann {PASSWORD}").session.logged_in
    assert "$short$" not in AccountDB.objects.values_list("password", flat=True).get()


def test_screen_reader_mode_chosen_at_the_welcome_screen_is_remembered(game):
    ann = game.connect()
    assert "mode is on" in ann.type("screenreader")
    ann.type(f"create Ann {PASSWORD}")
    phone = arrive(game, f"connect Ann {PASSWORD}")
    assert phone.session.protocol_flags["SCREENREADER"]
    assert "mode is off" in ann.type("+screenreader off")
    assert not phone.session.protocol_flags["SCREENREADER"]
    assert not arrive(game, f"connect Ann {PASSWORD}").session.protocol_flags["SCREENREADER"]
