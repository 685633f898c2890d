"""Entailment tests for a candidate, made from its own sentences: does *they banned weapons* entail *… rifles*?"""
