"""Learning NPIs and DEOs in turn, from a few seeds."""
