"""Scope and polarity in English: which words an operator reverses, and which way each word then entails."""
