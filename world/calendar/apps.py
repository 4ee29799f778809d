from django.apps import AppConfig


class Config(AppConfig):
    name = "world.calendar"
    label = "skirmush_calendar"  # A game may have an app of its own called calendar.
