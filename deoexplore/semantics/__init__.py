"""What an operator does in a sentence: syntax, scope, polarity and entailment tests."""
