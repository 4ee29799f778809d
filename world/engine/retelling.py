"""Events in fewer words: a swarm's blows as one paragraph, and an attack without its sums."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from world.core.words import listed
from world.engine.events import Gist, Seen

SWARM = 3
"""The fewest automatic NPCs whose lines are gathered."""
_MOST_NAMED = 8


def _sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def briefly(seen: Seen) -> Seen:
    if (gist := seen.gist) is None:
        return seen
    blow = _sentences(gist.attacker, "misses" if gist.hit is None else "hits", gist.target, gist.hit or "")
    return seen._replace(text=_sentences(f"{gist.when}{blow}.", gist.state, gist.more))


def _names(gists: Iterable[Gist], verb: str, verbs: str) -> str:
    names = list(dict.fromkeys(gist.attacker for gist in gists))
    return f"{listed(names, limit=_MOST_NAMED)} {verb if names[1:] else verbs}"


def _on_one(target: str, gists: Sequence[Gist]) -> str:
    hits = [gist for gist in gists if gist.hit is not None]
    misses = [gist for gist in gists if all(gist.attacker != hit.attacker for hit in hits)]
    if not hits:
        return f"{_names(misses, 'miss', 'misses')} {target}."
    first, *later = hits
    blows = [_sentences(first.attacker, "hits", target, first.hit or "")]
    blows += [_sentences(gist.attacker, gist.hit or "hits too") for gist in later]
    missed = f"; {_names(misses, 'miss', 'misses')}" if misses else ""
    return _sentences(f"{listed(blows)}{missed}.", hits[-1].state)


def _merged(group: Sequence[Seen], text: str) -> Seen:
    rolls = tuple(roll for seen in group for roll in seen.rolls)
    return Seen(group[0].kind, text, rolls, any(seen.rigged for seen in group))


def _paragraph(blows: Sequence[Seen]) -> Seen:
    gists = [seen.gist for seen in blows if seen.gist]
    targets = dict.fromkeys(gist.target for gist in gists)
    told = [_on_one(target, [gist for gist in gists if gist.target == target]) for target in targets]
    return _merged(blows, gists[0].when + _sentences(*told, *dict.fromkeys(gist.more for gist in gists)))


def _alike_as_one(run: Sequence[Seen]) -> Iterator[Seen]:
    """Lines that differ only in who does it."""
    alike: dict[tuple[str, str], list[Seen]] = {}
    for seen in run:
        before, name, after = seen.text.partition(f"{seen.automatic} ")
        alike.setdefault((before, after) if name else (seen.text, ""), []).append(seen)
    for seen in run:
        before, _, after = seen.text.partition(f"{seen.automatic} ")
        group = alike.get((before, after), [])
        names = dict.fromkeys(each.automatic for each in group)
        if len(names) < SWARM or not after:
            yield seen
        elif seen is group[0]:
            yield _merged(group, f"{before}Each of {listed(names, limit=_MOST_NAMED)} {after}")


def _of_a_swarm(run: Sequence[Seen]) -> list[Seen]:
    blows = [seen for seen in run if seen.gist]
    if len({seen.automatic for seen in blows}) < SWARM:
        return list(_alike_as_one(run))
    rest = [seen for seen in run if not seen.gist and seen.kind != "done"]
    after = [seen for seen in rest if seen.kind in ("down", "test")]
    return [*_alike_as_one([seen for seen in rest if seen not in after]), _paragraph(blows), *after]


def gathered(story: list[Seen]) -> list[Seen]:
    """Whatever is not an automatic NPC's doing, such as its victim's fall, ends a paragraph."""
    if len(story) < SWARM:
        return story
    runs = groupby(story, key=lambda seen: bool(seen.automatic))
    return [seen for automatic, run in runs for seen in (_of_a_swarm(list(run)) if automatic else run)]
