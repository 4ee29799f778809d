"""The pages of scene logs."""
