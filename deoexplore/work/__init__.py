"""Long work: jobs that can be watched and cancelled, worker processes, and the cache of their results."""
