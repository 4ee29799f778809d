"""Talking: to the room, to a few, and on channels."""
