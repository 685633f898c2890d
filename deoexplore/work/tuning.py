"""Settings of the whole process, for the app and the command line. A user's own Python session is left as it is."""

import os
import sys


def favour_threads() -> None:
    """Let threads that compute side by side, or beside a page that is being drawn, wait less for each other."""
    # After each step in NumPy, Arrow or SQLite a thread waits this many seconds for its turn. Python's own is 0.005.
    sys.setswitchinterval(0.0005)
    # Our matrices are small, and between them the idle threads of NumPy's linear algebra would keep a core spinning.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
