from django.db import models

CHARACTER = "objects.ObjectDB"


class Persona(models.Model):
    """How a character appears to other players, and whom they will hear."""

    character = models.OneToOneField(CHARACTER, models.CASCADE, primary_key=True, related_name="+")
    doing = models.TextField(default="")
    finger = models.JSONField(default=list)
    """Pairs of a field and its text, in the order in which they were written."""
    nospoof = models.BooleanField(default=False)
    blocked = models.JSONField(default=list)
    last_paged = models.JSONField(default=list)
    public = models.JSONField(default=list)
    """What the owner has put on the open web: parts of the profile by name, and fields as "field:name"."""
    alias = models.CharField(max_length=40, default="")
    alias_key = models.CharField(max_length=200, default="", db_index=True)
    zone = models.CharField(max_length=64, default="UTC")
    afk = models.TextField(default="")
    friends = models.JSONField(default=list)
    alts = models.JSONField(default=list)
    """The same player's other characters."""


class Background(models.Model):
    character = models.OneToOneField(CHARACTER, models.CASCADE, primary_key=True, related_name="+")
    text = models.TextField()
    earlier = models.TextField(default="")


class Portrait(models.Model):
    """In the database, so that it is in every backup and on no path of the disk."""

    character = models.OneToOneField(CHARACTER, models.CASCADE, primary_key=True, related_name="+")
    image = models.BinaryField()


class Relationship(models.Model):
    """One side's account of it."""

    owner = models.ForeignKey(CHARACTER, models.CASCADE, related_name="+")
    other = models.ForeignKey(CHARACTER, models.CASCADE, related_name="+")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "other"], name="one_relationship_a_pair")]


class Draft(models.Model):
    """A letter or a post that is being written a paragraph at a time."""

    character = models.ForeignKey(CHARACTER, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10)
    to = models.JSONField()
    """The ids of its readers, or of its board."""
    subject = models.TextField()
    text = models.TextField(default="")
    """As typed, with its % codes."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "kind"], name="one_draft_a_kind")]
