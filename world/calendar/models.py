from django.db import models
from django.utils import timezone


class Occasion(models.Model):
    """An event. Its host is a plain id and a name, so that it outlives them."""

    title = models.TextField()
    text = models.TextField(default="")
    starts = models.DateTimeField(db_index=True)
    host = models.BigIntegerField()
    host_name = models.CharField(max_length=255)
    private = models.BooleanField(default=False)
    """For players only."""
    cancelled = models.BooleanField(default=False)
    reminders_sent = models.PositiveSmallIntegerField(default=0)
    changed = models.DateTimeField(default=timezone.now)
    edition = models.IntegerField(default=0)

    @property
    def path(self) -> str:
        return f"/events/{self.pk}/"


class Signup(models.Model):
    occasion = models.ForeignKey(Occasion, models.CASCADE, related_name="signups")
    character = models.ForeignKey("objects.ObjectDB", models.CASCADE, related_name="+")
    unread = models.BooleanField(default=False)
    """Whether it was moved or cancelled while they were away."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["occasion", "character"], name="sign_up_once")]
