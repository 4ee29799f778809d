"""What every ruleset shares. Pure: no Evennia, no database, no clock, no global randomness."""
