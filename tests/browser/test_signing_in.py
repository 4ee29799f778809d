"""The way in and out, and a link that drops."""

import re

from playwright.sync_api import expect

from tests.browser.stage import Player, fill_in, fresh
from tests.support.server import PASSWORD


def test_signing_in_out_and_in_as_another(open_page, server):
    ann, other = Player(open_page("/webclient/"), fresh("Mary Jane")), fresh("Other")
    page = ann.page
    server.create(other)
    fill_in(page, ann.name, again=PASSWORD + "x")
    expect(page.get_by_role("alert")).to_contain_text("The two passwords differ")
    fill_in(page, other, "not the password")
    expect(page.get_by_role("alert")).to_contain_text("password")
    with page.expect_response("**/session/"):
        fill_in(page, ann.name, again=PASSWORD)
    ann.type("think A private thought.")
    ann.reads("A private thought.")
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
