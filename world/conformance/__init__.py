"""What every ruleset must do, tried with random players. The tests run it at length, and `skirmush check` briefly."""
