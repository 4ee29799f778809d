"""The record of what staff did with their powers."""
