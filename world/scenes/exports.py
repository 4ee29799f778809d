"""A whole scene as a file: text, Markdown or HTML. Whatever a player wrote stays text in each."""

import re
from collections.abc import Callable, Iterator
from html import escape
from typing import NamedTuple

from django.template.loader import get_template

from world.core.words import listed
from world.scenes.memory import Heard
from world.scenes.models import Line, Scene
from world.scenes.queries import all_lines, cast

COMBAT_MARK = "[Combat]"
EDITED = " (edited)"
_MARKDOWN_SIGNS = re.compile(r"[\\`*_{}\[\]()#+!|~$]|^[-=:]|(?<=\d)\.(?= |$)")


def worded(kind: str, text: str) -> str:
    """A line as it reads in a log."""
    return f"{COMBAT_MARK} {text}" if kind == Line.Kind.COMBAT else text


def as_logged(line: Heard | Line) -> str:
    return worded(line.kind, line.text) + EDITED * line.edited


def _text_parts(scene: Scene, *, story: bool = False) -> Iterator[str]:
    yield f"Scene {scene.pk}: {scene.title}\n{_about(scene)}\n"
    yield from (f"\n{as_logged(line)}\n" for line in all_lines(scene, story=story))


def _markdown_parts(scene: Scene, *, story: bool = False) -> Iterator[str]:
    yield f"# {_markdown(scene.title)}\n\n*{_markdown(_about(scene))}*\n"
    for line in all_lines(scene, story=story):
        text = _markdown(as_logged(line))
        yield f"\n> {text}\n" if line.kind == Line.Kind.COMBAT else f"\n{text}\n"


def _html_parts(scene: Scene, *, story: bool = False) -> Iterator[str]:
    opening, paragraph = (get_template(f"scenes/export_{part}.html") for part in ("opening", "line"))
    yield opening.render({"title": scene.title, "about": _about(scene)})
    yield from (paragraph.render({"line": line, "text": as_logged(line)}) for line in all_lines(scene, story=story))
    yield get_template("scenes/export_closing.html").render()


class Format(NamedTuple):
    extension: str
    content_type: str
    parts: Callable[..., Iterator[str]]

    def write(self, scene: Scene, *, story: bool = False) -> str:
        return "".join(self.parts(scene, story=story))


FORMATS = {
    "text": Format("txt", "text/plain; charset=utf-8", _text_parts),
    "markdown": Format("md", "text/markdown; charset=utf-8", _markdown_parts),
    "html": Format("html", "text/html; charset=utf-8", _html_parts),
}
as_text, as_markdown, as_html = (each.write for each in FORMATS.values())


def _about(scene: Scene) -> str:
    where = f"At {scene.room_name}, " if scene.room_name else ""
    facts = {"Warning": scene.warning, "Plot": scene.plot, "Tags": ", ".join(scene.tags), "Summary": scene.summary}
    more = (f" {label}: {' '.join(text.split()).removesuffix('.')}." for label, text in facts.items() if text)
    return f"{where}{scene.started:%Y-%m-%d}, with {listed(cast(scene)) or 'nobody'}.{''.join(more)}"


def _markdown(text: str) -> str:
    """Escaped, with each line break kept. Indents go, since Markdown would read them as code."""
    lines = [_MARKDOWN_SIGNS.sub(r"\\\g<0>", escape(line.strip(), quote=False)) for line in text.split("\n")]
    return re.sub(r"(?<=[^\n])\n(?=[^\n])", "  \n", "\n".join(lines))
