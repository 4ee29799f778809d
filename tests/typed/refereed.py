"""A refereed fight that is played only by typing."""

import pytest


class Refereed:
    """Ann and Bob, who are players, and Boss. `sheets` are +sheet/set lists, by name."""

    def __init__(self, game, ruleset, *setup, **sheets):
        self.boss = game.staff("Boss")
        self.players = {name: game.player(name) for name in dict.fromkeys(["Ann", "Bob", *sheets])}
        self.ann, self.bob = self.players["Ann"], self.players["Bob"]
        self.rule(f"+combat/start {ruleset}")
        for name, fields in sheets.items():
            self.rule(f"+sheet/set {name}/{fields}")
        for line in setup:
            self.rule(line)
        for player in self.players.values():
            player.type("+combat/join")

    def rule(self, line):
        return self.boss.type(line)

    def dice(self, *faces):
        if faces:
            assert "sets the next dice" in self.rule(f"+combat/dice {' '.join(map(str, faces))}")

    def hp(self, name):
        self.rule("+combat")
        fighters = self.boss.last("combat_state")["fighters"]
        return next(fighter["health"]["current"] for fighter in fighters if fighter["name"] == name)

    def refused(self, player, line):
        """The refusal, which must have taken no step."""
        self.rule("+combat")
        step = self.boss.last("combat_state")["step"]
        text = player.type(line)
        self.rule("+combat")
        if self.boss.last("combat_state")["step"] != step:
            pytest.fail(f"{line!r} was not refused: {text}")
        return text
