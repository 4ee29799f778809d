"""Turns one viewer's data into screen text, sentences and GMCP, and does all escaping."""
