"""Writing on the boards, and running them."""

from typing import Any

from commands.boards.reading import BoardCommand
from world.boards import locks, service
from world.boards.models import Post
from world.core.errors import Refused
from world.core.matching import fold
from world.core.page import Page, Text
from world.people import finding
from world.present import markup
from world.present.speech import as_plain, as_typed

_OTHER_WORDS = {"all": "players", "everyone": "players", "none": "players", "web": locks.PUBLIC}


class _Writing(BoardCommand):
    def posted(self, post: Post) -> None:
        web = ", and anyone can read it on the website" * post.public
        self.reply(f"That is {'reply' if post.reply else 'post'} {post.label} on {post.forum.name}{web}.")


class CmdPost(_Writing):
    """Post on a board, in one line or a paragraph at a time.

    Usage: +bbpost <board>/<subject>=<text>
           +bbpost <board>/<subject>
           +bb <text>
           +bbproof
           +bbpost
           +bbtoss

    Without =, it starts a draft. +bb adds a paragraph, +bbproof shows the draft, +bbpost alone posts it and +bbtoss
    throws it away. A post holds 16,000 characters, and you can make 20 in 10 minutes.

    Example: +bbpost General/Duel=Seconds are wanted for Friday.
    Example: +bbpost General/A Long Tale
    Example: +bb It began with the fog.
    Example: +bbproof
    Example: +bbtoss
    """

    key = "+bbpost"
    aliases = ("+bb", "+bbwrite", "+bbproof", "+bbtoss")

    def run(self) -> None:
        desk = service.DESK
        if self.cmdstring in ("+bb", "+bbwrite"):
            length = desk.add(self.caller, self.args)
            self.reply(f"Added: {length:,} characters so far. Type +bb <text> for more, or +bbpost to post it.")
        elif self.cmdstring == "+bbproof":
            draft = desk.open(self.caller)
            self.show(Page(draft.subject, [Text(as_plain(draft.text)), Text(desk.advice)]))
        elif self.cmdstring == "+bbtoss":
            desk.drop(self.caller)
            self.reply("The draft is thrown away.")
        elif self.args:
            self._begin()
        else:
            self.posted(service.post_draft(self.caller))

    def _begin(self) -> None:
        board, slash, subject = self.lhs.partition("/")
        if not slash:
            raise Refused("A post needs a board and a subject. Type +bbpost <board>/<subject>=<text>.")
        forum = self.visit.forum(board)
        if self.rhs is not None:
            self.posted(service.post(self.person, forum, subject, as_plain(self.rhs)))
        else:
            kept = "It keeps what you had written. " * service.start_draft(self.caller, forum, subject)
            self.reply(f"You are writing a post for {forum.name}. {kept}{service.DESK.advice}")


class CmdReply(_Writing):
    """Reply to a post.

    Usage: +bbreply <board>/<post>=<text>

    Example: +bbreply 2/1=I will stand second.
    """

    key = "+bbreply"
    aliases = ("+bbcomment",)

    def run(self) -> None:
        post = self.visit.post(self.lhs)
        self.posted(service.reply(self.person, post, as_plain(self.rhs)))


class CmdEdit(_Writing):
    """Correct a post or a reply of your own.

    Usage: +bbedit <board>/<post>[.<reply>]=<old words>/<new words>
           +bbedit/all <board>/<post>[.<reply>][=<text>]

    /all replaces the whole text. Without =, it shows that command with the text as it is, ready to copy and edit.

    Example: +bbedit 2/1=Friday/Saturday
    """

    key = "+bbedit"
    switches_allowed = ("all",)

    def run(self) -> None:
        post = self.visit.post(self.lhs)
        if self.rhs is None:
            self.msg(markup.escape(f"+bbedit/all {post.label}={as_typed(post.text)}"))
            return
        if self.switch:
            service.edit(self.person, post, as_plain(self.rhs))
        else:
            old, slash, new = self.rhs.partition("/")
            if not slash:
                raise Refused(
                    f"Type +bbedit {post.label}=<old words>/<new words>, or +bbedit/all for a whole new text."
                )
            service.correct(self.person, post, as_plain(old), as_plain(new))
        self.reply(f"That is changed. Type +bbread {post.label} to see it.")


class CmdRemove(_Writing):
    """Remove a post or a reply of your own. Staff remove anyone's.

    Usage: +bbremove <board>/<post>[.<reply>]

    If others have replied to your post, its subject and their replies stay.

    Example: +bbremove 2/1.1
    """

    key = "+bbremove"

    def run(self) -> None:
        post = self.visit.post(self.args)
        whole = service.remove(self.person, post)
        self.reply(f"{post.label} is removed." if whole else f"The text of {post.label} is removed. The replies stay.")


class _Keeping(BoardCommand):
    help_category = "staff tools"
    staff_only = True


class CmdNewGroup(_Keeping):
    """Make, rename or delete a board.

    Usage: +bbnewgroup <name>
           +bbrename <board>=<name>
           +bbcleargroup <board>

    Players can read and write a new one. Only an empty board can be deleted. A game can have 50.

    Example: +bbnewgroup Rumours
    Example: +bbrename Rumours=Rumors
    Example: +bbcleargroup Rumors
    """

    key = "+bbnewgroup"
    aliases = ("+bbrename", "+bbcleargroup")

    def run(self) -> None:
        self.require_staff()
        if self.cmdstring == "+bbnewgroup":
            forum = service.create(self.person, self.args)
            self.reply(f"{forum.name} is board {forum.pk}, for all players. Type +help +bblock to change that.")
        elif self.cmdstring == "+bbrename":
            service.rename(self.person, forum := self.visit.forum(self.lhs), self.rhs or "")
            self.reply(f"Board {forum.pk} is now {forum.name}.")
        else:
            service.delete(self.person, forum := self.visit.forum(self.args))
            self.reply(f"{forum.name} is deleted.")


class CmdLock(_Keeping):
    """Say who can read a board, and who can write on it.

    Usage: +bblock <board>[=public|players|approved|staff|<names>]
           +bbwritelock <board>[=players|approved|staff|<names>]

    What is posted while a board is public is on the open web. Approved players have an approved sheet. Staff always
    can, and nobody writes on a board that they cannot read. Name up to 200, with commas between.

    Example: +bblock General=Ann, Bob
    Example: +bblock General=players
    Example: +bbwritelock General=approved
    """

    key = "+bblock"
    aliases = ("+bbwritelock",)
    switches_allowed = ("read", "write")

    def run(self) -> None:
        self.require_staff()
        forum = self.visit.forum(self.lhs)
        if self.rhs is not None:
            word = _OTHER_WORDS.get(fold(self.rhs), fold(self.rhs))
            wanted = word if word in locks.LEVELS else [each.id for each in self._named(self.rhs)]
            service.lock(self.person, forum, wanted, writing=self.cmdstring == "+bbwritelock" or self.switch == "write")
        self.reply(
            f"{forum.name} is read by {locks.in_words(forum.readers)}, and written by {locks.in_words(forum.writers)}."
        )

    def _named(self, typed: str) -> list[Any]:
        try:
            return finding.players(self.caller, typed, most=locks.MOST_NAMED)
        except Refused as refusal:
            raise Refused(f"{refusal} A lock is public, players, approved, staff or a list of names.") from None


class CmdPin(_Keeping):
    """Keep a post at the top of its board.

    Usage: +bbpin <board>/<post>
           +bbunpin <board>/<post>

    Example: +bbpin 2/1
    Example: +bbunpin 2/1
    """

    key = "+bbpin"
    aliases = ("+bbunpin",)

    def run(self) -> None:
        self.require_staff()
        pinned = self.cmdstring == "+bbpin"
        service.pin(self.person, post := self.visit.post(self.args), pinned=pinned)
        self.reply(f"{post.label} is {'pinned' if pinned else 'no longer pinned'}.")
