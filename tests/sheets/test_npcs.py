"""Saved NPCs."""

from tests.sheets.steps import heard, said
from world.sheets import npcs


def test_a_player_keeps_an_npc_for_many_fights(ann):
    said(ann, "+npc/create Mordant=vampire")
    assert "Dexterity 8 and sword" in said(ann, "+npc/set mord/dex=8, wield=sword")
    assert "Mordant cinematic Ann" in said(ann, "+npc/list")
    assert "Dexterity: 8" in said(ann, "+npc/view Mordant")
    for _ in range(2):
        board = said(ann, "+combat/start", "+combat/add Mordant", "+combat")
        assert "52/52" in board
        assert "Mordant (sword)" in board
        said(ann, "+damage Mordant=20", "+combat/stop")
    assert "whole name" in said(ann, "+npc/delete mord")
    assert "You have none" in said(ann, "+npc/delete mordant", "+npc")


def test_an_npc_belongs_to_its_ruleset(ann, key):
    template = "goblin" if key == "horizon" else "thug"
    assert f"Lefty: {key} NPC" in said(ann, f"+npc/create/{key} Lefty={template}", "+npc Lefty")
    assert "Ann adds Lefty" in said(ann, f"+combat/start {key}", "+combat/add Lefty")
    other = "jiffy" if key == "cinematic" else "cinematic"
    assert "adds" not in said(ann, "+combat/stop", f"+combat/start {other}", "+combat/add Lefty")


def test_only_its_keeper_and_staff_have_an_npc(ann, bob, boss):
    said(ann, "+npc/create Mordant=vampire")
    for line in ("view Mordant", "set Mordant/dex=1", "pose Mordant=waves.", "delete Mordant"):
        assert "no saved NPC" in said(bob, f"+npc/{line}")
    assert "Dexterity: 4" in said(boss, "+npc/view Mordant")


def test_an_npc_poses_for_whoever_runs_it(ann, bob):
    said(ann, "+npc/create Mordant=vampire", "+npc/pose Mordant=bares his fangs.")
    assert "Mordant bares his fangs." in heard(bob)
    said(ann, "+combat/start", "+combat/add thug", "+combat/add/hidden demon=Lurker")
    assert "Thug spits." in said(ann, "+npc/pose thug=spits.")
    assert "Thug weeps" not in said(bob, "+npc/pose thug=weeps.")
    assert "is hidden" in said(ann, "+npc/pose Lurker=growls.")
    for line in ("+sheet Lurker", "+health Lurker", "+gear Lurker", "+roll Lurker/dex"):
        assert said(bob, line) == said(bob, line.replace("Lurker", "Nobody")).replace("Nobody", "Lurker")


REFUSED = [
    ("create Igor", "Mordant=vampire"),
    ("create mordant=thug", "already have"),
    ("create a/b=thug", "cannot hold"),
    ("create Igor=dragon", "no template"),
    ("set Mordant/dex=9, luck=1", "called 'luck'"),
    ("set Mordant", "+npc/set Mordant/dex=8"),
    ("pose Mordant", "+npc/pose Mordant="),
]


def test_refusals(ann):
    before = said(ann, "+npc/create Mordant=vampire", "+npc/list"), said(ann, "+npc Mordant")
    for line, words in REFUSED:
        assert words in said(ann, f"+npc/{line}"), line
        assert (said(ann, "+npc/list"), said(ann, "+npc Mordant")) == before


def test_there_is_a_limit(ann, monkeypatch):
    monkeypatch.setattr(npcs, "MOST_EACH", 1)
    assert "+npc/delete" in said(ann, "+npc/create One=thug", "+npc/create Two=thug")
