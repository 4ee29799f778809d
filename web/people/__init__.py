"""The cast list, and each character's page."""
