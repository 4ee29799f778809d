"""The game's processes: settings, protocols and the launcher."""

# An installed copy first meets this as skirmush.server, before `world` is on the path.
if __name__ == "server":
    import world.core.moved  # noqa: F401
