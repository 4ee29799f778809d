"""The shipped features, each declared as a game's own is."""

SHIPPED = ("basics", "staff", "people", "mail", "channels", "fights", "scenes", "sheets")
APPS = ("world.people", "world.mail", "world.channels", "world.scenes", "world.sheets", "world.fights")
