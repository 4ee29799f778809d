"""The journal of fights, and its only writer."""
