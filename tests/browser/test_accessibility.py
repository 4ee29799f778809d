"""axe-core on every page and dialog, in both themes."""

import re
from pathlib import Path

import pytest
from django.urls import get_resolver
from playwright.sync_api import expect

from tests.browser.stage import PHONE
from tests.browser.test_touch import first_to_act, on_card
from tests.support.server import PASSWORD

AXE = Path(__file__).parent / "node_modules/axe-core/axe.min.js"
NO_PAGES = re.compile(r"\.[a-z<]|^(?:session|logout)/|/budget/")
SERIOUS = """async () => {
    const found = [];
    for (const theme of ["light", "dark"]) {
        document.documentElement.dataset.theme = theme;
        const {violations} = await axe.run({resultTypes: ["violations"], preload: false});
        for (const {id, impact, nodes} of violations)
            if (["serious", "critical"].includes(impact)) found.push(`${theme} ${id}: ${nodes[0].html}`);
    }
    return found;
}"""


@pytest.fixture
def check():
    if not AXE.exists():
        pytest.skip("This needs axe-core: npm install --prefix tests/browser --no-package-lock")
    findings = []

    def check_(page, what):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        findings.extend(f"{what}, {each}" for each in page.evaluate(SERIOUS))

    yield check_
    assert not findings, "\n".join(findings)


def test_every_page_of_the_site(stage, open_page, check, faults):
    ann, bob = stage.by_browser("Ann"), stage.by_telnet("Bob")
    page, wizard = ann.page, stage.wizard
    for line in (
        f"@mail {ann.name}=Supper/At eight, %xrsharp%xn.",
        "+bbpost 2/A notice=See https://example.com/ for more.",
        "+event/create Feast=tomorrow 20:00/Bring a fork.",
    ):
        bob.type(line)
    scene = re.search(r"scene (\d+)", bob.type("+scene/new/open The Mill"))[1]
    for line in ("+request Help=Please.", f"+scene/join {scene}", ":waves.", "+combat/start", "+combat/join"):
        ann.type(line)
    ann.reads("joins the fight")
    bob.type("+combat/join")
    bob.type("done")
    fight = bob.last("Combat.State")["id"]
    paths = [f"/fights/{fight}/", f"/characters/{bob.name}/", "/rules/cinematic/weapons/", "/boards/2/", "/nowhere/"]
    paths += [f"/scenes/{scene}/{part}" for part in ("", "about/", "1/")]
    paths += [f"/{start}/jiffy/" for start in ("rules", "sheet", "build")]
    routes = [route.pattern for route in get_resolver().url_patterns if not NO_PAGES.search(str(route.pattern))]
    paths += [f"/{route}" for route in routes if "<" not in str(route) and str(route) != "login/"]
    for listing, link in (
        ("/mail/", "Supper"),
        ("/requests/", "Help"),
        ("/events/", "Feast"),
        ("/boards/2/", "A notice"),
    ):
        page.goto(listing)
        paths.append(page.get_by_role("link", name=link).first.get_attribute("href").partition("#")[0])
    paths.append(f"{paths[-1]}0/")
    unseen = [str(route) for route in routes if not any(route.match(path[1:]) for path in [*paths, "/login/"])]
    assert unseen == []
    for path in paths:
        assert page.goto(path).ok or path in ("/nowhere/", paths[-1]), path
        check(page, path)
    post = open_page(f"/login/?next={paths[-1]}")
    check(post, "/login/")
    post.get_by_label("Character name").fill(bob.name)
    post.get_by_label("Password").fill(PASSWORD)
    post.get_by_role("button", name="Sign in").click()
    expect(post.locator("textarea")).to_be_visible()
    check(post, "changing a post")
    for name in ("waiting", "send-again", "too-large"):
        page.goto(f"/static/site/{name}.html")
        check(page, name)
    wizard.type(f"+combat/stop {fight}")
    faults[:] = [fault for fault in faults if not re.search("status of 40[49]", fault)]


@pytest.mark.parametrize("screen", [{"has_touch": True}, PHONE], ids=["desktop", "phone"])
def test_every_screen_of_the_play_page(stage, open_page, check, screen):
    gate = open_page("/webclient/", **screen)
    gate.get_by_label("New character").check()
    check(gate, "signing in")
    ann = stage.by_browser("Ann", **screen)
    page, is_phone = ann.page, screen is PHONE
    check(page, "no fight")
    first_to_act(stage, ann, "jiffy", foes=8)
    for line in ("+combat/mark Bar=3/cover", "+combat/track Gap=1/4", "+effect Foe1=burning", "+damage Foe2=900"):
        stage.wizard.type(line)
    stage.wizard.type(f"page {ann.name}=Hello.")
    stage.wizard.type(f"@mail {ann.name}=Supper/At eight.")
    ann.type("+sheet")
    expect(ann.story.locator(".page")).to_be_visible()
    check(page, "a fight")
    for name in ("Pages", "Channels", "Inbox", "Story"):
        ann.tap(ann.tab(name))
        check(page, name)

    def dialog(*taps):
        for label in taps:
            ann.tap(page.get_by_role("button", name=label).last)
            expect(page.get_by_role("dialog")).to_be_visible()
        check(page, taps[-1])
        page.keyboard.press("Escape")

    dialog("Menu")
    dialog("More actions")
    if is_phone:
        on_card(ann)
    ann.tap(ann.button("Bar: cover, at 3"))
    check(page, "the card")
    dialog("Invent")
    dialog("Invent", "Test")
    dialog(re.compile("^Foe1$"))
