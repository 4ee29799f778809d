"""Telling a game's coder where their code failed, without a traceback."""

import sys
from pathlib import Path
from traceback import extract_tb

_PRODUCT = Path(__file__).resolve().parents[2]
_NOT_OWN = (*(_PRODUCT / name for name in ("commands", "server", "typeclasses", "web", "world")), Path(sys.prefix))


def blame(error: BaseException, home: Path | None = None) -> str:
    """'tavern/feature.py, line 3: NameError: ...', for the last line that ran of the game's own."""
    places = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places, text = [*places, (error.filename, error.lineno)], error.msg
    said = f"{type(error).__name__}: {text.rstrip('.')}"
    for name, line in reversed(places):
        file = Path(name)
        if file.is_absolute() and not any(map(file.is_relative_to, (*_NOT_OWN, Path(sys.base_prefix)))):
            shown = file.relative_to(home) if home and file.is_relative_to(home) else Path(*file.parts[-2:])
            return f"{shown}, line {line}: {said}"
    return said
