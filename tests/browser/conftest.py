"""Browsers against the shared server: `open_page` makes a visitor, and `page` is one ready made.

A test runs in Chromium, and with `@in_both` in Firefox too.
"""

import shutil
from functools import cache
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.stage import Stage
from tests.support.telnet import PATIENCE

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


@pytest.fixture(scope="session", autouse=True)
def need_chromium():
    """It comes before the server's fixtures, so that no server starts for nothing."""
    if not CHROMIUM:
        pytest.skip("The browser tests need Chromium on the PATH. On Debian: apt install chromium")


@pytest.fixture(scope="package")
def launch():
    """Playwright keeps an event loop running, in which Django refuses queries, so it ends with this package."""
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:

        @cache
        def launched(engine):
            if engine == "chromium":
                return playwright.chromium.launch(executable_path=CHROMIUM)
            if not FIREFOX:
                pytest.skip("This needs Firefox on the PATH. On Debian: apt install firefox-esr")
            return playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX)

        yield launched


@pytest.fixture
def engine():
    return "chromium"


@pytest.fixture
def browser(launch, engine):
    return launch(engine)


@pytest.fixture
def faults():
    """Console errors, script errors and requests that left the game. A test that expects one takes it out."""
    seen = []
    yield seen
    assert not seen


@pytest.fixture
def open_page(browser, server, faults):
    """`open_page("/rules/", width=360, color_scheme="dark")`. Each visitor has cookies and storage of their own."""
    contexts = []
    ours = {f"127.0.0.1:{server.web_port}", f"127.0.0.1:{server.websocket_port}"}

    def check_address(request):
        if urlsplit(request.url).netloc not in ours:
            faults.append(f"A request left the game: {request.url}")

    def open_(path=None, *, width=1280, height=800, **options):
        context = browser.new_context(base_url=server.url, viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("console", lambda message: message.type == "error" and faults.append(message.text))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", check_address)
        context.on("page", lambda page: page.on("websocket", check_address))
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    yield open_
    for context in contexts:
        context.close()


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def stage(server, open_page):
    stage = Stage(server, open_page)
    yield stage
    stage.strike()
