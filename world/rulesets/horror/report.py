"""One action's line of the story, gathered while it is resolved."""

from collections.abc import Sequence

from world.engine.dice import dice_code
from world.engine.events import Gist, Roll, Term
from world.engine.parts import Kind
from world.rulesets.horror import rolls
from world.rulesets.horror.state import Fight, Fighter


def sum_words(roll: Roll) -> str:
    return f"rolls {roll.total}, needing {roll.needs} or less" if roll.faces else "no roll needed"


class Report:
    def __init__(self, fight: Fight, actor: Fighter, opening: str = "") -> None:
        self.fight = fight
        self.actor = actor
        self.kind = "action"
        self.when = f"{opening} " if opening else ""
        self.gist: Gist | None = None
        self.sentences = [opening] if opening else []
        self.rolls: list[Roll] = []
        self.fall = ""
        """Told after the rest, on a line of its own."""

    def say(self, sentence: str) -> None:
        self.sentences.append(sentence)

    def check(
        self, fighter: Fighter, doing: str, terms: Sequence[Term], kind: Kind = "rolls", *, impales: bool = False
    ) -> Roll:
        """Roll a skill under the referee's modifiers, and say '`doing`: rolls 34, needing 60 or less.'"""
        terms = [*terms, *fighter.mod_terms(kind)]
        roll = rolls.check(self.fight, f"{fighter.name}'s {terms[0].name}", terms, impales=impales)
        self.rolls.append(roll)
        if not self.fight.quiet:
            notes = ", ".join(t.name if t.op != "+" else f"{t.name} {t.value:+}" for t in terms[1:])
            self.say(f"{doing}{f' ({notes})' if notes else ''}: {sum_words(roll)}.")
        return roll

    def amount(self, label: str, code: str, topic: str, *, times: int = 1) -> int:
        roll = rolls.amount(self.fight, label, dice_code(code), topic, times=times)
        self.rolls.append(roll)
        return roll.total

    def tell(self) -> None:
        if self.sentences:
            self.fight.tell(self.kind, " ".join(self.sentences), actor=self.actor, rolls=self.rolls, gist=self.gist)
        if self.fall:
            self.fight.tell("down", self.fall)
