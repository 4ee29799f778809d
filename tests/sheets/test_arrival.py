import re

import pytest

from tests.site.pages import Visitor
from world.core.person import Person
from world.sheets import budgets, library
from world.sheets.profiles import profile


def left(player):
    return re.findall(r"^(\w+) +to do", player.type("+app"), re.MULTILINE)


def test_one_command_says_what_is_left(ann, boss, configure):
    assert "+app" not in ann.reconnect()
    configure(require_approval=True)
    assert "Left to do for approval: description, background, sheet and submit. Type +app." in ann.reconnect()
    for typed in ("@desc me=Tall.", "+bg Raised on a barge.", "+sheet/template hero", "+sheet/submit"):
        before = left(ann)
        ann.type(typed)
        assert left(ann) == before[1:]
    assert "+app" not in ann.reconnect()
    boss.type("+sheet/reject Ann=Too tall.")
    assert "Too tall." in ann.type("+app")


def test_a_background_is_private_and_a_mistyped_name_does_not_replace_it(ann, bob, boss):
    ann.type("+bg Raised on a barge.")
    ann.type("+bg/add Then the fire.")
    assert "Raised on a barge.\n\nThen the fire." in boss.type("+bg Ann")
    assert "for its owner and staff" in bob.type("+bg Ann")
    assert "+bg/set" in ann.type("+bg Mary Jan")
    ann.type("+bg Oops, the wrong window.")
    ann.type("+bg/undo")
    assert "Then the fire." in ann.type("+bg")


def as_shown(page):
    """What a browser would send."""
    form, sent = page.one("#build"), {}
    for field in form.all("input"):
        if field.attrs.get("type") != "checkbox" or "checked" in field.attrs:
            sent[field.attrs["name"]] = field.attrs.get("value", "")
    for field in form.all("select"):
        options = field.all("option")
        sent[field.attrs["name"]] = next((each for each in options if "selected" in each.attrs), options[0]).text
    return sent


def own(player, key="cinematic"):
    return profile(Person.of(player.character), library.rulesets()[key])


@pytest.mark.parametrize("key", library.rulesets())
def test_the_form_can_rebuild_a_template_from_the_rulesets_own_fields(ann, bob, key):
    site, address = Visitor(ann), f"/build/{key}/"
    bob.type(f"+sheet/template/{key} {library.rulesets()[key].sheets.ready_made}")
    wanted = as_shown(Visitor(bob).page(address))
    sent = {name: value for name, value in as_shown(site.page(address)).items() if name.startswith("was:")}
    sent |= {name: value for name, value in wanted.items() if name.startswith("is:")}
    before = own(ann, key).sheet
    reckoning = site.post(f"{address}budget/", sent).json()
    assert (reckoning["account"], reckoning["faults"]) == (budgets.account(own(bob, key)), [])
    assert own(ann, key).sheet == before
    assert site.post(address, sent | {"do": "submit"}).status_code == 302
    assert budgets.blanks(own(ann, key)) == budgets.blanks(own(bob, key))
    assert own(ann, key).sheet.weapon == own(bob, key).sheet.weapon
    assert own(ann, key).row.status == "submitted"


def test_a_sheet_over_budget_is_refused_and_all_that_was_typed_stays(ann):
    from tests.site.pages import parse

    site, before = Visitor(ann), own(ann).sheet
    sent = as_shown(site.page("/build/")) | {
        "is:dexterity": "30",
        "is:art": "2",
        "background": "A life.\r\n\r\n50%real.",
    }
    page = parse(site.post("/build/", sent))
    assert "over" in page.one(".refusal").text
    assert (as_shown(page)["is:dexterity"], as_shown(page)["is:art"]) == ("30", "2")
    assert own(ann).sheet == before
    assert "A life.\n\n50%real." in ann.type("+bg")


def test_the_form_obeys_approval_even_for_staff(ann, boss):
    boss.type("+sheet/approve Ann")
    for player, wanted in ((ann, b"locked"), (boss, b"over")):
        sent = as_shown(Visitor(player).page("/build/")) | {"is:dexterity": "30"}
        assert wanted in Visitor(player).post("/build/", sent).content
