from django.db import models


class Persona(models.Model):
    """How a character appears to other players, and whom they will hear."""

    character = models.OneToOneField("objects.ObjectDB", models.CASCADE, primary_key=True, related_name="+")
    doing = models.TextField(default="")
    finger = models.JSONField(default=list)
    """Pairs of a field and its text, in the order in which they were written."""
    nospoof = models.BooleanField(default=False)
    blocked = models.JSONField(default=list)
    last_paged = models.JSONField(default=list)
