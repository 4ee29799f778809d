"""Ann against three bikers, in any ruleset, moved along by typing alone."""

from typing import NamedTuple

from tests.fights.scenes import live, row


class Cast(NamedTuple):
    hero: str
    mook: str
    boss: str
    gun: str
    test: str
    """A check that nobody passes."""


CASTS = {
    "cinematic": Cast("cop", "thug", "vampire", "pistol", "con+con vs 99"),
    "horizon": Cast("scout", "captain", "ogre", "shortbow", "might vs 99"),
    "horror": Cast("detective", "gangster", "thug", ".38 revolver", "con vs 200"),
    "jiffy": Cast("gunslinger", "gunslinger", "ogre", "pistol", "martial arts vs 200"),
    "immortals": Cast("gunslinger", "gunslinger", "elder", "pistol", "void vs 99"),
}


class Saloon:
    def __init__(self, game, clock, key, **client):
        self.game, self.clock, self.key, self.cast = game, clock, key, CASTS[key]
        self.ann, self.boss = game.player("Ann", **client), game.staff("Boss")
        self.rule(f"+combat/start {key}")
        self.rule(f"+sheet/template Ann={self.cast.hero}")
        self.ann.type("+combat/join")
        self.rule(f"+combat/add 3 {self.cast.mook}=Biker")
        self.rule("+npc/set Biker*/health=100")
        self.rule("+combat/place Biker*=10")

    @property
    def fight(self):
        return live(self.game).fight

    def rule(self, line):
        """What the referee reads. A second passes first, so that no line is taken for a double click."""
        self.clock.wait(1)
        return self.boss.type(line)

    def row(self, name):
        self.rule("+combat")
        return row(self.boss, name)

    def health(self, name):
        return self.row(name)["health"]["current"]

    def effects(self, name):
        return {effect["name"]: effect["rounds"] for effect in self.row(name)["effects"]}

    def _pass(self):
        """Not by skipping in immortals, where all who are skipped often enough agree to a draw."""
        prompt = self.fight.state.prompts[0]
        if self.key == "immortals" and not prompt.reaction:
            return self.rule(f"+combat/as {self.fight.fighter(prompt.fighter).name}=done") + "\n"
        return self.rule("+combat/skip") + "\n"

    def until_turn_of(self, name):
        told = ""
        for _ in range(60):
            asked = [(self.fight.fighter(p.fighter).name, p.reaction) for p in self.fight.state.prompts]
            if (name, False) in asked:
                return told
            told += self._pass()
        raise AssertionError(f"{name} never had a turn.")

    def act(self, name, command):
        """Give the order at the fighter's next turn, and play the round out."""
        self.until_turn_of(name)
        number = max(self.fight.round, 1)
        return self.rule(f"+combat/as {name}={command}") + self.until_round(number + 1)

    def until_round(self, number):
        told = ""
        for _ in range(200):
            if self.fight.round >= number:
                return told
            told += self._pass()
        raise AssertionError(f"Round {number} never came.")

    def rounds(self, count):
        return self.until_round(max(self.fight.round, 1) + count)
