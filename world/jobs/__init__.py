"""Players' requests, which are staff's jobs."""
