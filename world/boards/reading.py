"""What one person may read of the boards, and what they have not. Nothing here writes, so a page may call it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.db.models import Q

from world.boards import locks
from world.boards.models import WORDS, Bookmark, Forum, Post
from world.core.errors import Refused
from world.core.features import Notice
from world.core.leaves import MOST_COUNTED, Leaf, count_of, leaf_of
from world.core.matching import is_number, match, row_number
from world.core.person import Person
from world.core.words import counted_up_to, quoted
from world.people import finding, personas

_HINT = "Type +bbread for the list."
_LISTED = ("forum_id", "number", "reply", "author_name", "subject", "made", "pinned", "stamp")


class Visit:
    """One person's look at the boards, or with None a stranger's. Posts by those they have blocked are not there."""

    def __init__(self, person: Person | None) -> None:
        self.person = person

    @cached_property
    def blocked(self) -> list[int]:
        return list(personas.of_id(self.person.id).blocked) if self.person else []

    @cached_property
    def forums(self) -> dict[int, Forum]:
        return {forum.pk: forum for forum in Forum.objects.order_by("pk") if locks.may_read(self.person, forum)}

    @cached_property
    def _bookmarks(self) -> dict[int, Bookmark]:
        found = Bookmark.objects.filter(character_id=self.person.id) if self.person else ()
        return {bookmark.forum_id: bookmark for bookmark in found}

    def bookmark(self, forum: Forum) -> Bookmark:
        if forum.pk not in self._bookmarks:
            self._bookmarks[forum.pk] = Bookmark(character_id=self.person and self.person.id, forum=forum)
        return self._bookmarks[forum.pk]

    def forum(self, typed: str) -> Forum:
        if not is_number(typed.strip().removeprefix("#")):
            by_name = {forum.name: forum for forum in self.forums.values()}
            return by_name[match(typed, by_name, "board", _HINT)]
        if (found := self.forums.get(row_number(typed, "A board's number"))) is None:
            raise Refused(f"There is no board {quoted(typed)}. {_HINT}")
        return found

    def _posts(self, **wanted: Any) -> Any:
        posts = Post.objects.filter(**wanted, **({} if self.person else {"public": True}))
        return posts.exclude(author__in=self.blocked) if self.blocked else posts

    def listing(self, forum: Forum, page: int = 1) -> Leaf:
        """Pinned posts, then the newest."""
        return leaf_of(self._posts(forum=forum, reply=0).only(*_LISTED).order_by("-pinned", "-number"), page)

    def find(self, forum: Forum, number: int, reply: int = 0) -> Post | None:
        post: Post | None = self._posts(forum=forum, number=number, reply=reply).first()
        return post

    def post(self, typed: str) -> Post:
        """`2/1`, `General/1`, or for its third reply `2/1.3`."""
        board, slash, place = typed.rpartition("/")
        if not slash:
            raise Refused(f"Name the board and the post, as in 2/1. {_HINT}")
        forum, (first, dot, second) = self.forum(board), place.strip().partition(".")
        number, reply = row_number(first, "A post's number"), row_number(second, "A reply's number") if dot else 0
        if (post := self.find(forum, number, reply)) is None:
            raise Refused(f"There is no post {forum.pk}/{place.strip()}. Type +bbread {forum.pk} for the list.")
        return post

    def _replies(self, post: Post) -> Any:
        return self._posts(forum_id=post.forum_id, number=post.number, reply__gt=0).order_by("reply")

    def replies(self, post: Post, page: int = 1) -> Leaf:
        return leaf_of(self._replies(post), page)

    def reply_count(self, post: Post) -> int:
        return int(self._replies(post).count())

    def is_unread(self, post: Post) -> bool:
        bookmark = self.bookmark(self.forums[post.forum_id])
        return bool(self.person and post.stamp and post.stamp > bookmark.through and post.stamp not in bookmark.seen)

    def unread_count(self, forum: Forum) -> int:
        bookmark = self.bookmark(forum)
        if self.person is None or bookmark.left or forum.stamp <= bookmark.through:
            return 0
        others = {"stamp": bookmark.seen, "author": self.blocked}
        but = "".join(f" AND {name} NOT IN ({', '.join(['%s'] * len(them))})" for name, them in others.items() if them)
        values = [forum.pk, bookmark.through, *bookmark.seen, *self.blocked]
        return count_of(f"skirmush_boards_post WHERE forum_id = %s AND stamp > %s{but}", values)

    def first_unread(self, forum: Forum) -> Post | None:
        bookmark = self.bookmark(forum)
        later = self._posts(forum=forum, stamp__gt=bookmark.through).exclude(stamp__in=bookmark.seen)
        post: Post | None = later.order_by("stamp").first()
        return post

    def next_unread(self) -> Post | None:
        joined = (forum for forum in self.forums.values() if not self.bookmark(forum).left)
        return next(filter(None, map(self.first_unread, joined)), None)

    def search(self, words: str, page: int = 1) -> Leaf:
        """Posts and replies, the newest first. It may be slow."""
        found = self._posts(forum__in=list(self.forums)).filter(WORDS.matching(words))
        hits = leaf_of(found.only(*_LISTED).order_by("-pk"), page)
        wanted = Q(*(Q(forum_id=hit.forum_id, number=hit.number) for hit in hits.rows), pk__in=[], _connector=Q.OR)
        subjects = {(p.forum_id, p.number): p.subject for p in self._posts(reply=0).filter(wanted).only(*_LISTED)}
        for hit in hits.rows:
            hit.subject = subjects.get((hit.forum_id, hit.number))
        return hits._replace(rows=[hit for hit in hits.rows if hit.subject])


def unread(character: Any) -> Iterator[Notice]:
    visit = Visit(finding.acting(character))
    if waiting := min(sum(map(visit.unread_count, visit.forums.values())), MOST_COUNTED + 1):
        yield Notice(
            f"The boards have {counted_up_to(MOST_COUNTED, waiting, 'unread post')}. Type +bbnext.",
            waiting,
            "/boards/",
            "+bbnext",
        )
