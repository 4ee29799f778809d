"""A feature of this game's own. It declares itself in feature.py, and docs/extending.md explains each part."""
