from django.db import models


class Alias(models.Model):
    """A player's short name for a channel. It outlasts the channel, so that a line typed to it gets an answer."""

    character = models.ForeignKey("objects.ObjectDB", models.CASCADE, related_name="+")
    name = models.CharField(max_length=20)
    channel = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "name"], name="one_alias_a_name")]


class Title(models.Model):
    """What stands before a character's name on one channel."""

    character = models.ForeignKey("objects.ObjectDB", models.CASCADE, related_name="+")
    channel = models.IntegerField()
    text = models.CharField(max_length=40)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "channel"], name="one_title_a_channel")]
