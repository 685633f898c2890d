"""How alike words are in spelling, corpus use, WordNet and CatVar. Lexical types and suggestions learn from this."""
