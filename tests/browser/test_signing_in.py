"""The way in and out, and a link that drops."""

import re

from playwright.sync_api import expect

from tests.browser.stage import Player, fill_in, fresh, in_both
from tests.support.server import PASSWORD


@in_both
def test_signing_in_out_and_in_as_another(open_page, server):
    ann, other = Player(open_page("/webclient/"), fresh("Mary Jane")), fresh("Other")
    page = ann.page
    server.create(other)
    fill_in(page, ann.name, again=PASSWORD + "x")
    expect(page.get_by_role("alert")).to_contain_text("The two passwords differ")
    fill_in(page, other, "not the password")
    expect(page.get_by_role("alert")).to_contain_text("password")
    fill_in(page, ann.name)
    expect(page.get_by_role("alert")).to_contain_text("To make one, choose New character.")
    with page.expect_response("**/session/"):
        fill_in(page, ann.name, again=PASSWORD)
    ann.type("think A private thought.")
    ann.reads("A private thought.")
    expect(ann.story).not_to_contain_text(re.compile("password|no character"))
    ann.input.fill(":has a draft.")

    page.get_by_role("button", name=f"{ann.name} Menu").click()
    ann.button("Sign out").click()
    expect(page.get_by_label("Password")).to_be_visible()
    page.reload()
    assert "private" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    fill_in(page, other)
    ann.reads("Exits")
    expect(ann.input).to_have_value("")

    ann.type("QUIT")
    expect(page.get_by_role("status")).to_contain_text("You are disconnected.")
    ann.button("Reconnect").click()
    fill_in(page, ann.name)
    expect(ann.input).to_have_value(":has a draft.")


def with_another(stage, ann):
    """A second character, in a second tab."""
    bob = ann.beside("/webclient/?as=*", stage.by_telnet("Bob").name)
    with bob.page.expect_response("**/session/"):
        fill_in(bob.page, bob.name)
    return bob


@in_both
def test_each_tab_keeps_its_character_and_one_sign_out_ends_them_all(stage):
    ann = stage.by_browser("Ann")
    site = ann.beside("/mail/").page
    bob = with_another(stage, ann)
    for tab in (ann, bob):
        tab.page.reload()
        tab.is_playing()
    site.get_by_role("button", name="Sign out").click()
    expect(site.get_by_role("link", name="Sign in")).to_be_visible()
    for tab in (ann, bob):
        expect(tab.page.get_by_role("alert")).to_contain_text("You signed out on the website.")
        with tab.page.expect_response("**/session/"):
            fill_in(tab.page, tab.name)
    bob.menu("Sign out")
    expect(ann.page.get_by_role("alert")).to_contain_text("another tab")
    expect(ann.input).to_be_hidden()
    site.goto("/mail/")
    expect(site.get_by_label("Password")).to_be_visible()


def test_an_alts_password_is_asked_once_and_then_the_switch_is_one_click(stage):
    ann, alt = stage.by_browser("Ann"), stage.by_telnet("Alt").name
    page, first = ann.page, ann.name
    ann.type(f"+alt/link {alt}={PASSWORD}")
    ann.reads("is linked to you")
    ann.input.fill(":has a draft.")
    ann.menu(f"Play {alt}")
    ann.button(f"Back to {first}").click()
    ann.is_playing()
    ann.menu(f"Play {alt}")
    expect(page.get_by_role("textbox", name="Name", exact=True)).to_have_value(alt)
    with page.expect_response("**/session/"):
        fill_in(page, alt)
    expect(ann.input).to_have_value("")
    expect(ann.story).not_to_contain_text("is linked to you")
    with page.expect_response("**/session/"):
        ann.menu(f"Play {first}")
    ann.is_playing()
    expect(ann.input).to_have_value(":has a draft.")
    expect(ann.beside("/sheet/").page.locator("h1")).to_have_text(first)


def test_a_new_password_keeps_this_browser_and_tells_another_why_it_is_out(stage, open_page):
    ann, elsewhere = stage.by_browser("Ann"), open_page("/webclient/")
    with elsewhere.expect_response("**/session/"):
        fill_in(elsewhere, ann.name)
    with ann.page.expect_response("**/session/"):
        ann.type(f"@password {PASSWORD}=quiet-river-stone")
    ann.page.reload()
    ann.is_playing()
    elsewhere.reload()
    expect(elsewhere.get_by_role("alert")).to_contain_text("password was changed")


def test_closed_registration_offers_no_form_for_it(page):
    page.route_web_socket("**", lambda socket: socket.send('["login", [], {"state": "out", "registration": false}]'))
    page.goto("/webclient/")
    expect(page.get_by_text("Only staff can create characters")).to_be_visible()
    expect(page.get_by_label("New character")).to_be_hidden()


def test_a_link_that_drops_in_mid_prompt_comes_back_to_it(stage, page):
    links, reachable = [], [True]

    def relay(socket):
        if reachable:
            links.append((socket, socket.connect_to_server()))
        else:
            socket.close(code=1011)

    page.route_web_socket("**", relay)
    ann, bob = stage.by_browser("Ann", page=page), stage.by_telnet("Bob")
    stage.duel(bob, ann)
    bob.type(f"attack {ann.name}")
    expect(ann.choices.first).to_contain_text("Dodge")

    reachable.clear()
    for end in links.pop():
        end.close(code=4000)
    expect(page.get_by_role("status")).to_contain_text("Trying again")
    bob.expect(f"{ann.name} has disconnected.")
    ann.type(":ducks.")
    expect(page.locator("#hint")).to_contain_text("Not sent")
    reachable.append(True)

    ann.reads(re.compile("punches.*Reconnected.*You are still in this fight"))
    expect(ann.input).to_have_value(":ducks.")
    ann.choose(ann.choices.first)
    bob.expect(f"{ann.name}'s Dodge")
