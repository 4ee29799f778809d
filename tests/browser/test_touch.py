"""Whole fights on a phone, with no command typed."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.stage import PHONE
from tests.browser.test_fighting import FITS
from world.rulesets.registry import rulesets


def on_card(player, label=None):
    toggle = player.page.locator("#card-toggle")
    if toggle.get_attribute("aria-expanded") == "false":
        player.tap(toggle)
    if label:
        player.tap(player.card.get_by_role("button", name=label, exact=True))


def fold(player):
    player.tap(player.page.locator("#card-toggle[aria-expanded=true]"))


def invent(player, label, submit, fields):
    on_card(player, "Invent")
    player.tap(player.page.locator("#invent").get_by_role("button", name=label, exact=True))
    player.fill_form(submit, fields)


def questions_of(player, *, agreeing=True):
    asked = []

    def answer(dialog):
        asked.append(dialog.message)
        dialog.accept() if agreeing else dialog.dismiss()

    player.page.once("dialog", answer)
    return asked


def first_to_act(stage, ann, rules, foes=2):
    stage.wizard.type(f"+combat/start {rules} mock")
    ann.tap(ann.button("Join the fight"))
    expect(ann.move).to_contain_text("Waiting for a foe")
    stage.wizard.type(f"+combat/add {foes} {stage.wizard.last('Combat.State')['templates'][0]}=Foe")
    while ann.name not in (waiting := stage.wizard.last("Combat.State")["waiting"]):
        stage.wizard.type(f"+combat/skip {' '.join(waiting)}")
    expect(ann.move).to_contain_text("Your move")


def test_a_referee_runs_five_against_eight(stage):
    ref, players = stage.by_browser("Ref", **PHONE), [stage.by_telnet("Hero") for _ in range(5)]
    first = players[0].name
    on_card(ref)
    expect(ref.button("Start a fight")).to_be_in_viewport(ratio=1)
    ref.tap(ref.page.get_by_label("Mock fight"))
    ref.tap(ref.button("Start a fight"))
    expect(ref.move).to_contain_text("Waiting for fighters")
    for player in players:
        player.type("+defense best")
        player.type("+combat/join Hunters")

    on_card(ref, "Add NPCs")
    ref.fill_form("Add", {"Template": "drunk", "How many": "500", "Name": "Sot", "Position": "2"}, refused=True)
    expect(ref.page.locator("#form-problem")).to_contain_text("200")
    expect(ref.page.get_by_label("Name (optional)")).to_have_value("Sot")
    ref.fill_form("Add", {"How many": "5", "They fight by themselves": True})
    on_card(ref, "Add NPCs")
    ref.fill_form("Add", {"Template": "drunk", "How many": "4", "Name": "Late", "As a wave": "2"})
    expect(ref.row("Late1")).to_contain_text("comes in round 2")
    on_card(ref, "Late4")
    asked = questions_of(ref, agreeing=False)
    ref.tap(ref.button("Remove"))
    assert asked == ["Remove Late4 from the fight?"]
    on_card(ref, "Late4")
    questions_of(ref)
    ref.tap(ref.button("Remove"))
    expect(ref.card.locator(".fighter")).to_have_count(13)
    assert {each["team"] for each in stage.wizard.last("Combat.State")["fighters"] if each["npc"]} == {"Foes"}

    invent(ref, "Pace", "Set it", {"Automatic NPCs wait": "round"})
    invent(ref, "Mark", "Mark it", {"Name": "Altar", "From": "-3", "To": "-2", "Effect on whoever": "cover"})
    invent(ref, "Track", "Keep it", {"Name": "Ritual", "Out of": "5"})
    on_card(ref, "Ritual: one more")
    expect(ref.card.get_by_label("Tracks")).to_contain_text("1 of 5")
    invent(ref, "Effect", "Give it", {"Sot1": True, "Sot2": True, "Effect": "burning", "Rounds": "2"})
    expect(ref.row("Sot2")).to_contain_text("burning, 2 left")
    invent(ref, "Test", "Roll", {first: True, "Figure": "Dexterity", "Against": "90", "Effect on those": "blinded"})
    expect(ref.row(first)).to_contain_text("blinded")
    invent(ref, "End an effect", "End it", {first: True, "Effect": "blinded"})
    invent(ref, "Power", "Grant it", {"Sot3": True, "Power": "firebolt"})
    invent(ref, "Tactics", "Set them", {"Sot4": True, "Target": first})
    invent(ref, "Damage", "Deal it", {first: True, "Amount or dice": "3"})
    invent(ref, "Heal", "Heal", {first: True})
    invent(ref, "Note", "Put it up", {"Note": "The roof is going"})
    invent(ref, "Take one away", "Take it away", {"Which": "+combat/track Ritual="})
    invent(ref, "Save this encounter", "Save it", {"Name": "Crypt"})
    expect(ref.card).to_contain_text("The roof is going")
    assert ref.page.evaluate(FITS)
    for player in players:
        stage.wizard.type(f"+combat/auto {player.name}")
    fold(ref)

    go_on, end = ref.button("Go on"), ref.button("End the fight")
    for _ in range(200):
        expect(go_on.or_(end)).to_be_visible()
        if end.count():
            break
        ref.choose(go_on, tap=True)
    ref.reads("Late1")
    ref.tap(end)
    expect(ref.card).to_contain_text("Fight over")
    assert ref.page.evaluate("sessionStorage['skirmush.history']") in (None, "[]")


def test_a_lone_player_undoes_gets_ready_joins_and_spends_a_drama_point(stage):
    ann = stage.by_browser("Ann", **PHONE)
    on_card(ann, "Start a fight")
    expect(ann.move).to_be_visible()
    for _ in range(2):
        on_card(ann, "Add NPCs")
        ann.fill_form("Add", {"Template": "drunk"})
    on_card(ann, "Undo")
    expect(ann.card.locator(".fighter")).to_have_count(1)
    invent(ann, "Mark", "Mark it", {"Name": "Bar"})
    fold(ann)
    ann.tap(ann.move.get_by_role("button", name="Get ready"))
    ann.fill_form("Ready", {"Template": "hero", "Weapon": "sword", "Armor": "leather jacket"})
    ann.reads(re.compile("hero template.*wields: sword.*wears: leather jacket", re.IGNORECASE))
    ann.tap(ann.button("Join the fight"))
    on_card(ann, ann.name)
    ann.tap(ann.button("Team"))
    ann.fill_form("Set it", {"Team": "\n", "A new team": "Hunters"})
    expect(ann.row(ann.name)).to_contain_text("Hunters")
    on_card(ann, ann.name)
    ann.tap(ann.button("All actions"))
    ann.tap(ann.page.get_by_role("button", name="Heroic"))
    ann.fill_form("Heroic", {"How": "damage"})
    fold(ann)
    ann.reads("+10 on the next damage")


def test_a_starter_is_warned_before_a_ruling_that_would_keep_them_out(stage):
    ann, bob = stage.by_browser("Ann", **PHONE), stage.by_telnet("Bob")
    on_card(ann, "Start a fight")
    expect(ann.move).to_be_visible()
    bob.type("+combat/join")
    on_card(ann)
    expect(ann.row(bob.name)).to_be_visible()
    asked = questions_of(ann)
    ann.tap(ann.button("Undo"))
    assert "you cannot join" in asked[0]
    expect(ann.row(bob.name)).to_have_count(0)
    fold(ann)
    expect(ann.button("Join the fight")).to_be_hidden()


@pytest.mark.parametrize("rules", rulesets())
def test_the_target_and_the_end_of_the_turn_stay_in_sight(stage, rules):
    ann = stage.by_browser("Ann", **PHONE)
    first_to_act(stage, ann, rules, foes=8)
    on_card(ann)
    ann.tap(ann.token("Foe8"))
    expect(ann.move.locator("[aria-pressed=true]")).to_have_text("Foe8")
    expect(ann.move.locator("[aria-pressed=true]")).to_be_in_viewport(ratio=1)
    aimed = ann.move.locator('.choice[data-command*="Foe8"]')
    expect(aimed.first).to_be_in_viewport(ratio=0.9)
    assert all("Foe8" in text for text in aimed.all_inner_texts())
    for control in (ann.move.locator('.choice[title="done"]'), ann.button("More actions"), ann.input):
        expect(control).to_be_in_viewport(ratio=1)
    below = ann.move.locator(".main").evaluate("list => list.scrollHeight > list.clientHeight + 12")
    expect(ann.page.locator("#more-choices")).to_be_visible(visible=below)
    assert ann.page.evaluate(FITS)
    ann.tap(ann.button("More actions"))
    ann.tap(ann.page.get_by_role("button", name=re.compile("^Act(: what you do)?…")))
    ann.fill_form("Act", {"What you do": "kicks the table over"})


def test_a_secret_declaration_is_withdrawn(stage):
    ann = stage.by_browser("Ann", **PHONE)
    first_to_act(stage, ann, "horror")
    ann.choose(ann.choices.first, tap=True)
    ann.page.reload()
    ann.tap(ann.button("Withdraw"))
    expect(ann.move).to_contain_text("Your move")


def test_leaving_a_foes_reach_is_never_first_and_never_unwarned(stage):
    ann = stage.by_browser("Ann", **PHONE)
    first_to_act(stage, ann, "horizon", foes=1)
    stage.wizard.type("+combat/dice 1")
    ann.choose(ann.choices.first, tap=True)
    expect(ann.move.locator(".question")).to_contain_text("You have acted, with 30 ft of movement left.")
    expect(ann.choices.first).to_have_text("End turn")
    expect(ann.choices.filter(has_text="Back away")).to_contain_text("provokes an opportunity attack from Foe")
    on_card(ann)
    ground = ann.page.get_by_role("slider")
    ann.tap(ground, position={"x": ground.bounding_box()["width"] * 0.8, "y": 8})
    expect(ann.page.locator("#spot")).to_contain_text("That provokes an opportunity attack from Foe.")
    spot = int(ground.input_value())
    assert 15 <= spot <= 22
    stage.wizard.type("+combat/as Foe=+defense none")
    ann.tap(ann.button("Move here"))
    ann.reads(f"to position {spot}")
