from django.db import models


class Alias(models.Model):
    """A player's short name for a channel. It outlasts the channel, so that a line typed to it gets an answer."""

    character = models.ForeignKey("objects.ObjectDB", models.CASCADE, related_name="+")
    name = models.CharField(max_length=20)
    channel = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "name"], name="one_alias_a_name")]
