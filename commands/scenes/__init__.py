"""Scene logs, recaps and the pose order."""
