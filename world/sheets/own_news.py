"""News pages that staff write from inside the game. They are the same files that a host would write."""

import re
from pathlib import Path
from typing import Any

from django.conf import settings

from world.audit import service as audit
from world.core.errors import Refused
from world.core.files import read_text
from world.core.matching import fold, lowered
from world.core.ranks import require_admin
from world.core.writing import write_whole
from world.present.speech import paragraphs
from world.rulesets import house

LONGEST_PAGE = 32_000
_TOPIC = re.compile(r"[^\W_](?:[^\W_]|[ ']){0,39}")


def _place(staff: Any, typed: str, ruleset: str) -> tuple[str, list[Path], Path]:
    """The topic, the files that hold it now, and the folder. With no ruleset, it is a page for all of them."""
    require_admin(staff)
    if not _TOPIC.fullmatch(topic := lowered(re.sub("[-_]", " ", typed).replace("\u2019", "'"))):
        raise Refused("A topic's name is up to 40 letters, digits and spaces. Type news/set Theme=<text>.")
    news = settings.SKIRMUSH_HOME / "news"
    files = [
        path
        for path in house.visible_files(news)
        if fold("/".join(path.relative_to(news).parts[:-1])) == ruleset
        and path.suffix.lower() in house.NEWS_SUFFIXES
        and fold(house.topic_of(path)) == fold(topic)
    ]
    return topic, files, news / ruleset


def _existing(staff: Any, typed: str, ruleset: str) -> tuple[str, list[Path]]:
    topic, files, _ = _place(staff, typed, ruleset)
    if not files:
        raise Refused(f"This game has written no news called {topic}. Type news/set {topic}=<text> to write it.")
    return topic, files


def text_of(staff: Any, typed: str, ruleset: str) -> str:
    return read_text(_existing(staff, typed, ruleset)[1][-1]).strip("\n")


def write(staff: Any, typed: str, text: str, ruleset: str) -> str:
    topic, files, folder = _place(staff, typed, ruleset)
    content = f"{paragraphs(text, LONGEST_PAGE, 'A news page')}\n".encode()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(files[-1] if files else folder / f"{topic}.txt", content)
    except OSError as error:
        raise Refused(
            f"That could not be saved ({error.strerror}). Nothing has changed. Tell the game's host."
        ) from None
    audit.record(staff.key, f"wrote the news page {topic}")
    return topic


def delete(staff: Any, typed: str, ruleset: str) -> str:
    topic, files = _existing(staff, typed, ruleset)
    try:
        for path in files:
            path.unlink()
    except OSError as error:
        raise Refused(f"That could not be deleted ({error.strerror}). Tell the game's host.") from None
    audit.record(staff.key, f"deleted the news page {topic}")
    return topic
