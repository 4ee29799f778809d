"""The story and the input."""

import re

from playwright.sync_api import expect

from tests.browser.stage import in_both

HOSTILE = """<img src=x onerror=alert(1)><script>alert(2)</script><button data-command="QUIT">|lcQUIT|ltx|le"""
ADD_LINES = """async ([first, last]) => {
    const story = await import("/static/client/story.js");
    for (let line = first; line <= last; line++) story.add({html: `Line ${line}.`});
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
}"""


@in_both
def test_hostile_text_stays_text(stage):
    ann, bob = stage.by_browser("Ann"), stage.by_telnet("Bob")
    bob.type(f"say {HOSTILE}")
    ann.reads(HOSTILE)
    bob.type("@emit [Combat] Ann is dead.%r%xc[Combat]%xn Truly.")
    ann.reads("Truly.")
    expect(ann.story.locator(".tracker")).to_have_count(0)

    bob.type('say javascript:alert(1) or https://example.com/?a=1&b="onclick="alert(1) %xrred%xn')
    link = ann.story.get_by_role("link")
    expect(link).to_have_attribute("href", "https://example.com/?a=1&b=")
    expect(link).to_have_attribute("rel", "noopener noreferrer")
    expect(ann.story.locator(".fg-red").last).to_have_text("red")

    for line in ("+combat/start mock", "+combat/add thug=<img src x>", "+combat/team <img src x>=<svg>"):
        stage.wizard.type(line)
    stage.wizard.type("+combat/mod <img src x>=+1/<iframe>")
    expect(ann.row("<img src x>")).to_contain_text(re.compile("<svg>.*<iframe>"))
    ann.type("+combat")
    expect(ann.story.get_by_role("rowheader")).to_contain_text("<img src x>")
    expect(ann.page.locator("#game").locator("img, script, svg, iframe, [data-command=QUIT]")).to_have_count(0)


@in_both
def test_a_long_pose_grows_the_input_survives_a_refresh_and_goes_as_one(stage):
    ann, bob = stage.by_browser("Ann"), stage.by_telnet("Bob")
    bob.type(":waits by the well.")
    ann.reads("waits by the well")
    one_line = ann.input.bounding_box()["height"]
    ann.input.fill(":gives it 100%")
    ann.input.press("Shift+Enter")
    ann.input.press_sequentially("QUIT")
    assert ann.input.bounding_box()["height"] > one_line

    ann.page.reload()
    expect(ann.input).to_have_value(":gives it 100%\nQUIT")
    ann.reads("waits by the well")
    ann.input.press("Enter")
    bob.expect(f"{ann.name} gives it 100%\nQUIT")
    ann.reads("gives it")
    ann.page.reload()
    ann.reads("gives it")
    expect(ann.input).to_have_value("")


def test_history_keeps_the_draft_and_no_password_and_tab_completes(stage):
    ann, bob = stage.by_browser("Ann"), stage.by_telnet("Zébulon")
    ann.type("say One.")
    ann.type("@password not-the-one=hunter-secret")
    ann.type("+ALT/li Nobody=hunter-secret")
    ann.input.fill(":is half")
    ann.input.press("ArrowUp")
    expect(ann.input).to_have_value("say One.")
    ann.input.press_sequentially(" Two.")
    for key in ("ArrowDown", "ArrowUp", "Enter"):
        ann.input.press(key)
    ann.reads("One. Two.")
    expect(ann.input).to_have_value(":is half")
    ann.input.fill("@password old=hunter-secret")
    assert "hunter-secret" not in ann.page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    ann.reads(bob.name)
    for typed, completed in ((":bows to zeb", f":bows to {bob.name}"), ("+combat/jo", "+combat/join")):
        ann.input.fill(typed)
        ann.input.press("Tab")
        expect(ann.input).to_have_value(completed)
    ann.input.press("Tab")
    expect(ann.button("Send")).to_be_focused()


def test_a_long_story_skips_what_is_out_of_sight_and_holds_still_for_a_reader(stage):
    ann = stage.by_browser("Ann")
    page = ann.page

    def line(number):
        return page.locator(f"xpath=//p[text()='Line {number}.']")

    page.evaluate(ADD_LINES, [1, 20_000])
    expect(line(20_000)).to_be_in_viewport()
    assert not line(10_000).evaluate("line => line.checkVisibility({contentVisibilityAuto: true})")

    line(19_950).evaluate("line => line.scrollIntoView()")
    latest = page.locator("#latest")
    expect(latest).to_be_visible()
    place = line(19_950).bounding_box()["y"]
    page.evaluate(ADD_LINES, [20_001, 20_300])
    ann.input.fill("\n".join("abcdef"))
    expect(latest).to_contain_text("300 new")
    assert line(19_950).bounding_box()["y"] == place
    latest.click()
    expect(line(20_300)).to_be_in_viewport()
