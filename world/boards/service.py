"""The only writer of boards. All text here is plain, and each post or board is one that its `Visit` gave."""

import re
from collections.abc import Iterable
from typing import Any

from django.db.models import F

from world.audit import service as audit
from world.boards import locks
from world.boards.models import Bookmark, Forum, Post
from world.boards.reading import Visit
from world.core import signals
from world.core.errors import Refused
from world.core.matching import fold, is_number
from world.core.online import connected
from world.core.person import Person
from world.core.ranks import require_staff
from world.core.rates import Rate
from world.core.saving import saving
from world.core.words import quoted
from world.people import alts, finding, personas
from world.people.drafts import Desk
from world.present import notices
from world.present.speech import as_plain, one_line, paragraphs

MOST_BOARDS, LONGEST_NAME = 50, 30
LONGEST_SUBJECT, LONGEST_POST = 80, 16_000
MOST_REPLIES = 1000
POSTING = Rate(20, 10, "posts and replies")
DESK = Desk("post", LONGEST_POST, "+bbpost <board>/<subject>", "+bb <text>", "+bbproof", "+bbpost", "+bbtoss")
REMOVED = "(Removed by its author.)"
_MOST_SEEN = 1000
"""Marks for posts read out of order. Past that many, the oldest unread count as read."""


def require_writer(author: Person, forum: Forum) -> None:
    if not locks.may_write(author, forum):
        raise Refused(
            f"Only {locks.in_words(forum.writers)} can write on {forum.name}. Type +bblist to see where you can."
        )


def _refuse_twice(author: Person, latest: Post | None, subject: str, text: str) -> None:
    if latest and (latest.author, latest.subject, latest.text) == (author.id, subject, text):
        raise Refused(f"That is posted already, as {latest.label}. Type +bbread {latest.label} to see it.")


def _write(author: Person, forum: Forum, text: str, **fields: Any) -> Post:
    forum.stamp += 1
    forum.save()
    signed = {"author": author.id, "author_name": author.name, "public": forum.readers == locks.PUBLIC}
    made: Post = Post.objects.create(forum=forum, text=text, **signed, **fields)
    signals.announce(signals.post_made, board=forum.pk, post=made.number, reply=made.reply, author=author.id)
    return made


def post(author: Person, forum: Forum, subject: str, text: str) -> Post:
    require_writer(author, forum)
    subject, text = one_line(subject, LONGEST_SUBJECT, "A subject"), paragraphs(text, LONGEST_POST, "A post")
    _refuse_twice(author, Visit(author).find(forum, forum.last_number), subject, text)
    POSTING.spend(author)
    with saving():
        forum.posts, forum.last_number = forum.posts + 1, forum.last_number + 1
        made = _write(author, forum, text, number=forum.last_number, subject=subject, stamp=forum.stamp + 1)
        _mark(author, made)
    _announce(author, made, f"New on {forum.name}, from {author.name}: {subject}")
    return made


def reply(author: Person, to: Post, text: str) -> Post:
    visit, forum = Visit(author), to.forum
    head = visit.post(f"{forum.pk}/{to.number}")
    require_writer(author, forum)
    if author.id in personas.of_id(head.author).blocked and not author.staff:
        raise Refused(
            f"{head.author_name} has blocked you, so you cannot reply there. Type +bbpost for a post of your own."
        )
    if head.last_reply >= MOST_REPLIES:
        raise Refused(f"A post takes {MOST_REPLIES:,} replies. Type +bbpost {forum.pk}/<subject>=<text> to go on.")
    text = paragraphs(text, LONGEST_POST, "A reply")
    _refuse_twice(author, visit.find(forum, head.number, head.last_reply), "", text)
    POSTING.spend(author)
    with saving():
        made = _write(author, forum, text, number=head.number, reply=head.last_reply + 1)
        head.last_reply, head.stamp = made.reply, forum.stamp
        head.save(update_fields=["last_reply", "stamp"])
        _mark(author, head)
    _announce(author, head, f"{author.name} replies on {forum.name}: {head.subject}")
    return made


def _announce(author: Person, head: Post, news: str) -> None:
    forum = head.forum
    left = set(Bookmark.objects.filter(forum=forum, left=True).values_list("character_id", flat=True))

    def words(listener: Any) -> str:
        shut_out = {author.id, head.author} & set(personas.load(listener).blocked)
        hears = not shut_out and locks.may_read(Person.of(listener), forum)
        return f"{news} (+bbread {head.label})" if hears else ""

    notices.tell_many((each for each in connected() if each.id not in left and each.id != author.id), words)


def start_draft(author: Any, forum: Forum, subject: str) -> bool:
    require_writer(Person.of(author), forum)
    return DESK.start(author, [forum.pk], one_line(subject, LONGEST_SUBJECT, "A subject"))


def post_draft(author: Any) -> Post:
    draft, person = DESK.open(author), Person.of(author)
    made = post(person, Visit(person).forum(str(draft.to[0])), draft.subject, as_plain(draft.text))
    DESK.drop(author)
    return made


def is_own(person: Person | None, post: Post) -> bool:
    return person is not None and post.author == person.id


def edit(author: Person, post: Post, text: str) -> None:
    if not is_own(author, post):
        raise Refused(f"Only {post.author_name} can change that. Type +bbreply {post.label}=<text> to answer it.")
    require_writer(author, post.forum)
    post.text, post.edited = paragraphs(text, LONGEST_POST, "A post"), True
    POSTING.spend(author)
    with saving():
        post.save(update_fields=["text", "edited"])


def correct(author: Person, post: Post, old: str, new: str) -> None:
    if is_own(author, post) and not (old and old in post.text):
        raise Refused(f"That post does not say {quoted(old)}. Type +bbedit {post.label}=<old words>/<new words>.")
    # More replacements than this are too long anyway, and 16,000 long ones would fill the memory.
    most = LONGEST_POST // max(1, len(new)) + 1 if len(new) > len(old) else -1
    edit(author, post, post.text.replace(old, new, most))


def remove(by: Person, post: Post) -> bool:
    """An author cannot take other people's replies along, so then only the text goes. Says whether it all went."""
    if not (by.staff or is_own(by, post)):
        raise Refused(f"Only {post.author_name} or staff can remove that. Type +request <title>=<text> to ask staff.")
    doomed = Post.objects.filter(
        forum_id=post.forum_id, number=post.number, **({"reply": post.reply} if post.reply else {})
    )
    with saving():
        if not by.staff and doomed.exclude(author__in=alts.one_player(by.id)).exists():
            doomed.filter(pk=post.pk).update(text=REMOVED)
            return False
        doomed.delete()
        Forum.objects.filter(pk=post.forum_id).update(posts=F("posts") - int(not post.reply))
    if not is_own(by, post):
        audit.record(by.name, f"removed {post.author_name}'s post {post.label}, {quoted(post.subject or post.text)}")
    return True


def pin(by: Person, post: Post, *, pinned: bool) -> None:
    require_staff(by.staff)
    with saving():
        Post.objects.filter(forum_id=post.forum_id, number=post.number, reply=0).update(pinned=pinned)


def _mark(reader: Person, head: Post) -> None:
    visit = Visit(reader)
    if head.forum_id not in visit.forums or not visit.is_unread(head):
        return
    forum = visit.forums[head.forum_id]
    bookmark = visit.bookmark(forum)
    bookmark.seen = sorted([*bookmark.seen, head.stamp])
    first = visit.first_unread(forum)
    bookmark.through = max([first.stamp - 1 if first else forum.stamp, *bookmark.seen[:-_MOST_SEEN]])
    bookmark.seen = [stamp for stamp in bookmark.seen if stamp > bookmark.through]
    bookmark.save()


def mark_read(reader: Person, head: Post) -> None:
    with saving():
        _mark(reader, head)
    notices.recount(finding.by_ids([reader.id]))


def _set_bookmark(reader: Person, forum: Forum, **fields: Any) -> None:
    Bookmark.objects.update_or_create(character_id=reader.id, forum=forum, defaults=fields)


def catch_up(reader: Person, forums: Iterable[Forum]) -> None:
    with saving():
        for forum in forums:
            _set_bookmark(reader, forum, through=forum.stamp, seen=[])
    notices.recount(finding.by_ids([reader.id]))


def follow(reader: Person, forum: Forum, *, joined: bool) -> None:
    with saving():
        _set_bookmark(reader, forum, left=not joined)
    notices.recount(finding.by_ids([reader.id]))


def _checked_name(typed: str, own: int = 0) -> str:
    name = one_line(typed, LONGEST_NAME, "A board's name")
    if re.search("[/=]", fold(name)) or is_number(name) or fold(name) == "all":
        raise Refused("A board's name cannot be a number or 'all', or hold / or =. Choose another.")
    if fold(name) in map(fold, Forum.objects.exclude(pk=own).values_list("name", flat=True)):
        raise Refused(f"There is already a board called {name}. Choose another name.")
    return name


def create(by: Person, name: str) -> Forum:
    require_staff(by.staff)
    if Forum.objects.count() >= MOST_BOARDS:
        raise Refused(f"A game has at most {MOST_BOARDS} boards. Type +bbcleargroup <board> to delete an empty one.")
    with saving():
        forum: Forum = Forum.objects.create(name=_checked_name(name), readers="players", writers="players")
    audit.record(by.name, f"made the board {forum.name}")
    return forum


def rename(by: Person, forum: Forum, name: str) -> None:
    require_staff(by.staff)
    forum.name = _checked_name(name, forum.pk)
    with saving():
        forum.save(update_fields=["name"])


def delete(by: Person, forum: Forum) -> None:
    require_staff(by.staff)
    if forum.posts:
        raise Refused(f"{forum.name} has posts, which would be lost. Type +bblock {forum.pk}=staff to put it away.")
    with saving():
        forum.delete()
    audit.record(by.name, f"deleted the board {forum.name}")


def lock(by: Person, forum: Forum, wanted: locks.Lock, *, writing: bool) -> None:
    require_staff(by.staff)
    if writing and wanted == locks.PUBLIC:
        raise Refused("Only someone who is signed in can write. Choose players, approved, staff or a list of names.")
    field = "writers" if writing else "readers"
    setattr(forum, field, wanted)
    with saving():
        forum.save(update_fields=[field])
    audit.record(by.name, f"made the {field} of {forum.name} {locks.in_words(wanted)}")
