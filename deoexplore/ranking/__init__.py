"""From a corpus and a recipe to ranked candidates. Nothing here can see a label."""
