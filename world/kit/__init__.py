"""Optional parts of which a ruleset is made. `simple` is a whole system that lacks only its sums."""
