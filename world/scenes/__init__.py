"""Scene logs, and the short memory that each room keeps for +recap and the pose order."""
