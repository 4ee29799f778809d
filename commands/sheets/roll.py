"""Free rolls."""

import re

from commands.sheets.base import SheetCommand
from world.core.online import audience
from world.engine.events import Roll
from world.engine.rolling import standing_of
from world.fights import characters
from world.present.fights.explain import roll_summary
from world.present.notify import notify
from world.scenes.service import record_combat


class CmdRoll(SheetCommand):
    """Roll dice, or a check from your sheet, for the room to see.

    Usage: +roll[/private] <dice, figures and modifiers>
           +roll <name>/<figures> vs <name>/<figures>

    A roll takes up to 100 dice of up to 1000 sides. With no dice named, it is the ruleset's own check. A roll for
    someone else shows only its total, unless their figures are yours to see.

    Example: +roll 2d6+3
    Example: +roll dex+kung fu-1
    Example: +roll Ann/dex vs Bob/per
    """

    key = "+roll"
    aliases = ("roll",)
    switches_allowed = ("private",)

    def _roll(self, typed: str) -> tuple[str, Roll, str]:
        name, _, text = typed.rpartition("/")
        own, known = self.looked_at(name.strip())
        roll = characters.roll(own, text, known=known, private=self.action == "private")
        by = "" if own.person.id == self.caller.id else f" (rolled by {self.caller.key})"
        result = roll_summary(roll) if known else ", ".join(filter(None, (str(roll.total), roll.outcome)))
        return own.person.name, roll, f"{own.person.name} rolls {roll.label}{by}: {result}."

    def run(self) -> None:
        sides = [self._roll(side) for side in re.split(r" vs\.? ", " ".join(self.args.split()), maxsplit=1, flags=re.I)]
        lines = [line for _, _, line in sides]
        if len(sides) == 2:
            (first, one, _), (second, other, _) = sides
            lead = standing_of(one) - standing_of(other)
            lines.append(f"{first if lead > 0 else second} wins by {abs(lead)}." if lead else "It is a tie.")
        if self.action == "private":
            notify([self.caller], "\n".join(f"(Private) {line}" for line in lines))
        else:
            record_combat(self.room.id, lines)
            notify(audience(self.room), "\n".join(lines))
