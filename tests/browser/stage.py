"""A room of its own on the shared server, with people in it by browser and by telnet."""

import itertools
import time

import pytest
from playwright.sync_api import expect

from tests.support.server import PASSWORD

in_both = pytest.mark.parametrize("engine", ["chromium", "firefox"])
PHONE = {"width": 360, "height": 640, "has_touch": True, "is_mobile": True}
STORED = "JSON.stringify([localStorage, sessionStorage])"
DOUBLE_TAP_SECONDS = 0.4  # Chromium's.
_numbers = itertools.count(1)


def fresh(name):
    """A name that no other test has, and that is no prefix of another's."""
    return f"{name}{next(_numbers)}b"


def fill_in(page, name, password=PASSWORD, *, again=None):
    """Sign in or, given the password `again`, make a character."""
    page.get_by_label("New character" if again else "Sign in").check()
    page.get_by_role("textbox", name="Name", exact=True).fill(name)
    page.get_by_label("Password").fill(password)
    if again:
        page.get_by_label("Once more").fill(again)
    page.locator("#gate-submit").click()


class Player:
    """Someone playing in a browser."""

    def __init__(self, page, name):
        self.page, self.name = page, name
        self.input = page.get_by_label("Pose or command")
        self.story = page.get_by_role("log")
        self.card = page.get_by_label("Fight card")
        self.move = page.get_by_label("Next move")
        self.choices = self.move.locator(".choice")
        self._last_tap = 0

    def tap(self, control, **where):
        """Never so soon after the last that it counts as half of a double tap, which the client ignores."""
        time.sleep(max(0, self._last_tap + DOUBLE_TAP_SECONDS - time.monotonic()))
        control.tap(**where)
        self._last_tap = time.monotonic()

    def type(self, line):
        self.input.fill(line)
        self.input.press("Enter")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def row(self, name):
        return self.card.locator(".fighter", has=self.button(name))

    def tab(self, name):
        return self.page.get_by_role("tab", name=name)

    def token(self, name):
        return self.card.get_by_role("button", name=f"{name}, at ")

    def beside(self, path="/webclient/", name=None):
        """Another tab of the same browser."""
        other = Player(self.page.context.new_page(), name or self.name)
        other.page.goto(path)
        return other

    def is_playing(self):
        expect(self.page.locator("#own-name")).to_have_text(self.name)
        expect(self.page.locator("body.online")).to_be_attached()

    def menu(self, label):
        self.page.get_by_role("button", name="Menu").click()
        self.page.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()

    def fill_form(self, submit, fields=(), *, refused=False):
        """`fields` are by label: True ticks a box."""
        dialog = self.page.locator("#form")
        expect(dialog).to_be_visible()
        for label, value in dict(fields).items():
            role = "checkbox" if value is True else "combobox"
            if (control := dialog.get_by_role(role, name=label, exact=value is True)).count():
                control.first.check() if value is True else control.first.select_option(value)
            else:
                dialog.get_by_label(label).and_(dialog.locator("input")).first.fill(value)
        dialog.locator("footer").get_by_role("button", name=submit).click()
        expect(dialog.locator("[aria-busy]")).to_have_count(0)
        assert bool(reason := dialog.locator("#form-problem").text_content()) == refused, reason

    def reads(self, text):
        expect(self.story).to_contain_text(text)

    def choose(self, choice, *, tap=False):
        """Answer the prompt, and wait until it has gone."""
        pinned = choice.get_attribute("data-command")
        self.tap(choice) if tap else choice.click()
        expect(self.move.locator(f'[data-command="{pinned}"]')).to_have_count(0)


class Stage:
    def __init__(self, server, open_page):
        self.server, self.open_page = server, open_page
        self.wizard = server.wizard()
        self.wizard.type(f"@dig/tel {fresh('Stage')}")

    def by_telnet(self, name):
        client = self.server.create(name := fresh(name))
        client.name = name
        self.wizard.type(f"@tel {name}=here")
        return client

    def by_browser(self, name, *, page=None, **options):
        player = Player(page or self.open_page(**options), fresh(name))
        player.page.goto("/webclient/")
        with player.page.expect_response("**/session/"):
            fill_in(player.page, player.name, again=PASSWORD)
        self.wizard.type(f"@tel {player.name}=here")
        expect(player.page.get_by_label("Room and exits")).to_contain_text("Stage")
        return player

    def duel(self, first, second):
        """A mock cinematic fight that Wizard referees."""
        self.wizard.type("+combat/start cinematic mock")
        self.wizard.type("+combat/dice 9 2")
        for count, fighter in enumerate((first, second), 1):
            fighter.type("+combat/join")
            self.wizard.expect_gmcp("Combat.State", lambda state, count=count: len(state["fighters"]) == count)

    def strike(self):
        self.wizard.type("+combat/stop")
        self.wizard.type("home")
