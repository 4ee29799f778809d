"""Rules' data is JSON in text columns, which keep the order of keys on every database. Times are Unix seconds."""

from collections.abc import Collection
from typing import Any

from django.db import models

from world.fights.packing import unpack

OBJECT = "objects.ObjectDB"
FORMAT = 2
"""Of the engine's own part of a step. A ruleset's part has the ruleset's version."""


class Fight(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active"
        PAUSED = "paused"
        ENDED = "ended"

    room = models.ForeignKey(OBJECT, models.SET_NULL, null=True, related_name="+")
    room_name = models.CharField(max_length=255)
    scene_id = models.BigIntegerField(default=0, db_default=0)
    """The scene in whose own room it began, or 0. It has that scene's readers, and is played nowhere else."""
    ruleset = models.CharField(max_length=40)
    tables = models.ForeignKey("sheets.TableSet", models.PROTECT, related_name="+")
    options = models.JSONField()
    mock = models.BooleanField(default=False)
    private = models.BooleanField(default=False)
    status = models.CharField(max_length=6, choices=Status, default=Status.ACTIVE, db_index=True)
    starter = models.ForeignKey(OBJECT, models.SET_NULL, null=True, related_name="+")
    starter_name = models.CharField(max_length=255)
    referee = models.ForeignKey(OBJECT, models.SET_NULL, null=True, related_name="+")
    referee_name = models.CharField(max_length=255, default="")
    insiders = models.JSONField(default=list)
    """The ids of players who have used a referee's powers here, and so cannot join."""
    started = models.FloatField()
    ended = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room"], condition=models.Q(status="active"), name="one_live_fight_a_room")
        ]


class FightSheet(models.Model):
    """A sheet as a fight first met it. States refer to it by number."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="sheets", db_index=False)
    number = models.PositiveIntegerField()
    version = models.PositiveSmallIntegerField()
    sheet = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fight", "number"], name="fight_sheet_number")]


class Step(models.Model):
    """The state is the truth, the events are the history, and the intent and dice are for audit and amending."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    at = models.FloatField()
    actor = models.IntegerField()
    """A character's id, or 0 for the game itself."""
    actor_name = models.CharField(max_length=255)
    role = models.CharField(max_length=6)
    intent = models.TextField()
    dice = models.TextField()
    events = models.TextField()
    state = models.TextField()
    packed = models.BinaryField(null=True)
    """From format 2 on it holds the four texts. Their own columns are empty, and are filled as a row is read."""
    format = models.PositiveSmallIntegerField()
    version = models.PositiveSmallIntegerField()
    voided = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fight", "number"], name="step_number")]

    @classmethod
    def from_db(cls, db: str, field_names: Collection[str], values: Any, **more: Any) -> "Step":
        step: Step = super().from_db(db, field_names, values, **more)
        if vars(step).get("format", FORMAT) <= FORMAT and step.packed:
            texts = unpack(step.packed, with_state="state" in field_names)
            step.__dict__.update((name, text) for name, text in texts.items() if not vars(step).get(name))
        return step


class Seat(models.Model):
    """While it is open, the fight is the only truth about the character's wounds."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="seats")
    character = models.ForeignKey(OBJECT, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=255)
    open = models.BooleanField(default=True)
    taken = models.FloatField()
    """Healing stops here."""
    mock = models.BooleanField(default=False)
    """As its fight is. It settles no wounds, so it can be open beside another."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["character"], condition=models.Q(open=True, mock=False), name="one_real_seat"
            )
        ]
        indexes = [
            models.Index(fields=["character"], condition=models.Q(open=True), name="open_seats"),
            models.Index(fields=["fight", "character"], name="seats_of_a_fight"),
        ]


class Proposal(models.Model):
    """A request for agreement. A room has one at a time, and it lapses when the fight moves on from its step."""

    room = models.OneToOneField(OBJECT, models.CASCADE, primary_key=True, related_name="+")
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="+")
    step = models.PositiveIntegerField()
    text = models.TextField()
    deed = models.TextField()
    asker = models.IntegerField()
    asker_name = models.CharField(max_length=255)
    agreed = models.JSONField(default=list)
    for_referee = models.BooleanField()
    pin = models.IntegerField()
    """Buttons end their answer with it, so that none answers a later request."""


class SavedEncounter(models.Model):
    owner = models.ForeignKey(OBJECT, models.CASCADE, related_name="+")
    name = models.CharField(max_length=40)
    ruleset = models.CharField(max_length=40)
    summary = models.TextField()
    contents = models.TextField()
