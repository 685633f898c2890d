"""Corpora: reading files, tokenising, the index and concordances."""
