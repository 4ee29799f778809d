"""A name that moves stays importable where it was."""

from importlib import import_module
from pathlib import Path

LINES = [line.split() for line in Path(__file__).with_name("names.txt").read_text().splitlines()[1:]]


def test_every_released_name_is_where_it_was(db):
    missing = [f"{path}.{name}" for path, *names in LINES for name in names if not hasattr(import_module(path), name)]
    assert not missing
    assert all(import_module(path) for path, *_ in LINES)
