"""Writing a letter or a post a paragraph at a time. A draft is stored, so a dropped link loses none of it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from world.core.errors import Refused
from world.core.features import Notice
from world.core.saving import saving
from world.people.models import Draft
from world.present.speech import required


class Desk(NamedTuple):
    """One kind of draft, with the commands that work on it."""

    kind: str
    longest: int
    to_start: str
    to_add: str
    to_read: str
    to_send: str
    to_drop: str

    @property
    def advice(self) -> str:
        return (
            f"Type {self.to_add} for each paragraph, {self.to_read} to read it over, "
            f"and {self.to_send} to send it or {self.to_drop} to throw it away."
        )

    def _of(self, writer: Any) -> Any:
        return Draft.objects.filter(character_id=writer.id, kind=self.kind)

    def open(self, writer: Any) -> Draft:
        draft: Draft | None = self._of(writer).first()
        if draft is None:
            raise Refused(f"You are not writing a {self.kind}. To start one, type {self.to_start}.")
        return draft

    def start(self, writer: Any, to: list[int], subject: str) -> bool:
        """A draft that has text keeps it, under the new address. Says whether there was one."""
        with saving():
            draft, _ = Draft.objects.update_or_create(
                character_id=writer.id, kind=self.kind, defaults={"to": to, "subject": subject}
            )
        return bool(draft.text)

    def add(self, writer: Any, typed: str) -> int:
        """Gives the length so far."""
        draft = self.open(writer)
        text = "%r%r".join(filter(None, (draft.text, required(typed, self.to_add))))
        if len(text) > self.longest:
            raise Refused(f"A {self.kind} holds {self.longest:,} characters. Type {self.to_send}, and start another.")
        with saving():
            self._of(writer).update(text=text)
        return len(text)

    def drop(self, writer: Any) -> None:
        self.open(writer)
        with saving():
            self._of(writer).delete()

    def unfinished(self, writer: Any) -> Iterator[Notice]:
        if self._of(writer).exists():
            yield Notice(f"You have a {self.kind} half written. Type {self.to_read} to see it.", 0)
