"""A small grammar of English, which gives a sentence a tree without a trained parser."""
