"""What differs between languages: a language's file, its tokens, its spelling and its lemmas."""
