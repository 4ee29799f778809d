"""What a character may be called."""

import unicodedata

from world.engine.errors import Refused
from world.engine.words import quoted

SHORTEST = 2
LONGEST = 24
FORBIDDEN = '=/,*#";'
"""Commands use these to tell a name from what stands around it."""
RESERVED = ("me", "self", "here", "all", "none", "combat")

_BLANK_LETTERS = "\u115f\u1160"


def tidy(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).split())


def checked(typed: str) -> str:
    """The name as it will be kept. Starting with a letter, it cannot pass for the tracker's mark."""
    name = tidy(typed)
    if not SHORTEST <= len(name) <= LONGEST:
        raise Refused(f"A name has {SHORTEST} to {LONGEST} characters, and that one has {len(name)}. Choose another.")
    if any(unicodedata.category(character)[0] == "C" or character in _BLANK_LETTERS for character in name):
        raise Refused("A name cannot hold invisible characters. Type it again by hand.")
    if any(character in FORBIDDEN for character in name):
        raise Refused(f"A name cannot hold any of {' '.join(FORBIDDEN)} because commands use them. Choose another.")
    if not name[0].isalpha():
        raise Refused("A name starts with a letter. Choose another.")
    if name.casefold() in RESERVED:
        raise Refused(f"{quoted(name)} has its own meaning in commands, so it cannot be a name. Choose another.")
    return name
