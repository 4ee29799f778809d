"""A whole scene as a file: text, Markdown or HTML. Whatever a player wrote stays text in each."""

import re
from collections.abc import Callable, Iterator
from html import escape
from typing import NamedTuple

from django.template.loader import get_template

from world.core.words import listed
from world.scenes.models import Line, Scene
from world.scenes.queries import all_lines, cast

COMBAT_MARK = "[Combat]"
_MARKDOWN_SIGNS = re.compile(r"[\\`*_{}\[\]()#+!|~$]|^[-=:]|(?<=\d)\.(?= |$)")


def worded(kind: str, text: str) -> str:
    """A line as it reads in a log."""
    return f"{COMBAT_MARK} {text}" if kind == Line.Kind.COMBAT else text


def _text_parts(scene: Scene) -> Iterator[str]:
    yield f"Scene {scene.pk}: {scene.title}\n{_about(scene)}\n"
    yield from (f"\n{worded(line.kind, line.text)}\n" for line in all_lines(scene))


def _markdown_parts(scene: Scene) -> Iterator[str]:
    yield f"# {_markdown(scene.title)}\n\n*{_markdown(_about(scene))}*\n"
    for line in all_lines(scene):
        text = _markdown(worded(line.kind, line.text))
        yield f"\n> {text}\n" if line.kind == Line.Kind.COMBAT else f"\n{text}\n"


def _html_parts(scene: Scene) -> Iterator[str]:
    opening, paragraph = (get_template(f"scenes/export_{part}.html") for part in ("opening", "line"))
    yield opening.render({"title": scene.title, "about": _about(scene)})
    yield from (paragraph.render({"line": line, "text": worded(line.kind, line.text)}) for line in all_lines(scene))
    yield get_template("scenes/export_closing.html").render()


class Format(NamedTuple):
    extension: str
    content_type: str
    parts: Callable[[Scene], Iterator[str]]

    def write(self, scene: Scene) -> str:
        return "".join(self.parts(scene))


FORMATS = {
    "text": Format("txt", "text/plain; charset=utf-8", _text_parts),
    "markdown": Format("md", "text/markdown; charset=utf-8", _markdown_parts),
    "html": Format("html", "text/html; charset=utf-8", _html_parts),
}
as_text, as_markdown, as_html = (each.write for each in FORMATS.values())


def _about(scene: Scene) -> str:
    return f"At {scene.room_name}, {scene.started:%Y-%m-%d}, with {listed(cast(scene)) or 'nobody'}."


def _markdown(text: str) -> str:
    """Escaped, with each line break kept. Indents go, since Markdown would read them as code."""
    lines = [_MARKDOWN_SIGNS.sub(r"\\\g<0>", escape(line.strip(), quote=False)) for line in text.split("\n")]
    return re.sub(r"(?<=[^\n])\n(?=[^\n])", "  \n", "\n".join(lines))
