"""The command of mail."""
