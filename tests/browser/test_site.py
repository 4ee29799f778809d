"""The website in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.stage import in_both
from tests.support.server import PASSWORD

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def played(shared_server):
    """The addresses of a finished fight of six steps and of its shared scene, in a room of their own."""
    wizard = shared_server.wizard()
    for line in (
        "@dig/teleport Siteroom",
        f"+scene/start {HOSTILE} {'W' * 60}",
        f"@emit {HOSTILE} {'W' * 200}",
        "+combat/start mock",
        "+combat/add thug=Sitehero",
        "+combat/add thug=Sitebrute",
        "+damage Sitehero=10",
        "+damage Sitebrute=200",
        "+combat/stop",
        "+scene/stop",
    ):
        wizard.type(line)
    fight = f"/fights/{wizard.last('Combat.State')['id']}/"
    scene = "/scenes/" + wizard.type("+scene/share").split("/scenes/")[1].split()[0]
    wizard.type("home")
    return fight, scene


def step_shown(page):
    return expect(page.locator("#told h2"))


@in_both
def test_a_fight_is_stepped_through_without_leaving_the_page(played, open_page):
    page = open_page(played[0])
    page.evaluate("window.stayed = true")
    page.get_by_role("link", name="First").click()
    step_shown(page).to_contain_text("Step 1 of 6")
    page.get_by_role("link", name="Next").press("Enter")
    step_shown(page).to_contain_text("Step 2 of 6")
    expect(page.get_by_role("link", name="Next")).to_be_focused()
    page.keyboard.press("ArrowRight")
    step_shown(page).to_contain_text("Step 3 of 6")
    strip = page.locator(".strip").nth(1)
    for step in (1, 4, 6, 5):
        strip.click(position={"x": strip.bounding_box()["width"] * (step - 0.5) / 6, "y": 10})
        step_shown(page).to_contain_text(f"Step {step} of 6")
    expect(page.locator("#board .fallen")).to_contain_text("Sitebrute")
    page.get_by_role("slider").fill("4")
    step_shown(page).to_contain_text("Step 4 of 6")
    assert page.url.endswith("?step=4")
    page.get_by_role("button", name="Replay").click()
    step_shown(page).to_contain_text("Step 6 of 6")
    expect(page.get_by_role("button", name="Replay")).to_be_visible()
    assert page.evaluate("window.stayed")


def test_a_fight_replays_without_script(played, open_page):
    page = open_page(played[0], java_script_enabled=False)
    expect(page.get_by_role("group", name="A chart of each fighter's health")).to_be_visible()
    page.get_by_role("link", name="Previous").click()
    step_shown(page).to_contain_text("Step 5 of 6")
    page.get_by_role("slider").press("Home")
    page.get_by_role("button", name="Go").click()
    step_shown(page).to_contain_text("Step 1 of 6")


def test_a_player_signs_in_and_every_page_fits_a_phone(played, open_page, server):
    server.create("Sitereader")
    page = open_page("/sheet/", width=360, color_scheme="dark")
    page.get_by_label("Character name").fill("Sitereader")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator("h1")).to_have_text("Sitereader")
    for path in ("/", "/rules/", "/rules/horror/weapons/", "/fights/", "/scenes/", "/sheet/jiffy/", *played):
        assert page.goto(path).ok
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
    expect(page.locator(".emit")).to_contain_text(HOSTILE)
    with page.expect_download() as download:
        page.get_by_role("link", name="Markdown").click()
    assert download.value.suggested_filename.endswith(".md")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()


def test_a_long_step_is_replayed_a_few_lines_at_a_time(stage, page):
    for line in ("+combat/start mock", "+combat/add 8 drunk", "+test Drunk*=dex vs 12"):
        stage.wizard.type(line)
    page.goto(f"/fights/{stage.wizard.last('Combat.State')['id']}/?step=3")
    expect(page.locator("#told .event")).to_have_count(6)
    page.keyboard.press("ArrowRight")
    step_shown(page).to_contain_text("Step 3 of 3, part 2 of 2")
    expect(page.locator("#told .event")).to_have_count(3)


def test_the_sheets_page_names_its_rules_and_a_mock_fight(stage):
    ann = stage.by_browser("Ann")
    stage.duel(ann, stage.by_telnet("Bob"))
    for key in ("jiffy", "cinematic"):
        ann.page.goto(f"/sheet/{key}/")
        expect(ann.page.locator(".heading")).to_contain_text(f"+sheet/template/{key}")
    expect(ann.page.locator(".heading")).to_contain_text("its wounds will not last")


def test_the_games_name_stays_whole_on_the_narrowest_phone(open_page):
    brand = open_page("/", width=320).locator(".brand")
    lines = """brand => {
        const name = new Range();
        name.selectNode(brand.lastChild);
        return name.getClientRects().length;
    }"""
    assert brand.evaluate(lines) == 1
    assert brand.page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_browser_refuses_a_script_that_slipped_in(open_page, faults):
    page = open_page("/rules/")
    with page.expect_console_message(lambda message: "Content Security Policy" in message.text):
        page.evaluate("document.body.innerHTML = '<b onclick=\"window.ran = true\">x</b>'")
        page.locator("b").click()
    assert page.evaluate("window.ran") is None
    faults.clear()
