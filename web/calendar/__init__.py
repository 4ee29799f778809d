"""The pages of events, and their calendar."""
