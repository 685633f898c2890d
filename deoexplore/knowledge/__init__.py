"""General knowledge of words (WordNet, CatVar and word vectors): finding it, fetching it and reading it."""
