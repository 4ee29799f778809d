from contextlib import closing

import pytest

from tests.site.pages import Visitor
from tests.support.server import Server
from world.core import ranks
from world.sheets import library


@pytest.fixture
def owner(game):
    wizard = game.staff("Wizard", rank="Developer")
    wizard.account.is_superuser = True
    wizard.account.save()
    wizard.character.locks.cache_lock_bypass(wizard.character)
    return wizard


def test_only_the_owner_hands_the_game_over_and_the_heir_must_accept(game, owner, ann, bob):
    assert "Only the owner" in game.staff(rank="Developer").type("+staff/owner Bob")
    owner.type("+staff/owner Ann")
    owner.type("+staff/owner Bob")
    assert "Nobody is offering" in ann.type("+staff/accept")
    assert ranks.rank_of(bob.account) == "Player"
    assert "Wizard offers you ownership" in bob.reconnect()
    assert "You own the game" in bob.type("+staff/accept")
    assert (ranks.rank_of(bob.account), ranks.rank_of(owner.account)) == ("Owner", "Developer")
    assert not owner.character.locks.check_lockstring(owner.character, "x:false()")
    assert "Only the owner" in owner.type("+staff/owner Ann")
    assert "now has Developer" in bob.type("+staff/add Ann=developer")
    assert "Bob took over the game from Wizard." in bob.type("+staff/log")


@pytest.mark.parametrize("ending", ["+staff/owner none", "+staff/decline"])
def test_an_offer_can_be_called_off(owner, ann, ending):
    owner.type("+staff/owner Ann")
    (ann if "decline" in ending else owner).type(ending)
    assert "Nobody is offering" in ann.type("+staff/accept")


def test_players_lists_those_who_are_away_too(ann, bob, boss):
    bob.type("+sheet/submit")
    bob.disconnect()
    assert [line.split()[0] for line in boss.type("+players").split("\n")[2:-1]] == ["Ann", "Bob", "Boss"]
    assert "submitted" in boss.type("+players bob")
    assert "Only staff" in ann.type("+players")
    assert "Boss listed the players." in boss.type("+staff/log")


def test_staff_clear_what_is_offensive_and_that_is_logged(game, ann, bob, boss):
    for typed in ("+finger/set Position=Rude", "@doing Ruder", "+finger/set Title=Kind", "+profile/public title"):
        bob.type(typed)
    for typed in ("+finger/set Bob/Position=", "@doing/clear Bob", "+finger/set Bob/Title=Mayor"):
        assert "Only staff" in ann.type(typed)
        boss.type(typed)
    assert "Boss has cleared your @doing" in bob.heard()
    assert "Rude" not in ann.type("+finger Bob")
    assert "Mayor" not in Visitor().page("/characters/Bob/").source
    log = " ".join(boss.type("+staff/log").split())
    assert "Boss cleared Bob's field Position, which read 'Rude'." in log
    assert "Boss cleared Bob's @doing, which read 'Ruder'." in log
    assert "outranks you" in game.staff("Mason", rank="Builder").type("@doing/clear Boss")
    assert "Only staff" in ann.type("+staff/log")


def test_an_admin_writes_news(game, ann, boss, settings, tmp_path, monkeypatch):
    settings.SKIRMUSH_HOME = tmp_path
    monkeypatch.setattr(library, "_shelf", library.Shelf())
    assert "Admin rank" in game.staff("Mason", rank="Builder").type("news/set Theme=No")
    assert "letters, digits" in boss.type("news/set ../skirmush=No")
    boss.type("news/set House Theme=Fog.%r100%% damp.")
    assert ann.type("news house theme").endswith("Fog.\n100% damp.")
    assert "damp" in Visitor().page("/rules/horror/house-theme/").text
    assert boss.type("news/set house theme") == "news/set house theme=Fog.%r100%% damp."
    assert "house theme" in ann.type("news/se damp").lower()
    boss.type("news/delete House Theme")
    assert "damp" not in ann.type("news house theme")
    assert "wrote the news page house theme" in boss.type("+staff/log")


def test_both_still_play_after_a_handover_and_a_restart(first_home, tmp_path):
    with closing(Server(tmp_path, like=first_home)) as server:
        server.start()
        ann, wizard = server.create("Ann"), server.wizard()
        wizard.type("+staff/owner Ann")
        assert "You own the game" in ann.type("+staff/accept")
        server.stop()
        server.start()
        ann = server.login("Ann")
        ann.type("+request Keys=Where are they?")
        assert "Wizard" in ann.type("+job/assign 1=Wizard")
        wizard = server.wizard()
        assert "Only the owner can" in wizard.type("+staff/owner Ann")
        assert "Where are they?" in wizard.type("+job 1")
