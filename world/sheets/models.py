"""Rules' data is JSON in text columns, which keep the order of keys on every database. Times are Unix seconds."""

from django.db import models

CHARACTER = "objects.ObjectDB"
UNTOUCHED: dict[str, object] = {
    "status": "draft",
    "note": "",
    "orders": "{}",
    "carried": "{}",
    "outfit": "{}",
    "bought": "{}",
}
"""The defaults of a Sheet, for a row that is inserted by hand."""


class TableSet(models.Model):
    """One edition of a ruleset's tables. A fight keeps the edition that it started with."""

    ruleset = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    version = models.PositiveSmallIntegerField()
    tables = models.TextField()
    in_force = models.BooleanField(default=False)


class Sheet(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft"
        SUBMITTED = "submitted"
        APPROVED = "approved"
        REJECTED = "rejected"

    character = models.ForeignKey(CHARACTER, models.CASCADE, related_name="+")
    ruleset = models.CharField(max_length=40)
    version = models.PositiveSmallIntegerField()
    sheet = models.TextField()
    vitals = models.TextField()
    since = models.FloatField()
    """When the vitals were true. Healing since then is worked out on reading."""
    orders = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    note = models.TextField(default="")
    carried = models.TextField(default="{}")
    """Lasting effects, powers and grants, as of `since`."""
    outfit = models.JSONField(default=dict)
    """`issued`, the restricted gear that came with the sheet, and `guises`. Neither is the ledger's business."""

    bought = models.JSONField(default=dict)
    """By figure, how much of it came from experience and so is outside the budget."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "ruleset"], name="one_sheet_a_ruleset")]


class LedgerEntry(models.Model):
    """One lasting change to a character's vitals or experience, with enough to take it back."""

    character = models.ForeignKey(CHARACTER, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=255)
    ruleset = models.CharField(max_length=40)
    version = models.PositiveSmallIntegerField()
    at = models.FloatField()
    by = models.CharField(max_length=255)
    reason = models.TextField()
    health = models.IntegerField()
    points = models.IntegerField()
    before = models.TextField()
    before_since = models.FloatField()
    after = models.TextField()
    fight = models.IntegerField(null=True, db_index=True)
    step = models.IntegerField(null=True)
    reversed_by = models.CharField(max_length=255, default="")
    carried_before = models.TextField(default="{}")
    carried_after = models.TextField(default="{}")
    experience = models.IntegerField(db_default=0)
    """An entry that has any changes no vitals."""
    figure = models.CharField(max_length=255, db_default="")
    raised = models.IntegerField(db_default=0)
    earned_for = models.CharField(max_length=40, db_default="")
    """What an automatic award was for, such as "scene 12"."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["earned_for", "character"], condition=~models.Q(earned_for=""), name="earn_once"
            )
        ]


class SavedNpc(models.Model):
    owner = models.ForeignKey(CHARACTER, models.CASCADE, related_name="+")
    name = models.CharField(max_length=40)
    ruleset = models.CharField(max_length=40)
    version = models.PositiveSmallIntegerField()
    sheet = models.TextField()
    traits = models.TextField(default="{}")


class SavedPower(models.Model):
    """The game's, or with an owner, one referee's."""

    owner = models.ForeignKey(CHARACTER, models.CASCADE, null=True, related_name="+")
    ruleset = models.CharField(max_length=40)
    key = models.CharField(max_length=255)
    power = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ruleset", "key"], name="one_power_a_key")]
