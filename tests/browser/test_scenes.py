import re

import pytest
from playwright.sync_api import expect

from tests.browser.stage import fresh
from tests.support.server import PASSWORD


@pytest.fixture
def shared(server, open_page):
    """Gives someone on telnet, and the page of someone who is not connected."""

    def share(**options):
        host, name = server.create(fresh("Host")), fresh("Guest")
        guest = server.create(name)
        (number,) = re.findall(r"This is scene (\d+)", host.type("+scene/new/slow Rooftop"))
        host.type(f"+scene/invite {name}")
        guest.type(f"+scene/join/afar {number}")
        for count in range(1, 31):
            host.type(f":paces, {count} times.")
            if count == 12:
                guest.send("QUIT")
                guest.expect("Goodbye")
        page = open_page(f"/login/?next=/scenes/{number}/", width=360, height=640, **options)
        page.get_by_label("Character name").fill(name)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_text("paces, 13 times")).to_be_in_viewport()
        return host, page

    return share


def test_a_phone_plays_beside_telnet(shared, server, faults):
    host, page = shared()
    box, log = page.get_by_label("Your pose"), page.get_by_role("log")
    box.fill(":lands.\n\nSoftly.")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview")).to_contain_text(re.compile(r"Guest\w+ lands."))
    host.type(":wavs.")
    expect(log).to_contain_text("wavs.")
    host.type("+pose/fix wavs=waves")
    expect(log).to_contain_text("waves.")
    expect(log).not_to_contain_text("wavs.")
    page.reload()
    expect(box).to_have_value(":lands.\n\nSoftly.")
    page.get_by_role("button", name="Post").click()
    host.expect("lands.\n\nSoftly.")
    expect(box).to_have_value("")

    for line in ("+combat/start cinematic mock", "+combat/join"):
        host.type(line)
    card = page.get_by_label("Fight card")
    expect(card.locator(".board li")).to_have_count(1)
    card.get_by_role("button", name="Join the fight").click()
    if host.expect_gmcp("Combat.State", lambda state: len(state["fighters"]) == 2)["prompt"]:
        host.type("done")
    card.get_by_role("group", name="Against").get_by_role("button").first.click()
    host.expect_gmcp("Combat.State", lambda state: state["prompt"] and state["prompt"]["reaction"])
    box.fill(":waits for it.")
    server.reload()
    host.type("dodge")
    expect(log).to_contain_text("odge")
    expect(box).to_have_value(":waits for it.")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    faults[:] = [fault for fault in faults if "503" not in fault]


def test_it_reads_and_posts_without_script(shared):
    host, page = shared(java_script_enabled=False)
    page.get_by_label("Your pose").fill("Rain falls.")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview")).to_contain_text("Rain falls.")
    page.get_by_role("button", name="Post").click()
    host.expect("Rain falls.")
    expect(page.get_by_role("log").get_by_text("Rain falls.")).to_be_in_viewport()
    expect(page.get_by_text("New since you last read")).to_have_count(0)
