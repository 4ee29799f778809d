from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.support.server import PASSWORD


def signed_in(server, open_page, name, path):
    server.create(name)
    page = open_page(f"/login/?next={path}", width=360, height=640)
    page.get_by_label("Character name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    return page


def test_the_form_shows_the_budget_as_it_is_spent(server, open_page):
    page = signed_in(server, open_page, "Mason", "/build/")
    budget, strength = page.locator(".budget"), page.get_by_role("spinbutton", name="Strength")
    before = int(strength.input_value())
    page.get_by_role("checkbox", name="Vampire").check()
    expect(budget).to_contain_text("8 quality")
    expect(strength).to_have_value(str(before + 3))
    page.get_by_role("spinbutton", name="Dexterity").fill("20")
    expect(budget).to_contain_text("over")
    expect(budget).to_be_in_viewport()
    page.get_by_role("spinbutton", name="Dexterity").fill("5")
    page.get_by_role("button", name="Save and submit").click()
    expect(page.locator(".heading")).to_contain_text("It is with staff")
    expect(strength).to_have_value(str(before + 3))


def test_a_phones_photo_goes_through_and_one_too_large_is_answered(server, open_page, faults):
    page = signed_in(server, open_page, "Sitter", "/profile/")

    def upload(content):
        page.locator("[type=file]").set_input_files({"name": "me.jpg", "mimeType": "image/jpeg", "buffer": content})
        page.get_by_role("button", name="Use this picture").click()

    Image.effect_noise((2000, 1500), 60).save(photo := BytesIO(), "JPEG", quality=90)
    assert photo.tell() > 1_000_000
    upload(photo.getvalue())
    expect(page.get_by_alt_text("Your picture")).to_have_js_property("naturalWidth", 640)
    upload(bytes(8_000_000))
    expect(page.get_by_role("heading")).to_have_text("Too large")
    faults.remove(next(fault for fault in faults if "413" in fault))
