"""The colors that the site and the client share."""

from itertools import product

import pytest
from playwright.sync_api import expect

INKS = ("ink", "muted", "accent", "black", "red", "green", "yellow", "blue", "magenta", "cyan")
GROUNDS = ("paper", "surface", "sunken")
RESOLVE = """(names) => names.map((name) => {
    document.body.style.color = `var(--${name})`;
    return getComputedStyle(document.body).color.match(/\\d+/g).map(Number);
})"""


def luminance(color):
    """As WCAG 2 defines it."""
    red, green, blue = (part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in color)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(page, *names):
    darker, lighter = sorted(map(luminance, page.evaluate(RESOLVE, names)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_ink_has_aa_contrast_on_every_ground(open_page, scheme):
    page = open_page("/webclient/", color_scheme=scheme)
    for pair in (*product(INKS, GROUNDS), ("on-bill", "bill")):
        assert contrast(page, *pair) >= 4.5, pair
    for pair in product(("edge", "focus"), GROUNDS):
        assert contrast(page, *pair) >= 3, pair


def test_a_chosen_theme_outlasts_a_refresh(open_page):
    page = open_page("/webclient/", color_scheme="light")
    page.get_by_role("button", name="Menu").click()
    page.get_by_label("Theme").select_option("dark")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
