"""One view of syntax, whichever parser or treebank it comes from."""
