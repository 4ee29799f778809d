"""Scenes: who is in them, their logs and rooms, and the short memory that every room keeps."""
