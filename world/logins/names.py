"""What a character may be called."""

import re
import unicodedata

from world.core.errors import Refused
from world.core.matching import fold
from world.core.words import quoted

SHORTEST = 2
LONGEST = 24
FORBIDDEN = '=/,*#";'
"""Commands use these to tell a name from what stands around it."""
RESERVED = ("me", "self", "here", "all", "none", "combat")

# Letters, marks and signs that show nothing, though Unicode does not class them as controls.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_ALIKE_ALPHABETS = {"LATIN", "GREEK", "CYRILLIC"}


def tidy(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).split())


def checked(typed: str) -> str:
    """The name as it will be kept. Starting with a letter, it cannot pass for the tracker's mark."""
    name = tidy(typed)
    if not SHORTEST <= len(name) <= LONGEST:
        raise Refused(f"A name has {SHORTEST} to {LONGEST} characters, and that one has {len(name)}. Choose another.")
    if _BLANK.search(name) or any(unicodedata.category(character)[0] == "C" for character in name):
        raise Refused("A name cannot hold invisible characters. Type it again by hand.")
    if any(character in FORBIDDEN for character in fold(name)):
        raise Refused(f"A name cannot hold any of {' '.join(FORBIDDEN)} because commands use them. Choose another.")
    if len({unicodedata.name(character, "").partition(" ")[0] for character in name} & _ALIKE_ALPHABETS) > 1:
        raise Refused("A name cannot mix Latin, Greek and Cyrillic letters, which look alike. Keep to one alphabet.")
    if not name[0].isalpha():
        raise Refused("A name starts with a letter. Choose another.")
    if fold(name) in RESERVED:
        raise Refused(f"{quoted(name)} has its own meaning in commands, so it cannot be a name. Choose another.")
    return name
