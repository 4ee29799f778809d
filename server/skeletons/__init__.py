"""What `skirmush new` copies into a home."""
