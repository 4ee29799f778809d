from django.db import models


class Rumor(models.Model):
    teller = models.CharField(max_length=255)
    text = models.TextField()
    told = models.DateTimeField(auto_now_add=True)
