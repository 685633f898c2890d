"""Queries: reading their two syntaxes into patterns, and matching a pattern against an index."""
