"""Reading the boards."""

from collections.abc import Iterable

from twisted.internet.defer import Deferred

from commands.base import Command
from world.boards import locks, service
from world.boards.models import Forum, Post
from world.boards.reading import Visit
from world.core import zones
from world.core.errors import Refused
from world.core.leaves import MOST_COUNTED, Leaf, page_number
from world.core.matching import fold
from world.core.pacing import slow_reading
from world.core.page import Block, Fields, Heading, Page, Table, Text


class BoardCommand(Command):
    help_category = "boards"

    def func(self) -> None:
        self.visit = Visit(self.person)
        super().func()

    def read(self, post: Post, page: int = 1) -> None:
        head = self.visit.post(f"{post.forum_id}/{post.number}") if post.reply else post
        replies = Leaf([post]) if post.reply else self.visit.replies(head, page)
        blocks: list[Block] = []
        if page == 1 and not post.reply:
            facts = [("Board", f"{head.forum.name}, post {head.label}"), ("From", head.author_name)]
            blocks += [Fields([*facts, ("Posted", self._when(head))]), Text(head.text)]
        for each in replies.rows:
            blocks += [Heading(f"Reply {each.label}, from {each.author_name}, {self._when(each)}"), Text(each.text)]
        advice = (
            f"Type +bbreply {head.label}=<text> to reply, or " if locks.may_write(self.person, head.forum) else "Type "
        )
        advice += f"+bbnext for the next unread.{replies.onward(f'+bbread {head.label}={{}}')}"
        self.show(Page(head.subject, [*blocks, Text(f"\n{advice}")]))
        service.mark_read(self.person, head)

    def _when(self, post: Post) -> str:
        return zones.on_clock(post.made, self.zone) + ", edited" * post.edited

    def read_next(self, post: Post | None) -> None:
        if post is None:
            self.reply("There are no unread posts. Type +bbread for the boards.")
        else:
            self.read(post)

    def posts_table(self, posts: list[Post]) -> Table:
        rows = [
            (
                post.label,
                post.subject + " (pinned)" * post.pinned,
                post.author_name,
                zones.on_calendar(post.made, self.zone),
            )
            for post in posts
        ]
        unread = [index for index, post in enumerate(posts) if self.visit.is_unread(post)]
        return Table(("Post", "Subject", "From", "Date"), rows, unread, "unread")

    def boards_table(self, forums: Iterable[Forum], *, only_unread: bool = False) -> Table:
        rows = []
        for forum in forums:
            unread, notes = self.visit.unread_count(forum), []
            if only_unread and not unread:
                continue
            notes += ["read only"] * (not locks.may_write(self.person, forum))
            notes += ["on the web"] * (forum.readers == locks.PUBLIC) + ["left"] * self.visit.bookmark(forum).left
            shown = f"over {MOST_COUNTED}" if unread > MOST_COUNTED else str(unread or "")
            rows.append((str(forum.pk), forum.name, str(forum.posts), shown, ", ".join(notes)))
        return Table(("Board", "Name", "Posts", "Unread", "Notes"), rows)


class CmdRead(BoardCommand):
    """List the boards or one board's posts, or read a post.

    Usage: +bbread
           +bbread <board>[=<page>]
           +bbread <board>/<post>[=<page of replies>]
           +bbread <board>/u

    A board goes by its number or its name. /u reads its first unread post. A * marks what is unread, or has a new
    reply. Removing a post changes no other's number.

    Example: +bbread
    Example: +bbread General
    """

    key = "+bbread"

    def run(self) -> None:
        board, _, place = self.lhs.partition("/")
        if not self.args:
            joined = [forum for forum in self.visit.forums.values() if not self.visit.bookmark(forum).left]
            advice = "Type +bbread <board> for its posts, +bbnext for the next unread, or +help boards."
            self.show(Page("Boards", [self.boards_table(joined), Text(advice)]))
        elif fold(place) in ("u", "unread"):
            self.read_next(self.visit.first_unread(self.visit.forum(board)))
        elif place:
            self.read(self.visit.post(self.lhs), page_number(self.rhs))
        else:
            self._list(self.visit.forum(board))

    def _list(self, forum: Forum) -> None:
        leaf = self.visit.listing(forum, page_number(self.rhs))
        advice = f"Type +bbread {leaf.rows[0].label} to read one." if leaf.rows else "There are no posts yet."
        if locks.may_write(self.person, forum):
            advice += f" To post, type +bbpost {forum.pk}/<subject>=<text>."
        self.show(
            Page(forum.name, [self.posts_table(leaf.rows), Text(advice + leaf.onward(f"+bbread {forum.pk}={{}}"))])
        )


class CmdNext(BoardCommand):
    """Read the next unread post.

    Usage: +bbnext [<board>]

    Example: +bbnext
    """

    key = "+bbnext"
    aliases = ("+bbnew",)

    def run(self) -> None:
        self.read_next(self.visit.first_unread(self.visit.forum(self.args)) if self.args else self.visit.next_unread())


class CmdScan(BoardCommand):
    """List the boards that have unread posts.

    Usage: +bbscan

    Example: +bbscan
    """

    key = "+bbscan"

    def run(self) -> None:
        table = self.boards_table(self.visit.forums.values(), only_unread=True)
        if not table.rows:
            self.read_next(None)
            return
        advice = Text("Type +bbnext to read them in turn, or +bbcatchup all to pass them over.")
        self.show(Page("Unread posts", [table, advice]))


class CmdCatchUp(BoardCommand):
    """Mark posts as read.

    Usage: +bbcatchup <board>|all

    Example: +bbcatchup all
    """

    key = "+bbcatchup"

    def run(self) -> None:
        if not self.args:
            raise Refused("Type +bbcatchup <board>, or +bbcatchup all.")
        everything = fold(self.args) == "all"
        forums = list(self.visit.forums.values()) if everything else [self.visit.forum(self.args)]
        service.catch_up(self.person, forums)
        self.reply(f"Every post{'' if everything else ' on ' + forums[0].name} is marked as read.")


class CmdList(BoardCommand):
    """List every board that is open to you, and leave or join one.

    Usage: +bblist
           +bbleave <board>
           +bbjoin <board>

    A board that you have left can still be read, but tells you of nothing new.

    Example: +bbleave General
    Example: +bblist
    Example: +bbjoin General
    """

    key = "+bblist"
    aliases = ("+bbleave", "+bbjoin")

    def run(self) -> None:
        if self.cmdstring == "+bblist":
            advice = Text("Type +bbleave <board> or +bbjoin <board>.")
            self.show(Page("All boards", [self.boards_table(self.visit.forums.values()), advice]))
            return
        forum, joined = self.visit.forum(self.args), self.cmdstring == "+bbjoin"
        service.follow(self.person, forum, joined=joined)
        self.reply(
            f"You follow {forum.name}."
            if joined
            else f"You have left {forum.name}. Type +bbjoin {forum.pk} to come back."
        )


class CmdSearch(BoardCommand):
    """Find the posts and replies that have all of some words.

    Usage: +bbsearch <words>[=<page>]

    Example: +bbsearch harbor fire
    """

    key = "+bbsearch"
    holds_input = True

    def run(self) -> Deferred[None]:
        return slow_reading(self.visit.search, self.lhs, page_number(self.rhs)).addCallback(self._found)

    def _found(self, leaf: Leaf) -> None:
        advice = (
            f"Type +bbread {leaf.rows[0].label} to read one." if leaf.rows else "No post has those words. Try fewer."
        )
        advice += leaf.onward(f"+bbsearch {self.lhs}={{}}")
        self.show(Page("Posts found", [self.posts_table(leaf.rows), Text(advice)]))
