"""Free rolls."""

from commands.sheets.base import SheetCommand
from world.engine.events import Roll
from world.engine.naming import checked_reason
from world.engine.rolling import sides_of, standing_of, without_label
from world.fights import characters
from world.present.fights.explain import roll_summary
from world.present.notify import notify, notify_room
from world.scenes.service import logging_id, record_combat


class CmdRoll(SheetCommand):
    """Roll dice, or a check from your sheet, for the room to see.

    Usage: +roll[/private] <dice, figures and modifiers> [vs <number>] [for <label>]
           +roll <name>/<figures> vs <name>/<figures>

    A roll takes up to 100 dice of up to 1000 sides. With no dice named, it is the ruleset's own check. A roll for
    someone else shows only its total, unless their figures are yours to see. The number after vs is the total to
    reach; under d100 rules it makes the check that much harder. A label may also follow #.

    2d20kh1 and 2d20kl1 keep the highest or the lowest, 4d6d1 drops the lowest, d% is a d100, 4dF are Fate dice, and
    6d10>=7 counts successes. 3d6! rolls again on each 6, up to 100 times.

    Example: +roll 2d6+3
    Example: +roll 2d20kh1+5 for initiative
    Example: +roll dex+acrobatics vs 12
    Example: +roll dex+kung fu-1
    Example: +roll Ann/dex vs Bob/per
    """

    key = "+roll"
    aliases = ("roll",)
    switches_allowed = ("private",)

    def _roll(self, typed: str, label: str) -> tuple[str, Roll, str]:
        name, _, text = typed.rpartition("/")
        own, known = self.looked_at(name.strip())
        roll = characters.roll(own, text, known=known, private=self.action == "private")
        by = "" if own.person.id == self.caller.id else f" (rolled by {self.caller.key})"
        result = roll_summary(roll) if known else ", ".join(filter(None, (str(roll.total), roll.outcome)))
        purpose = f" for {label}" if label else ""
        return own.person.name, roll, f"{own.person.name} rolls {roll.label}{purpose}{by}: {result}."

    def run(self) -> None:
        typed, label = without_label(self.args)
        sides = [self._roll(side, checked_reason(label)) for side in sides_of(typed)]
        lines = [line for _, _, line in sides]
        if len(sides) == 2:
            (first, one, _), (second, other, _) = sides
            lead = standing_of(one) - standing_of(other)
            lines.append(f"{first if lead > 0 else second} wins by {abs(lead)}." if lead else "It is a tie.")
        if self.action == "private":
            notify([self.caller], "\n".join(f"(Private) {line}" for line in lines))
        else:
            record_combat(self.room.id, lines)
            notify_room(self.room, "\n".join(lines), logged=bool(logging_id(self.room)))
