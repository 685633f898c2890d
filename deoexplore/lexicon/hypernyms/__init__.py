"""Hypernyms from dependency paths, after Snow, Jurafsky and Ng (2005). X is always the hyponym and Y the hypernym."""
