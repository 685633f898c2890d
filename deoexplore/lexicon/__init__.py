"""Learning a lexicon: lexical types, suggestions, hypernyms, supertags and polarity."""
