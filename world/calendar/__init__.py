"""Events that players arrange."""
