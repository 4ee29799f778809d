"""Turn order, for rulesets that have one. It keeps who has gone, not an index, so no change of roster upsets it."""

from collections.abc import Sequence

from msgspec import Struct

from world.engine.fight import AnyFighter


class Turns(Struct, omit_defaults=True):
    current: int | None = None
    gone: list[int] = []
    """Those whose turn in this round is over, or was missed."""

    def start_round(self) -> None:
        self.current = None
        self.gone = []

    def finish(self) -> None:
        if self.current is not None:
            self.miss(self.current)
        self.current = None

    def miss(self, fighter_id: int) -> None:
        if fighter_id not in self.gone:
            self.gone.append(fighter_id)

    def admit(self, ranked: Sequence[AnyFighter], joiner: AnyFighter) -> None:
        """A late joiner whose place in `ranked` has passed waits for the next round."""
        ids = [fighter.id for fighter in ranked]
        if self.current in ids and ids.index(joiner.id) < ids.index(self.current):
            self.miss(joiner.id)

    def take_next(self, ranked: Sequence[AnyFighter]) -> AnyFighter | None:
        """Give the turn to the first who has not gone. None means that the round is over."""
        gone = set(self.gone)
        fighter = next((fighter for fighter in ranked if fighter.id not in gone), None)
        self.current = fighter.id if fighter else None
        return fighter
