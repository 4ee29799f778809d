"""Gear that must be owned, and what is used up."""

import re

import msgspec
import pytest

from tests.fights.conftest import clock  # noqa: F401
from tests.fights.saloon import CASTS, Saloon
from tests.fights.scenes import refusal
from tests.sheets.steps import duel, said, stored
from world.sheets import library, owning

NOT_OWNED = "staff can +gear/grant"


@pytest.fixture
def owned(settings):
    settings.SKIRMUSH = msgspec.structs.replace(settings.SKIRMUSH, gear="owned")


def test_by_default_all_but_a_monsters_weapons_are_free(ann, boss):
    assert "now wields: shotgun" in said(ann, "+wield shotgun")
    assert "Only a monster has claws" in said(ann, "+wield/horror claws")
    assert "Only creatures have claws" in said(ann, "+sheet/set/horror claws=50")
    said(boss, "+sheet/set/horror Ann/claws=50")
    assert "claws 50%" in said(ann, "+sheet/set/horror dodge=30", "+gear/horror")


def test_owned_gear_is_the_templates_and_what_was_granted(owned, ann, bob, boss):
    said(boss, "+sheet/template Ann=cop")
    assert "now wields: pistol" in said(ann, "+wield none", "+wield pistol")
    assert NOT_OWNED in said(ann, "+wield sword")
    said(boss, "+gear/grant Ann=sword")
    assert "+sword" in said(ann, "+ledger")
    assert "now wields: sword" in said(ann, "+wield sword")

    said(ann, "+gear/give Bob=sword")
    assert NOT_OWNED in said(ann, "+wield sword")
    assert "now wields: sword" in said(bob, "+wield sword")
    said(boss, "+gear/take Bob=sword")
    assert "Weapon: none" in said(bob, "+gear")


def test_no_order_conjures_a_weapon(owned, game, clock, key):  # noqa: F811
    saloon = Saloon(game, clock, key)
    saloon.rule("+combat/place Ann=10")
    saloon.until_turn_of("Ann")
    own = stored(saloon.ann, key)
    lacking = [name for name in owning.restricted(own.ruleset, own.tables) if name not in owning.owned(own)]
    assert len(lacking) > 5
    for name in lacking:
        for order in (f"attack Biker1={name}", f"wield {name}", f"wear {name}", f"wield {name} as stick"):
            refusal(saloon.ann, order)


def test_a_table_can_restrict_one_weapon_and_give_it_any_type(house, ann, bob, boss):
    house.write(
        "tables/cinematic/house.toml",
        '[weapons.blaster]\nbase = "10"\ntype = "plasma"\nrestricted = true\ntags = ["silver"]',
    )
    library.refresh()
    assert NOT_OWNED in said(ann, "+wield blaster")
    said(boss, "+gear/grant Ann=blaster")
    said(ann, "+wield blaster")
    duel(boss, ann, bob)
    said(boss, "+combat/add thug", "+npc/set Thug/weak=silver, health=99", "+combat/init Thug=1", "+combat/dice 10 1")
    assert "weak to silver" in said(ann, "attack Thug") + said(ann, "+combat/why")


@pytest.mark.parametrize(("kind", "left"), [("", "molotov x1"), ("mock", "molotov x2")])
def test_what_a_real_fight_uses_stays_used(ann, bob, boss, kind, left):
    said(boss, "+gear/grant Ann=2 molotov")
    duel(boss, ann, bob, kind)
    said(ann, "use Bob=molotov")
    said(boss, "+combat/stop")
    assert left in said(ann, "+gear")


def test_a_grant_can_be_reversed(ann, boss):
    said(boss, "+gear/grant Ann=firebolt")
    entry = re.search(r"(\d+) +\S+ .*\+firebolt", boss.type("+ledger Ann"))[1]
    said(boss, f"+ledger/reverse {entry}")
    assert "firebolt" not in said(ann, "+power")


def test_a_game_adds_its_own_effects_powers_and_monsters(house, ann, bob, boss):
    house.write(
        "tables/cinematic/own.toml",
        '[effects.frozen]\nheld = true\nrounds = 2\n[powers.frost]\ndamage = "3 cold"\neffect = "frozen"\nrange = 9\n'
        '[templates.yeti]\npowers = ["frost"]\nhealth = 150\nimmune = ["cold"]',
    )
    library.refresh()
    duel(boss, ann, bob)
    said(boss, "+combat/add yeti", "+combat/init Yeti=100")
    assert "150/150" in said(boss, "+combat")
    assert "Ann takes 3 cold damage and has the effect frozen" in said(boss, "+combat/as Yeti=use Ann=frost")
    assert "0 cold damage (immune to cold)" in said(boss, "+damage Yeti=9/cold")


def test_a_table_gives_a_weapon_any_type_in_every_ruleset(house, game, clock, key):  # noqa: F811
    gun = CASTS[key].gun
    house.write(f"tables/{key}/own.toml", f'[weapons."{gun}"]\ntype = "plasma"')
    library.refresh()
    saloon = Saloon(game, clock, key)
    for line in (f"+combat/as Biker1=wield {gun}", "+combat/place Biker2=20", "+effect Biker2=Slow/defense -20"):
        saloon.rule(line)

    def expected_damage():
        return float(re.search(r"% +([\d.]+)(?![\d.%])", saloon.rule("+odds Biker1 vs Biker2"))[1])

    assert expected_damage() > 0
    saloon.rule("+npc/set Biker2/immune=plasma")
    assert expected_damage() == 0
