"""The database backend for a game on PostgreSQL. Django looks for it in `base`."""
