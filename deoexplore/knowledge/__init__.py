"""WordNet and CatVar, which are optional: their readers, and where a workspace keeps them."""
