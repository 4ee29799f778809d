from django.apps import AppConfig


class Config(AppConfig):
    name = "world.audit"
    label = "skirmush_audit"  # A game may have an app of its own called audit.
