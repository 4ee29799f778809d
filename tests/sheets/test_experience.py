import re

import pytest

from server.conf.lifecycle import do_chores
from world.core.person import Person
from world.engine.growth import price_of
from world.engine.tables import BadTables, load_all
from world.sheets import budgets, experience, library
from world.sheets.profiles import profile

RULESETS = list(library.rulesets())


def sheet_of(player, key="cinematic"):
    return profile(Person.of(player.character), library.rulesets()[key])


def held(player):
    return experience.balance(player.character.id)


def newest(player):
    return experience.entries(player.character.id).first().pk


def test_spending_raises_one_step_at_the_tables_price_on_an_approved_sheet(ann, boss):
    ann.type("+sheet/set kung fu=3, dex=4")
    boss.type("+sheet/approve Ann")
    assert "costs 8 experience, and you have 0" in ann.type("+xp/spend kung fu")
    boss.type("+xp/award Ann=40/the siege")
    assert "Boss awards you 40 experience (the siege)" in ann.heard()
    assert ann.type("+xp/spend kf") == "Kung Fu is now 4, for 8 experience. You have 32 left."
    assert ann.type("+xp/spend dex") == "Dexterity is now 5, for 25 experience. You have 7 left."
    assert "Approved." in ann.type("+sheet")
    assert re.search(r"-8 +cinematic: Kung Fu from 3 to 4", ann.type("+ledger"))
    assert "no figure for sale" in ann.type("+xp/spend vampire")
    assert "2 x the new figure" in ann.type("news experience")


@pytest.mark.parametrize("key", RULESETS)
def test_all_that_is_on_sale_can_be_bought_stays_out_of_the_budget_and_can_be_reversed(ann, boss, key):
    boss.type("+xp/award Ann=9999")
    before = sheet_of(ann, key)
    offers = list({offer.blank.kind: offer for offer in experience.offers(before)}.values())
    on_sale = {name for offer in experience.offers(before) for name in (offer.blank.kind, offer.blank.id)}
    assert set(library.lore(before.ruleset).prices) <= on_sale
    entries = []
    for offer in offers:
        assert f"is now {offer.value}, for {offer.cost}" in ann.type(f"+xp/spend/{key} {offer.blank.name}")
        assert budgets.blanks(sheet_of(ann, key))[offer.blank.id].value == offer.value
        entries.append(newest(ann))
    assert budgets.account(sheet_of(ann, key)) == budgets.account(before)
    assert budgets.outstanding(sheet_of(ann, key)) == budgets.outstanding(before)
    for entry in reversed(entries):
        assert "is reversed" in boss.type(f"+ledger/reverse {entry}")
    assert budgets.blanks(sheet_of(ann, key)) == budgets.blanks(before)
    assert held(ann) == 9999


def test_a_figure_stops_at_its_limit(ann, boss):
    boss.type("+xp/award Ann=99")
    boss.type("+sheet/set/jiffy Ann/dagger=92")
    assert "is now 95" in ann.type("+xp/spend/jiffy dagger")
    assert "95 at most" in ann.type("+xp/spend/jiffy dagger")


def test_cheap_steps_cannot_be_bought_and_then_built_under(ann, boss):
    boss.type("+xp/award Ann=2")
    assert "is now 1, for 2" in ann.type("+xp/spend art")
    assert "must stay 1" in ann.type("+sheet/set art=4")
    assert "must stay 1" in ann.type("+sheet/set art=0")
    assert "would undo" in ann.type("+sheet/template hero")
    assert "now has" in ann.type("+sheet/set crime=1")


def test_buying_heals_nothing_and_waits_for_the_fight(ann, boss):
    boss.type("+xp/award Ann=99")
    boss.type("+damage Ann=10")
    wounded = sheet_of(ann).health
    for figure in ("con", "hard to kill", "regeneration"):
        assert "You are wounded" in ann.type(f"+xp/spend {figure}")
    assert "is now" in ann.type("+xp/spend art")
    assert sheet_of(ann).health == wounded
    ann.type("+combat/start")
    ann.type("+combat/join")
    assert "before you spend experience" in ann.type("+xp/spend art")


def test_reversals_never_leave_a_debt_or_a_cheap_step(ann, boss):
    boss.type("+xp/award Ann=6")
    award = newest(ann)
    ann.type("+xp/spend art")
    first = newest(ann)
    ann.type("+xp/spend art")
    assert "has only 0 left" in boss.type(f"+ledger/reverse {award}")
    assert f"Reverse entry {newest(ann)} first" in boss.type(f"+ledger/reverse {first}")
    assert "Only staff" in ann.type(f"+ledger/reverse {first}")
    for entry in (newest(ann), first, award):
        boss.type(f"+ledger/reverse {entry}")
    assert held(ann) == 0
    assert "already reversed" in boss.type(f"+ledger/reverse {award}")


def test_an_award_is_for_all_or_none_and_never_for_oneself(ann, bob, boss):
    assert "Only staff" in ann.type("+xp/award Bob=3")
    assert "for yourself" in boss.type("+xp/award Ann, me=3")
    assert "Nothing was changed" in boss.type("+xp/award Ann=-1")
    assert held(ann) == 0
    assert "Only staff" in ann.type("+xp Bob")


def test_a_ruleset_without_costs_refuses_clearly(ann, monkeypatch):
    from msgspec.structs import replace

    monkeypatch.setitem(
        library._current().lore, "horror", replace(library.lore(library.rulesets()["horror"]), prices={})
    )
    for typed in ("+xp/costs/horror", "+xp/spend/horror dodge"):
        assert "horror rules give no experience costs" in ann.type(typed)


def test_a_game_sets_its_own_prices(game, ann, tmp_path):
    ruleset, file = library.default_ruleset(), tmp_path / "tables/cinematic/xp.toml"
    file.parent.mkdir(parents=True)
    file.write_text('[Experience]\nskill = { cost = 1 }\n"Kung Fu" = { cost = 9 }\nattribute = { hidden = true }\n')
    prices, blanks = load_all(ruleset, tmp_path)[1].prices, budgets.blanks(sheet_of(ann))
    assert [
        price and price.cost for price in (price_of(prices, blanks[b]) for b in ("art", "kung fu", "dexterity"))
    ] == [1, 9, None]
    for wrong, cause in (
        ("skil = { cost = 1 }", "Did you mean skill"),
        ("art = { cost = -1 }", "cost"),
        ("art = { step = 2 }", "above 0"),
    ):
        file.write_text(f"[experience]\n{wrong}\n")
        with pytest.raises(BadTables, match=cause):
            load_all(ruleset, tmp_path)


def play_a_scene(committing, *writers):
    with committing():
        writers[0].type("+scene/start A Scene")
        for number in range(3):
            for writer in writers:
                writer.type(f":writes {number}.")
        writers[0].type("+scene/stop")


def test_nothing_is_automatic_unless_the_game_says_so(trio, committing):
    play_a_scene(committing, *trio)
    do_chores()
    assert list(map(held, trio)) == [0, 0, 0]


def test_scenes_and_weeks_earn_up_to_the_cap(trio, boss, configure, committing):
    ann, bob, _ = trio
    configure(xp_per_scene=2, xp_per_week=1, xp_weekly_cap=4)
    do_chores()
    do_chores()
    play_a_scene(committing, ann)
    assert list(map(held, trio)) == [1, 1, 1]
    boss.type("+xp/award Ann=10")
    for _ in range(3):
        play_a_scene(committing, ann, bob)
    assert list(map(held, trio)) == [14, 4, 1]


def test_a_scene_with_ones_own_alt_earns_nothing(ann, bob, configure, committing):
    from tests.support.server import PASSWORD

    configure(xp_per_scene=2)
    ann.type(f"+alt/link Bob={PASSWORD}")
    play_a_scene(committing, ann, bob)
    assert (held(ann), held(bob)) == (0, 0)
