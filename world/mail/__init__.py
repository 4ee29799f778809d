"""Letters that wait for their readers."""
