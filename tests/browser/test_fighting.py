"""Fights played by mouse, touch and keyboard."""

import re

from playwright.sync_api import expect

from tests.browser.stage import in_both
from world.rulesets.registry import rulesets

FOLLOWING = 4  # The DOM's DOCUMENT_POSITION_FOLLOWING.
FITS = """() => [document.documentElement, ...document.querySelectorAll("#story, #move, #card-body")]
    .every((each) => each.scrollWidth <= each.clientWidth)"""


@in_both
def test_a_browser_player_beats_a_telnet_player_by_clicks_alone(stage):
    ann, bob = stage.by_browser("Ann"), stage.by_telnet("Bob")
    page = ann.page
    page.get_by_role("radio", name="cinematic").check()
    page.get_by_label("Mock fight").check()
    ann.button("Start a fight").click()
    expect(ann.move).to_contain_text("Waiting for fighters")
    stage.wizard.type("+combat/dice 2 9")
    page.get_by_label("Team (optional)").fill("Hunters")
    ann.button("Join the fight").click()
    expect(ann.row(ann.name)).to_contain_text("Hunters")
    bob.type("+combat/join")
    expect(ann.row(bob.name)).to_contain_text("to act")
    expect(ann.row(bob.name).locator(".health")).to_have_text("unhurt")
    expect(ann.row(ann.name).locator(".health")).to_have_text(re.compile(r"unhurt (\d+)/\1"))
    expect(page).not_to_have_title(re.compile("Your move"))

    stage.wizard.type(f"+combat/set {bob.name}/lp=1")
    stage.wizard.type("+combat/dice 1 10")
    bob.type(f"attack {ann.name}")
    expect(page).to_have_title(re.compile("Your move"))
    dodge = ann.choices.filter(has_text=re.compile(r"^Dodge \d+%"))
    ann.choose(dodge)
    bob.expect("Miss.")

    ann.button("why").last.click()
    expect(ann.story.locator(".answer")).to_contain_text(re.compile(rf"{ann.name}'s Dodge.*d10 rolled10"))
    ann.button("why").last.click()
    expect(ann.story.locator(".answer")).to_have_count(0)

    stage.wizard.type("+combat/dice 10 1 1")
    ann.choose(ann.choices.filter(has_text=re.compile(r"^Kick \d+%")))
    bob.type("defend none")
    expect(ann.row(bob.name)).to_contain_text("out cold")
    ann.button("End the fight").click()
    expect(ann.card).to_contain_text("Fight over")
    expect(page).not_to_have_title(re.compile("Your move"))
    bob.expect_gmcp("Combat.State", lambda state: state["status"] == "ended")


def test_what_the_referee_invents_is_on_the_card_after_a_refresh(stage):
    ann, bob = stage.by_browser("Ann"), stage.by_telnet("Bob")
    stage.duel(ann, bob)
    for line in (
        f"+combat/place {bob.name}=10",
        "+combat/mark Bar=-1 to 1/cover",
        "+combat/mark Door=12",
        "+combat/track Gap=3/10",
        "+combat/note The <b>roof</b> is going",
        f"+effect/hidden {bob.name}=Ward/defense +2",
        f"+effect {bob.name}=burning",
        f"+gear/grant {ann.name}=firebolt",
    ):
        stage.wizard.type(line)
    ann.page.reload()
    expect(ann.button("Bar: cover, -1 to 1")).to_be_visible()
    expect(ann.card.get_by_label("Tracks")).to_have_text("Gap3 of 10")
    expect(ann.card).to_contain_text("The <b>roof</b> is going")
    expect(ann.row(bob.name).locator(".tag")).to_have_text(["burning, 3 left"])
    ann.choose(ann.choices.filter(has_text="Use firebolt"))
    bob.expect("uses firebolt")


def test_each_ruleset_draws_thirteen_fighters_and_takes_a_click(stage):
    ann = stage.by_browser("Ann")
    for key in rulesets():
        stage.wizard.type(f"+combat/start {key} mock")
        ann.button("Join the fight").click()
        expect(ann.row(ann.name)).to_be_visible()
        stage.wizard.type(f"+combat/add 12 {stage.wizard.last('Combat.State')['templates'][0]}=Foe")
        stage.wizard.type("+combat/place Foe12=9")
        stage.wizard.type("+combat/mod Foe1=-2/smoke")
        state = stage.wizard.last("Combat.State")
        expect(ann.card).to_contain_text(key)
        expect(ann.card.locator(".name")).to_have_text([fighter["name"] for fighter in state["fighters"]])
        expect(ann.row("Foe1")).to_contain_text("smoke -2")
        expect(ann.token("Foe12")).to_have_accessible_name(re.compile("at 9, 9 away"))
        for _ in range(12):
            if ann.name in state["waiting"]:
                break
            stage.wizard.type(f"+combat/skip {' '.join(state['waiting'])}")
            state = stage.wizard.last("Combat.State")
        expect(ann.row(ann.name)).to_contain_text("to act")
        ann.move.get_by_role("group", name="Target").get_by_role("button").nth(1).click()
        picked = ann.move.locator("[aria-pressed=true]").inner_text()
        assert picked in ann.choices.first.get_attribute("data-command")
        ann.choose(ann.choices.first)
        stage.wizard.expect_gmcp("Combat.State", lambda now, state=state: now["step"] > state["step"])
        assert ann.page.evaluate(FITS), key
        stage.wizard.type("+combat/stop")
        expect(ann.card).to_contain_text("Fight over")


def test_a_foe_whom_the_prompt_leaves_out_is_targeted_from_the_card(stage):
    ann = stage.by_browser("Ann")
    stage.wizard.type("+combat/start cinematic mock")
    ann.button("Join the fight").click()
    expect(ann.row(ann.name)).to_be_visible()
    stage.wizard.type("+combat/add 13 thug")
    stage.wizard.type(f"+combat/init {ann.name}=50")
    expect(ann.row(ann.name).locator(".initiative")).to_contain_text("50")
    [unlisted] = {f"Thug{number}" for number in range(1, 14)} - set(ann.move.locator(".chip").all_inner_texts())
    ann.button(unlisted).click()
    ann.button("Target").click()
    ann.choose(ann.choices.filter(has_text=re.compile(r"^Spin Kick \d+%")))
    ann.reads(f"{ann.name} spin kicks {unlisted}:")


def test_the_timeline_shows_a_blow_on_its_way(stage):
    ann, bob = stage.by_browser("Ann"), stage.by_telnet("Bob")
    stage.wizard.type("+combat/start jiffy mock")
    stage.wizard.type("+combat/dice 1 2")
    bob.type("+combat/join")
    ann.button("Join the fight").click()
    expect(ann.row(ann.name)).to_be_visible()
    lands = re.search(r"landing at (\d+)", bob.type(f"attack {ann.name}"))[1]
    expect(ann.card.get_by_label("Coming")).to_contain_text(re.compile(f"{bob.name} .*at {lands}"))


@in_both
def test_a_referee_adds_acts_as_skips_and_undoes(stage):
    ref, bob = stage.by_browser("Ref"), stage.by_telnet("Bob")
    page = ref.page
    ref.button("Start a fight").click()
    ref.move.get_by_role("button", name="Add NPCs").click()
    page.get_by_label("Template").select_option("thug")
    page.get_by_label("Name (optional)").fill("Lurker")
    page.get_by_label("Hidden until revealed").check()
    ref.button("Add").click()
    expect(ref.row("Lurker")).to_contain_text("hidden")
    ref.button("Lurker").click()
    ref.button("Reveal").click()
    bob.expect("Lurker")
    bob.type("+combat/join")
    stage.wizard.type("+combat/init Lurker=50")

    expect(ref.move).to_contain_text("Acting as Lurker")
    ref.choose(ref.choices.first)
    expect(ref.move).to_contain_text(f"Waiting for {bob.name}")
    expect(ref.choices).to_have_count(0)
    ref.button(f"Act as {bob.name}").click()
    ref.choose(ref.choices.filter(has_text="No defense"))
    bob.expect("undefended")

    ref.button("Undo").click()
    expect(ref.move).to_contain_text("Acting as Lurker")
    ref.button("Lurker").click()
    page.get_by_label("Fight command").fill("done")
    ref.button("Act as").click()
    ref.button(f"Skip {bob.name}").click()
    expect(ref.card).to_contain_text("Round 2")
    ref.button("Auto").click()
    expect(ref.row("Lurker")).to_contain_text("auto")


def test_players_without_a_referee_agree_by_a_click(stage):
    ann, bob = stage.by_browser("Ann"), stage.by_telnet("Bob")
    stage.duel(ann, bob)
    stage.wizard.type("+combat/referee none")
    ann.choose(ann.choices.filter(has_text="Done"))
    bob.type("+combat/stop")
    expect(ann.move).to_contain_text("Asked: end the fight early.")
    ann.button("Agree").click()
    expect(ann.card).to_contain_text("Fight over")


def test_a_stale_button_is_refused(stage):
    ann, bob = stage.by_browser("Ann"), stage.by_telnet("Bob")
    stage.duel(ann, bob)
    stale = ann.choices.first.element_handle()
    stage.wizard.type("+combat/skip")
    bob.type("done")
    expect(ann.card).to_contain_text("Round 2")
    step = bob.last("Combat.State")["step"]
    stale.evaluate("button => document.body.appendChild(button).click()")
    ann.reads("That answer was for an earlier prompt")
    bob.type("+combat")
    assert bob.last("Combat.State")["step"] == step


def test_the_keyboard_reaches_a_choice_and_keeps_its_place(stage):
    ann, bob = stage.by_browser("Ann"), stage.by_telnet("Bob")
    stage.duel(bob, ann)
    bob.type(f"attack {ann.name}")
    expect(ann.choices.first).to_contain_text("Dodge")
    ann.input.press("Escape")
    for key in ("Tab", "Tab"):
        ann.page.keyboard.press(key)
    stage.wizard.type(f"+combat/mod {bob.name}=+1/luck")
    expect(ann.row(bob.name)).to_contain_text("luck +1")
    expect(ann.choices.first).to_be_focused()
    ann.page.keyboard.press("Enter")
    bob.expect(f"{ann.name}'s Dodge")
    expect(ann.move).to_be_focused()
    ann.page.keyboard.press("Escape")
    expect(ann.input).to_be_focused()


def test_a_phone_answers_in_one_tap_and_nothing_is_too_wide(stage):
    ann = stage.by_browser("Ann", width=360, height=640, has_touch=True, is_mobile=True, color_scheme="dark")
    bob = stage.by_telnet("Bob")
    stage.duel(bob, ann)
    for line in ("+sheet", "news weapons", "+help +combat"):
        ann.type(line)
    bob.type(":" + "w" * 300)
    bob.type(f"attack {ann.name}")
    dodge = ann.choices.filter(has_text="Dodge")
    expect(dodge).to_be_in_viewport(ratio=1)
    expect(ann.input).to_be_in_viewport(ratio=1)
    assert dodge.bounding_box()["height"] >= 44
    ann.choose(dodge, tap=True)
    bob.expect(f"{ann.name}'s Dodge")
    expect(ann.row(bob.name)).to_be_hidden()
    expect(ann.story.locator(".page")).to_have_count(3)
    assert ann.page.evaluate(FITS)
    ann.tap(ann.page.get_by_role("button", name="Card"))
    expect(ann.row(bob.name)).to_be_in_viewport()
    assert ann.page.evaluate(FITS)


def test_a_player_who_is_away_from_the_tab_is_notified_once(stage, open_page):
    page = open_page()
    page.add_init_script("""
        document.hasFocus = () => false;
        window.notified = [];
        window.Notification = class extends EventTarget {
            static requestPermission = async () => "granted";
            constructor(title, {body}) { super(); notified.push(body); }
            close() {}
        };
    """)
    ann, bob = stage.by_browser("Ann", page=page), stage.by_telnet("Bob")
    page.get_by_role("button", name="Menu").click()
    page.get_by_label("Notify me").check()
    page.keyboard.press("Escape")
    stage.duel(bob, ann)
    bob.type(f"attack {ann.name}")
    stage.wizard.type(f"+combat/mod {bob.name}=+1/luck")
    expect(ann.row(bob.name)).to_contain_text("luck +1")
    [body] = page.evaluate("notified")
    assert f"{bob.name} punches {ann.name}" in body


@in_both
def test_a_paused_fight_an_ended_one_and_a_request_outlast_a_refresh(stage):
    ann, bob = stage.by_browser("Ann"), stage.by_telnet("Bob")
    stage.duel(ann, bob)
    stage.wizard.type("+combat/referee none")
    ann.choose(ann.choices.filter(has_text="Done"))
    stage.wizard.type("+combat/pause")
    ann.page.reload()
    ann.button("Resume").click()
    bob.expect("resumes")
    bob.type("+combat/stop")
    ann.page.reload()
    expect(ann.button("Refuse")).to_be_visible()
    ann.button("Agree").click()
    expect(ann.card).to_contain_text("Fight over")
    ann.page.reload()
    ann.button("Log").click()
    expect(ann.story.locator(".page")).to_contain_text(f"{ann.name} joins")
    bob.type("+combat/reopen")
    ann.page.reload()
    expect(ann.button("Reopen")).to_be_visible()
    ann.button("Agree").click()
    expect(ann.card).to_contain_text("Round 1")


@in_both
def test_a_player_plays_by_keyboard_alone(stage):
    ann = stage.by_browser("Ann")
    keys = ann.page.keyboard

    def press(control, key="Enter"):
        expect(control).to_be_visible()
        found = control.element_handle()
        for _ in range(80):
            if not (where := found.evaluate("control => document.activeElement.compareDocumentPosition(control)")):
                return keys.press(key)
            keys.press("Tab" if where & FOLLOWING else "Shift+Tab")
        raise AssertionError("The Tab key never reaches it.")

    press(ann.button("Start a fight"))
    press(ann.button("Join the fight"))
    expect(ann.row(ann.name)).to_be_visible()
    press(ann.move.get_by_role("button", name="Add NPCs"))
    expect(ann.page.get_by_label("Template")).to_be_focused()
    keys.type("drunk")
    stage.wizard.type(f"+combat/init {ann.name}=50")
    press(ann.button("Add"))
    press(ann.page.get_by_role("slider"), "ArrowRight")
    press(ann.button("Move here"))
    ann.reads("to position 1")
    press(ann.button("More actions"))
    press(ann.page.get_by_role("button", name="Heroic"))
    press(ann.button("Heroic"))
    ann.reads("spends a Drama Point")
    stage.wizard.type("+combat/set Drunk/lp=1")
    stage.wizard.type("+combat/dice 10 1 1")
    press(ann.choices.filter(has_text=re.compile("^Kick")))
    press(ann.button("End the fight"))
    expect(ann.card).to_contain_text("Fight over")
    press(ann.tab("Story"), "ArrowRight")
    expect(ann.tab("Pages")).to_have_attribute("aria-selected", "true")


def test_waiting_npcs_go_on_at_a_click_even_after_a_refresh(stage):
    ann = stage.by_browser("Ann")
    for line in ("+combat/start cinematic mock", "+combat/pace turn", "+combat/dice 10 1", "+combat/add human/auto"):
        stage.wizard.type(line)
    ann.type("+defense best")
    ann.type("+combat/join")
    expect(ann.move).to_contain_text("Next: Human")
    ann.page.reload()
    ann.button("Go on").click()
    expect(ann.choices.first).to_be_visible()


def test_a_double_click_counts_once_except_on_a_track(stage):
    ref = stage.by_browser("Ref")
    for line in ("+combat/start mock", "+combat/track Ritual=0/5"):
        ref.type(line)
    tracks = ref.card.get_by_label("Tracks")
    ref.button("Ritual: one more").dblclick()
    expect(tracks).to_contain_text("2 of 5")
    ref.button("Undo").dblclick()
    ref.type("+combat/note Both clicks are in.")
    expect(ref.card).to_contain_text("Both clicks are in.")
    expect(tracks).to_contain_text("1 of 5")
    expect(ref.story).not_to_contain_text("moved on")
