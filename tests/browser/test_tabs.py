"""The play page's own tabs: scenes, pages, channels and the inbox."""

import re

from playwright.sync_api import expect

from tests.browser.stage import in_both


def scene_of(owner, guest, title):
    number = re.search(r"scene (\d+)", owner.type(f"+scene/new/open {title}"))[1]
    guest.type(f"+scene/join/afar {number}")
    expect(guest.tab(title)).to_be_visible()
    return number


@in_both
def test_each_conversation_has_its_tab_its_count_and_its_draft(stage):
    ann, bob = stage.by_browser("Ann"), stage.by_telnet("Bob")
    scene_of(bob, ann, "The Old Mill")
    for line in (":lights the lamp.", ":waits.", f"page {ann.name}=Are you there?", "+pub Evening, all."):
        bob.type(line)
    ann.input.fill(":is half done.")
    expect(ann.tab("Channels")).to_contain_text("1 unread")
    ann.page.reload()
    for name, count in (("The Old Mill", 2), ("Pages", 1), ("Channels", 1)):
        expect(ann.tab(name)).to_contain_text(f"{count} unread")
    expect(ann.story.get_by_text("lights the lamp")).to_be_hidden()

    ann.tab("The Old Mill").click()
    expect(ann.story.get_by_text(f"{bob.name} lights the lamp.", exact=True)).to_be_visible()
    ann.type(":comes in.")
    bob.expect(f"{ann.name} comes in.")
    ann.type("+who")
    expect(ann.story.locator(".page")).to_be_visible()
    ann.tab("Pages").click()
    ann.type("Yes: 2+2=4.")
    bob.expect(f"{ann.name} pages: Yes: 2+2=4.")
    ann.tab("Channels").click()
    expect(ann.page.get_by_role("combobox")).to_have_value("Public")
    ann.type("@passwd old=hunter-secret")
    ann.type(":waves.")
    bob.expect(f"<Public> {ann.name} waves.")
    assert "hunter-secret" not in bob.transcript
    ann.tab("Story").click()
    expect(ann.input).to_have_value(":is half done.")
    expect(ann.page.get_by_role("tablist")).not_to_contain_text("unread")


def test_the_inbox_leads_to_what_waits(stage):
    ann, bob = stage.by_browser("Ann"), stage.by_telnet("Bob")
    bob.type(f"@mail {ann.name}=Supper/At eight.")
    ann.tab("Inbox").click()
    ann.page.get_by_label("Inbox", exact=True).get_by_role("button", name="@mail").click()
    expect(ann.story.locator(".page:visible")).to_contain_text("Supper")


def test_a_scenes_tab_has_its_fight_and_what_was_missed(stage):
    ann, bob = stage.by_browser("Ann"), stage.by_telnet("Bob")
    number = scene_of(bob, ann, "The Ford")
    ann.page.goto("/rules/")
    bob.type(":draws first.")
    bob.type("+combat/start mock")
    bob.type("+combat/join")
    ann.page.goto("/webclient/")
    expect(ann.tab("The Ford")).to_contain_text("unread")
    expect(ann.card).to_contain_text("No fight here")
    ann.tab("The Ford").click()
    expect(ann.story.get_by_text("draws first")).to_be_visible()
    ann.button("Join the fight").click()
    expect(ann.row(ann.name)).to_be_visible()
    ann.tab("Story").click()
    bob.type(f"+combat/queue attack {ann.name}")
    expect(ann.tab("The Ford")).to_contain_text("your move")
    ann.tab("The Ford").click()
    ann.page.reload()
    ann.choose(ann.choices.first)
    ann.type(f"+scene/join {number}")
    expect(ann.tab("Story")).to_have_attribute("aria-selected", "true")
    expect(ann.row(bob.name)).to_be_visible()


def test_the_page_can_be_installed_and_says_when_the_game_is_away(stage, faults):
    page = stage.by_browser("Ann").page
    page.evaluate("navigator.serviceWorker.ready")
    devtools = page.context.new_cdp_session(page)
    errors = {each["errorId"] for each in devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    assert errors <= {"in-incognito"}
    manifest = page.request.get("/webclient/manifest.json").json()
    assert manifest["display"] == "standalone"
    assert all(page.request.get(icon["src"]).headers["content-type"] == "image/png" for icon in manifest["icons"])
    assert devtools.send("Page.getAppManifest")["errors"] == []
    page.context.route("**/webclient/", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("The game cannot be reached")
    faults.clear()
