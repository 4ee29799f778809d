"""The game's processes: settings, protocols and the launcher."""
