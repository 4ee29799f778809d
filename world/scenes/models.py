"""Rooms and characters are kept as plain ids and names, so that a log outlives both."""

import time

from django.db import models
from django.utils import timezone

from world.core.searching import TextIndex

TITLE_LIMIT = 100


class Scene(models.Model):
    class Status(models.TextChoices):
        LOGGING = "logging"
        PAUSED = "paused"
        ENDED = "ended"

    class Pace(models.TextChoices):
        LIVE = "live"
        SLOW = "slow"

    title = models.CharField(max_length=TITLE_LIMIT)
    room_id = models.BigIntegerField()
    room_name = models.CharField(max_length=255)
    """Its place, as its log names it."""
    status = models.CharField(max_length=10, choices=Status.choices, default=Status.LOGGING, db_index=True)
    shared = models.BooleanField(default=False)
    started = models.DateTimeField(default=timezone.now)
    ended = models.DateTimeField(null=True)
    own_room = models.BooleanField(default=False)
    is_open = models.BooleanField(default=False)
    """Any player may read and join it, until it stops."""
    owner = models.BigIntegerField(default=0)
    pace = models.CharField(max_length=4, choices=Pace, default=Pace.LIVE)
    summary = models.TextField(default="")
    warning = models.TextField(default="")
    plot = models.TextField(default="")
    tags = models.JSONField(default=list)
    last_line = models.PositiveIntegerField(default=0)
    """Numbers are never used again, so a log has gaps where lines were taken back."""
    size = models.BigIntegerField(default=0)
    """Characters ever logged."""
    revision = models.PositiveIntegerField(default=0)
    """It rises whenever a logged line changes or goes."""
    touched = models.FloatField(default=time.time)
    reminded = models.FloatField(default=0)
    """When its members were last told that it had gone quiet."""

    readable_to: int | None = None
    """Set by `queries.scene_for`, for a reader who was put out: the last line that they may read."""

    class Meta:
        indexes = (models.Index(fields=["id"], name="shared_scenes", condition=models.Q(shared=True)),)
        constraints = (
            models.UniqueConstraint(fields=["room_id"], condition=~models.Q(status="ended"), name="one_scene_a_room"),
        )

    @property
    def path(self) -> str:
        return f"/scenes/{self.pk}/"

    @property
    def goes_on(self) -> bool:
        return bool(self.status != self.Status.ENDED)

    @property
    def takes_anyone(self) -> bool:
        return bool(self.is_open and self.goes_on)


class Participant(models.Model):
    """One of the cast: someone who joined, or who was in a built room when a line was logged."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="participants")
    character_id = models.BigIntegerField(db_index=True)
    name = models.CharField(max_length=255)
    member = models.BooleanField(default=True)
    """Until they leave, or are put out."""
    out_at = models.PositiveIntegerField(null=True)
    """The last line before they were put out."""
    read_to = models.PositiveIntegerField(default=0)
    read_also = models.JSONField(default=list)
    """The first and last numbers of runs of lines that reached them while earlier ones had not."""
    posed = models.FloatField(default=0)
    """For the pose order of a scene's own room."""

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=["scene", "character_id"], name="take_part_once"),)


class Guest(models.Model):
    """Someone who is known to a scene, and is no member of it."""

    class Role(models.TextChoices):
        INVITED = "invited"
        WATCHING = "watching"
        BARRED = "barred"

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="guests", db_index=False)
    character_id = models.BigIntegerField(db_index=True)
    name = models.CharField(max_length=255)
    role = models.CharField(max_length=8, choices=Role)

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=["scene", "character_id"], name="one_role_a_guest"),)


class Line(models.Model):
    """One pose or one line of combat, as plain text."""

    class Kind(models.TextChoices):
        POSE = "pose"
        EMIT = "emit"
        COMBAT = "combat"
        NOTE = "note"

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="lines", db_index=False)
    number = models.PositiveIntegerField(default=0)
    kind = models.CharField(max_length=10, choices=Kind.choices)
    author = models.CharField(max_length=255, blank=True)
    author_id = models.BigIntegerField(default=0)
    text = models.TextField()
    source = models.TextField(default="")
    """As it was typed, after one of the signs in `speaking`. The oldest logs have none."""
    edited = models.BooleanField(default=False)
    time = models.DateTimeField(default=timezone.now)
    fight = models.BigIntegerField(null=True, db_index=True)
    step = models.PositiveIntegerField(null=True)
    """Where a line of combat came from, so that it goes if that is taken back."""

    class Meta:
        ordering = ("id",)
        indexes = (
            models.Index(fields=["scene", "id"], name="lines_in_order"),
            models.Index(fields=["scene", "number"], name="lines_by_number"),
        )


class Wording(models.Model):
    """What a line said before it was changed or cut. Only a report shows it."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="wordings")
    number = models.PositiveIntegerField()
    author = models.CharField(max_length=255)
    author_id = models.BigIntegerField()
    text = models.TextField()
    time = models.DateTimeField()
    """When the line was first written."""

    class Meta:
        ordering = ("id",)


LINE_WORDS = TextIndex("scenes_line", ("text",)).keep()
SCENE_WORDS = TextIndex("scenes_scene", ("title", "summary", "room_name", "plot")).keep()
