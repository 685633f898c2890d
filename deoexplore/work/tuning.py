"""Settings of the whole process, for the app and the command line. A user's own Python session is left as it is."""

import ctypes
import os
import platform
import sys

_M_ARENA_MAX = -8
"""The setting of glibc's `mallopt` for how many pools of memory there may be."""


def favour_threads() -> None:
    """Let threads that compute side by side, or beside a page that is being drawn, wait less and waste less."""
    # After each step in NumPy, Arrow or SQLite a thread waits this many seconds for its turn. Python's own is 0.005.
    sys.setswitchinterval(0.0005)
    # Our matrices are small, and between them the idle threads of NumPy's linear algebra would keep a core spinning.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    # With a pool for each thread, freed memory lies unused. That is a quarter of a vast corpus's peak, and in the app,
    # where each click has a new thread, it piles up.
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
