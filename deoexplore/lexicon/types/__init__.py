"""Lexical types of new words, learned from a seed lexicon (Baldwin 2005)."""
