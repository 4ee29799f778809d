"""Authors are kept as plain ids and names, so that a post outlives its writer."""

from django.db import models
from django.utils import timezone

from world.core.searching import TextIndex


class Forum(models.Model):
    """A board. Its numbers, and its posts', are never used twice."""

    name = models.CharField(max_length=40)
    readers = models.JSONField()
    writers = models.JSONField()
    """Each is one of `locks.LEVELS`, or a list of characters' ids."""
    posts = models.IntegerField(default=0)
    last_number = models.IntegerField(default=0)
    stamp = models.IntegerField(default=0)
    """Counts posts and replies as they are made."""


class Post(models.Model):
    forum = models.ForeignKey(Forum, models.CASCADE, db_index=False)
    number = models.IntegerField()
    reply = models.IntegerField(default=0)
    """0 for the post itself."""
    author = models.BigIntegerField()
    author_name = models.CharField(max_length=255)
    subject = models.TextField(default="")
    text = models.TextField()
    made = models.DateTimeField(default=timezone.now)
    edited = models.BooleanField(default=False)
    public = models.BooleanField(default=False)
    """Whether its board was on the open web when it was written."""
    pinned = models.BooleanField(default=False)
    last_reply = models.IntegerField(default=0)
    stamp = models.IntegerField(null=True)
    """Its board's, when it was made or last replied to. A reply has none."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["forum", "number", "reply"], name="one_post_a_number")]
        indexes = [
            models.Index(fields=["forum", "reply", "pinned", "number"], name="posts_as_listed"),
            models.Index(
                fields=["forum", "reply", "pinned", "number"], name="public_posts", condition=models.Q(public=True)
            ),
            models.Index(fields=["forum", "stamp", "author"], name="posts_by_stamp"),
        ]

    @property
    def label(self) -> str:
        return f"{self.forum_id}/{self.number}{f'.{self.reply}' if self.reply else ''}"

    @property
    def path(self) -> str:
        return f"/boards/{self.forum_id}/{self.number}/"


class Bookmark(models.Model):
    """How far one character has read one board."""

    character = models.ForeignKey("objects.ObjectDB", models.CASCADE, related_name="+")
    forum = models.ForeignKey(Forum, models.CASCADE)
    through = models.IntegerField(default=0)
    """Every stamp up to this one is read."""
    seen = models.JSONField(default=list)
    """Later ones that are."""
    left = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "forum"], name="one_bookmark_a_board")]


WORDS = TextIndex("skirmush_boards_post", ("subject", "text")).keep()
