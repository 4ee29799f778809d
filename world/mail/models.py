from django.db import models
from django.utils import timezone

ACCOUNT = "accounts.AccountDB"


class Letter(models.Model):
    """Each recipient has a copy of their own."""

    sender = models.ForeignKey(ACCOUNT, models.SET_NULL, null=True, related_name="+")
    recipient = models.ForeignKey(ACCOUNT, models.CASCADE, related_name="+")
    subject = models.TextField()
    body = models.TextField()
    """As typed, with its % codes."""
    sent = models.DateTimeField(default=timezone.now)
    read = models.BooleanField(default=False)

    @property
    def sender_name(self) -> str:
        return str(self.sender.key) if self.sender_id else "Someone now gone"
