"""The systems of rules, one to a folder."""
