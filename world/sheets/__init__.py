"""Sheets, lasting wounds and their ledger."""
