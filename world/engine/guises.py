"""A weapon under another name. Rules go on using the one in their tables, and the words are changed around them."""

import re

from world.core.words import with_article
from world.engine.state import B, Fighter


def disguised(fighter: Fighter[B], text: str) -> str:
    if not fighter.guises:
        return text

    def swap(found: re.Match[str]) -> str:
        guise = fighter.guises[found[2]]
        return with_article(guise) if found[1] else guise

    names = "|".join(map(re.escape, sorted(fighter.guises, key=len, reverse=True)))
    return re.sub(rf"(?<![\w+-])(an? )?({names})(?![\w-])", swap, text)
