from django.db import models
from django.utils import timezone


class Entry(models.Model):
    at = models.DateTimeField(default=timezone.now)
    text = models.TextField()
