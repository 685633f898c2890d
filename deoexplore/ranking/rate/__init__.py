"""The rate method, which estimates how often each word licenses an NPI from the corpus alone."""
