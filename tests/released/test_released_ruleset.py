"""A ruleset that was written for a release plays in every later one. The conformance tests also cover it."""

from tests.released.pit import RULESET
from tests.rulesets.table import Table


def test_it_plays_by_its_own_sums():
    table = Table(RULESET)
    table.add("Ann", dice=[6])
    table.add("Bob", dice=[1])
    table.do("Ann", "attack Bob")
    assert table.do("Bob", "block", dice=[4, 4, 5]) == "Ann hits Bob for 5."
    assert (RULESET.health(table.fight, table["Bob"]).current, table.waiting) == (7, ["Bob"])
