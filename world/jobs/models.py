"""People are kept as plain ids and names, so that a job outlives them."""

from django.db import models
from django.utils import timezone

from world.core.searching import TextIndex


class Category(models.Model):
    """One that staff have added."""

    name = models.CharField(max_length=40)


class Job(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        HELD = "on hold"
        APPROVED = "approved"
        DENIED = "denied"
        COMPLETED = "completed"
        WITHDRAWN = "withdrawn"

    class Turn(models.TextChoices):
        STAFF = "staff"
        PLAYER = "player"
        NOBODY = "nobody"

    title = models.TextField()
    category = models.CharField(max_length=40)
    author = models.BigIntegerField(db_index=True)
    author_name = models.CharField(max_length=255)
    assignee = models.BigIntegerField(default=0)
    assignee_name = models.CharField(max_length=255, default="")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    closed = models.BooleanField(default=False)
    turn = models.CharField(max_length=10, choices=Turn, default=Turn.STAFF)
    changed = models.DateTimeField(default=timezone.now)
    """In any way that its author can see."""
    unread = models.BooleanField(default=False)
    """By its author."""
    kind = models.CharField(max_length=20, default="")
    about = models.CharField(max_length=40, default="")
    """For one that the game opened: the kind "sheet" is about a ruleset."""

    class Meta:
        indexes = [
            models.Index(fields=["id"], name="open_jobs", condition=models.Q(closed=False)),
            models.Index(fields=["turn", "id"], name="jobs_by_turn"),
            models.Index(fields=["assignee", "id"], name="open_jobs_by_assignee", condition=models.Q(closed=False)),
            models.Index(fields=["category", "id"], name="open_jobs_by_category", condition=models.Q(closed=False)),
            models.Index(fields=["author"], name="unread_jobs", condition=models.Q(unread=True)),
        ]

    @property
    def path(self) -> str:
        return f"/requests/{self.pk}/"

    @property
    def waits_on(self) -> str:
        if self.turn == self.Turn.NOBODY:
            return ""
        return str(self.author_name if self.turn == self.Turn.PLAYER else self.assignee_name or "staff")


class Subject(models.Model):
    """Someone whom a report is about, and who never sees it, whatever their rank."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="subjects")
    character = models.BigIntegerField(db_index=True)


class Comment(models.Model):
    job = models.ForeignKey(Job, models.CASCADE, related_name="comments")
    author_name = models.CharField(max_length=255)
    deed = models.CharField(max_length=300, default="")
    """What went with the words, such as "approved it"."""
    text = models.TextField(default="")
    staff_only = models.BooleanField(default=False)
    made = models.DateTimeField(default=timezone.now)


WORDS = TextIndex("skirmush_jobs_comment", ("text",)).keep()
