"""A whole scene as a file: text, Markdown or HTML. Whatever a player wrote stays text in each."""

import re
from collections.abc import Callable, Iterator
from html import escape
from typing import NamedTuple

from world.engine.words import listed
from world.scenes.models import Line, Scene
from world.scenes.queries import cast

COMBAT_MARK = "[Combat]"
_MARKDOWN_SIGNS = re.compile(r"[\\`*_{}\[\]()#+!|~$]|^[-=:]|(?<=\d)\.(?= |$)")
_STYLE = (
    "body{max-width:44rem;margin:2rem auto;padding:0 1rem;font:1.1rem/1.5 Georgia,serif}"
    "p{white-space:pre-wrap;overflow-wrap:anywhere}"
    ".combat{font:.9rem/1.4 monospace;border-left:3px solid #888;padding-left:.8rem}"
    ".note,.about{font-style:italic}"
)


def worded(kind: str, text: str) -> str:
    """A line as it reads in a log."""
    return f"{COMBAT_MARK} {text}" if kind == Line.Kind.COMBAT else text


def as_text(scene: Scene) -> str:
    paragraphs = [f"Scene {scene.pk}: {scene.title}\n{_about(scene)}"]
    paragraphs += (worded(line.kind, line.text) for line in _lines(scene))
    return "\n\n".join(paragraphs) + "\n"


def as_markdown(scene: Scene) -> str:
    paragraphs = [f"# {_markdown(scene.title)}", f"*{_markdown(_about(scene))}*"]
    for line in _lines(scene):
        text = _markdown(worded(line.kind, line.text))
        paragraphs.append(f"> {text}" if line.kind == Line.Kind.COMBAT else text)
    return "\n\n".join(paragraphs) + "\n"


def as_html(scene: Scene) -> str:
    title = escape(scene.title)
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>",
        f'<p class="about">{escape(_about(scene))}</p>',
    ]
    for line in _lines(scene):
        author = f' title="{escape(line.author)}"' if line.author else ""
        parts.append(f'<p class="{line.kind}"{author}>{escape(worded(line.kind, line.text))}</p>')
    return "\n".join([*parts, "</body>\n</html>\n"])


class Format(NamedTuple):
    extension: str
    content_type: str
    write: Callable[[Scene], str]


FORMATS = {
    "text": Format("txt", "text/plain; charset=utf-8", as_text),
    "markdown": Format("md", "text/markdown; charset=utf-8", as_markdown),
    "html": Format("html", "text/html; charset=utf-8", as_html),
}


def _lines(scene: Scene) -> Iterator[Line]:
    return Line.objects.filter(scene=scene).iterator()


def _about(scene: Scene) -> str:
    return f"At {scene.room_name}, {scene.started:%Y-%m-%d}, with {listed(cast(scene)) or 'nobody'}."


def _markdown(text: str) -> str:
    """Escaped, with each line break kept. Indents go, since Markdown would read them as code."""
    lines = [_MARKDOWN_SIGNS.sub(r"\\\g<0>", escape(line.strip(), quote=False)) for line in text.split("\n")]
    return re.sub(r"(?<=[^\n])\n(?=[^\n])", "  \n", "\n".join(lines))
