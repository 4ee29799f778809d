"""The boards' pages."""
