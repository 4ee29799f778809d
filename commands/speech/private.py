"""Speech for chosen listeners. None of it is logged."""

from typing import Any

from commands.base import Command
from commands.people import finding
from commands.speech.lines import Speaking, framed, is_pose, posed, signed
from typeclasses import profile
from world.engine.errors import Refused
from world.engine.words import listed
from world.present import markup


class _Private(Speaking):
    def reachable(self, people: list[Any]) -> list[Any]:
        """Those who can hear. The caller is told of the rest, and refused if there are no others."""
        reasons = {person: finding.why_unreachable(self.caller, person) for person in people}
        trouble = "\n".join(filter(None, reasons.values()))
        if all(reasons.values()):
            raise Refused(trouble)
        if trouble:
            self.reply(trouble)
        return [person for person in people if not reasons[person]]

    def send(self, listeners: list[Any], heard: str, echo: str) -> None:
        self.caller.msg(echo)
        for listener in listeners:
            listener.msg(heard)


def _party(people: list[Any]) -> str:
    names = ", ".join(person.key for person in people)
    return f"({names})" if len(people) > 1 else names


class CmdPage(_Private):
    """Send a private message to people anywhere in the game.

    Usage: page <names>=<text>
           page <text>
           page

    Without names, the page goes to whoever you paged last; start with = if its text holds an equals sign. Text that
    starts with : or ; is a pose. Alone, page tells you whom you paged last.

    Example: page Bob=Are you free for a scene?
    Example: p Bob Cyd=:waves.
    Example: p See you both there.
    """

    key = "page"
    aliases = ("p", "pa")

    def run(self) -> None:
        named = self.rhs is not None and self.lhs
        people = self._named() if named else self._last_paged()
        if not self.args:
            self.reply(f"You last paged {listed(person.key for person in people)}.")
            return
        typed = self.words(self.args if self.rhs is None else self.rhs, "page Bob=Hello.")
        listeners = self.reachable(people)
        profile.change(self.caller, last_paged=[person.id for person in people])
        name, party, several = self.caller.key, _party(listeners), len(listeners) > 1
        if is_pose(typed):
            heard = posed(f"From afar, to {party}: " if several else "From afar, ", name, typed)
            self.send(listeners, heard, posed(f"Long distance to {party}: ", name, typed))
        else:
            heard = framed(f"To {party}, {name} pages: " if several else f"{name} pages: ", typed)
            self.send(listeners, heard, framed(f"You paged {party} with '", typed, "'"))

    def _named(self) -> list[Any]:
        try:
            return finding.players(self.caller, self.lhs)
        except Refused as refusal:
            if " " in self.lhs and profile.load(self.caller).last_paged:
                raise Refused(f"{refusal} If all of that was for whoever you paged last, type page =<text>.") from None
            raise

    def _last_paged(self) -> list[Any]:
        people = finding.by_ids(profile.load(self.caller).last_paged)
        if not people:
            raise Refused("You have not paged anyone yet. Type page <name>=<text>.")
        return people


class CmdWhisper(_Private):
    """Speak so that only some of the people in the room hear.

    Usage: whisper <names>=<text>

    Text that starts with : or ; is a pose. The others in the room see nothing.

    Example: whisper Bob=Watch the one by the door.
    Example: whisper Bob=:slips you a key.
    """

    key = "whisper"
    aliases = ("w", "wh")

    def run(self) -> None:
        typed = self.words(self.rhs, "whisper Bob=Over here.")
        people = finding.players(self.caller, self.lhs, prefer=finding.room_of(self.caller).contents)
        for person in people:
            if person.location != self.caller.location:
                raise Refused(f"{person.key} is not here. Type page {person.key}=<text> to reach someone far off.")
        listeners = self.reachable(people)
        name, party, several = self.caller.key, _party(listeners), len(listeners) > 1
        if is_pose(typed):
            echo = posed(f'{party} {"sense" if several else "senses"} "', name, typed, '"')
            self.send(listeners, posed("You sense ", name, typed), echo)
        else:
            heard = framed(f'{name} whispers "', typed, f'" to {party}.' if several else '"')
            self.send(listeners, heard, framed('You whisper "', typed, f'" to {party}.'))


class CmdPemit(_Private):
    """Show a line, without your name, to chosen people.

    Usage: @pemit <names>=<text>

    Anyone who has set nospoof sees who wrote it.

    Example: @pemit Bob=You notice a footprint under the window.
    """

    key = "@pemit"

    def run(self) -> None:
        typed = self.words(self.rhs, "@pemit Bob=You hear a click.")
        listeners = self.reachable(finding.players(self.caller, self.lhs))
        if listeners != [self.caller]:
            self.caller.msg(framed(f"You emit to {_party(listeners)}: ", typed))
        for listener in listeners:
            listener.msg(signed(listener, self.caller.key, markup.prose(typed)))


class CmdThink(Command):
    """Show a line to yourself alone.

    Usage: think <text>

    Use it to see how a pose will look before you send it.

    Example: think One line.%rAnother, in %xrred%xn.
    """

    key = "think"
    aliases = ("th",)
    help_category = "talking"

    def run(self) -> None:
        self.msg(markup.prose(self.args))


class CmdComment(Command):
    """Do nothing.

    Usage: @@ <anything>

    It marks a comment in text that you paste.

    Example: @@ The description starts here.
    """

    key = "@@"
    help_category = "talking"

    def run(self) -> None:
        return
