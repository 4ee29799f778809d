"""The registry of rulesets."""

from collections.abc import Mapping, Sequence
from pathlib import Path


def check_settings(default: str, paths: Sequence[str], options: Mapping[str, Mapping[str, object]]) -> list[str]:
    return []


def check_house(home: Path, paths: Sequence[str] = ()) -> list[str]:
    return []
