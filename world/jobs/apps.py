from django.apps import AppConfig


class Config(AppConfig):
    name = "world.jobs"
    label = "skirmush_jobs"  # A game may have an app of its own called jobs.
