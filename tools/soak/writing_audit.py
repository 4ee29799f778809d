"""The soak's checks of posts, requests, experience and scenes. Django must be set up before this is imported."""

from collections import Counter
from collections.abc import Iterable, Iterator

from django.db.models import Count, F, Q

from tools.soak.scribe import MARK, PATRONS, Kind, Receipt
from world.boards.models import Forum, Post
from world.jobs.models import Comment, Job
from world.scenes.models import Line, Scene
from world.sheets.models import LedgerEntry


def _stored() -> Counter[Receipt]:
    texts: dict[Kind, Iterable[str]] = {
        "post": Post.objects.values_list("text", flat=True),
        "request": Comment.objects.values_list("text", flat=True),
        "award": LedgerEntry.objects.filter(experience=1).values_list("reason", flat=True),
        "scene": Scene.objects.values_list("title", flat=True),
        "pose": Line.objects.values_list("text", flat=True),
    }
    return Counter(Receipt(kind, mark) for kind, each in texts.items() for text in each for mark in MARK.findall(text))


def lost(receipts: Iterable[Receipt]) -> Iterator[str]:
    stored = _stored()
    return (
        f"The {each.kind} {each.mark} was acknowledged, and is not stored." for each in receipts if not stored[each]
    )


def half_or_twice() -> Iterator[str]:
    for (kind, mark), count in _stored().items():
        if count != (len(PATRONS) if kind == "award" else 1):
            yield f"The {kind} {mark} is stored {count} times."
    for forum in Forum.objects.annotate(held=Count("post", filter=Q(post__reply=0))).exclude(posts=F("held")):
        yield f"Board {forum.pk} counts {forum.posts} posts, and holds {forum.held}."
    for job in Job.objects.filter(comments=None):
        yield f"Request {job.pk} has no text."
    for scene in Scene.objects.annotate(held=Count("lines")).exclude(last_line=F("held")):
        yield f"Scene {scene.pk} counts {scene.last_line} lines, and holds {scene.held}."
