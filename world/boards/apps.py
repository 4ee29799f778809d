from django.apps import AppConfig


class Config(AppConfig):
    name = "world.boards"
    label = "skirmush_boards"  # A game may have an app of its own called boards.
