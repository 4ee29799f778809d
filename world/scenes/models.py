"""Rooms and characters are kept as plain ids and names, so that a log outlives both."""

from django.db import models
from django.utils import timezone

TITLE_LIMIT = 100


class Scene(models.Model):
    class Status(models.TextChoices):
        LOGGING = "logging"
        PAUSED = "paused"
        ENDED = "ended"

    title = models.CharField(max_length=TITLE_LIMIT)
    room_id = models.BigIntegerField()
    room_name = models.CharField(max_length=255)
    status = models.CharField(max_length=10, choices=Status.choices, default=Status.LOGGING)
    shared = models.BooleanField(default=False)
    started = models.DateTimeField(default=timezone.now)
    ended = models.DateTimeField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["room_id"], condition=~models.Q(status="ended"), name="one_scene_a_room"),
        )


class Participant(models.Model):
    """Someone who was in the room when a line was logged."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="participants")
    character_id = models.BigIntegerField(db_index=True)
    name = models.CharField(max_length=255)

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=["scene", "character_id"], name="take_part_once"),)


class Line(models.Model):
    """One pose or one line of combat, as plain text."""

    class Kind(models.TextChoices):
        POSE = "pose"
        EMIT = "emit"
        COMBAT = "combat"
        NOTE = "note"

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="lines")
    kind = models.CharField(max_length=10, choices=Kind.choices)
    author = models.CharField(max_length=255, blank=True)
    text = models.TextField()
    time = models.DateTimeField(default=timezone.now)
    fight = models.BigIntegerField(null=True, db_index=True)
    step = models.PositiveIntegerField(null=True)
    """Where a line of combat came from, so that it goes if that is taken back."""

    class Meta:
        ordering = ("id",)
