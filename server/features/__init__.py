"""The shipped features, each declared as a game's own is."""

SHIPPED = ("basics", "staff", "people", "mail", "channels", "fights", "scenes", "sheets")
LATER = ("boards", "jobs", "calendar")
"""A game may have features of its own by these names."""
APPS = (
    *("world.people", "world.mail", "world.channels", "world.scenes", "world.sheets", "world.fights"),
    *("world.audit", "world.boards", "world.jobs", "world.calendar"),
)
