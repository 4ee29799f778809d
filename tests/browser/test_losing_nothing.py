"""A writer's words, through refreshes, other tabs, refusals and dead links."""

import pytest
from playwright.sync_api import expect

from tests.browser.stage import PHONE, STORED, in_both

# What is sent a way that is `cut` vanishes, as on a link that has died: not even a close gets through.
FRAGILE_LINK = """
window.WebSocket = class extends WebSocket {
    cut = window.isAway ? ["up", "down"] : [];
    constructor(address) {
        super(address);
        window.newest = this;
        this.addEventListener("message", (event) => this.cut.includes("down") && event.stopImmediatePropagation());
    }
    send(frame) { if (!this.cut.includes("up")) super.send(frame); }
    close(code) { if (window.isAway || !this.cut.length) super.close(code); }
};
"""


@pytest.fixture
def pair(stage, page):
    page.clock.install()
    page.add_init_script(FRAGILE_LINK)
    ann, bob = stage.by_browser("Ann", page=page), stage.by_telnet("Bob")
    ann.reads(bob.name)
    return ann, bob


def heard_once(listener, writer, words):
    writer.type(":is done.")
    listener.expect("is done.")
    assert listener.transcript.count(words) == 1
    expect(writer.page.locator("#unsent")).to_be_empty()
    expect(writer.input).to_have_value("")


@pytest.mark.parametrize("cut", [["up", "down"], ["down"]], ids=["never arrived", "never acknowledged"])
@pytest.mark.parametrize("refreshing", [False, True], ids=["waiting", "refreshing"])
def test_a_pose_on_a_dead_link_arrives_once(pair, page, cut, refreshing):
    ann, bob = pair
    page.evaluate("cut => newest.cut = cut", cut)
    ann.type(":takes the long way home.")
    expect(page.locator("#unsent")).to_contain_text("takes the long way home")
    if refreshing:
        page.reload()
        ann.is_playing()
    else:
        page.clock.run_for(10_000)
        ann.reads("Reconnected")
    expect(page.locator("#unsent")).to_be_empty()
    heard_once(bob, ann, "takes the long way home")
    ann.type("QUIT")
    bob.expect(f"{ann.name} has disconnected.")  # The dead connection is gone too.


def test_silence_is_noticed_within_15_seconds_and_a_stale_pose_comes_back_unsent(pair, page):
    ann, bob = pair
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.evaluate("newest.cut = ['up', 'down']")
    ann.type(":answers too late.")
    page.evaluate("""() => new MutationObserver(() => (window.noticed = true))
        .observe(document.querySelector("#link-text"), {childList: true})""")
    page.evaluate("window.isAway = true")
    page.clock.run_for(15_000)
    assert page.evaluate("window.noticed")
    page.evaluate("window.isAway = false")
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 180)
    page.reload()
    expect(ann.input).to_have_value(":answers too late.")
    expect(page.locator("#hint")).to_contain_text("never reached the game")
    assert "too late" not in bob.type("+recap")


@in_both
def test_prose_is_kept_however_it_starts_and_no_password_is(stage):
    ann = stage.by_browser("Ann")
    draft = "Create a diversion, she thought.\nConnect the wires.\nPassword first, said the guard.\nconnect me now"
    ann.input.fill(draft)
    ann.page.reload()
    expect(ann.input).to_have_value(draft)
    for line in ("@passwd", "@pasword", "@apssword", "passwd", "+atl/link", "@newpass", "@PASSWORD/x"):
        ann.type(f"{line} old=hunter-secret")
    for line in (f"connect {ann.name} hunter-secret", f"Connect {ann.name} hunter-secret", "@password hunter-secret"):
        ann.type(line)
    for line in ("+alt Mary Jane=hunter-secret", "pcreate Mary Jane=hunter-secret", "passwd my old one=hunter-secret"):
        ann.type(line)
    ann.type("p me=Kept in the history.")
    ann.reads("Kept in the history")
    ann.input.fill("@passwrod old=hunter-secret")
    ann.page.reload()
    ann.is_playing()
    stored = ann.page.evaluate(STORED)
    assert "hunter-secret" not in stored
    assert "p me=Kept" in stored


@in_both
def test_each_tab_keeps_its_draft_and_a_closed_tabs_is_inherited(stage):
    ann = stage.by_browser("Ann")
    ann.input.fill(":is writing in the first tab.")
    second = ann.beside()
    second.type("think Hello.")
    second.reads("Hello.")
    second.input.fill(":is writing in the second.")
    for tab, draft in ((ann, ":is writing in the first tab."), (second, ":is writing in the second.")):
        tab.page.reload()
        expect(tab.input).to_have_value(draft)
    ann.page.close()
    second.page.reload()
    second.button("Put it in the box").click()
    expect(second.input).to_have_value(":is writing in the second.\n:is writing in the first tab.")


def test_a_draft_that_the_first_release_stored_is_found(stage):
    ann = stage.by_browser("Ann")
    ann.page.evaluate("name => localStorage.setItem(`skirmush.draft.${name}`, '\":waits.\"')", ann.name)
    ann.page.reload()
    expect(ann.input).to_have_value(":waits.")


def test_a_refused_pose_comes_back_and_a_phone_can_start_a_paragraph(stage):
    ann, bob = stage.by_browser("Ann", **PHONE), stage.by_telnet("Bob")
    ann.input.fill("The rain came down.")
    ann.tap(ann.button("New paragraph"))
    ann.page.keyboard.type("It did not stop.")
    ann.tap(ann.button("Send"))
    ann.reads("Huh?")
    expect(ann.input).to_have_value("The rain came down.\n\nIt did not stop.")
    ann.type(too_long := ":" + "on and " * 3000 + "on.")
    ann.reads("longer than 20,000")
    ann.page.reload()
    expect(ann.input).to_have_value(too_long)
    ann.type("lok")
    expect(ann.input).to_have_value("lok")
    ann.reads("Did you mean look?")
    ann.page.keyboard.type(":types over a slip.\n")
    bob.expect(f"{ann.name} types over a slip.")


@in_both
def test_dividers_leave_prose_alone_and_a_link_keeps_its_bracket(stage):
    ann, bob = stage.by_browser("Ann"), stage.by_telnet("Bob")
    bob.type("@emit ------%rNight falls.%r------")
    bob.type("@emit +------+%r| map  |%r+------+")
    bob.type(":points at https://example.com/Rook_(chess), or (see https://example.com/a).")
    expect(ann.story.get_by_role("link")).to_have_text(["https://example.com/Rook_(chess)", "https://example.com/a"])
    expect(ann.story.locator(".aligned")).to_have_text(["+------+| map |+------+"])
