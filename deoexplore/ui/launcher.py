"""Start the app. Its safe defaults are in .streamlit/config.toml, so they hold for `streamlit run app.py` too."""

import ctypes
import platform
import signal
import sys
from pathlib import Path

from streamlit.web import cli

from deoexplore.io.paths import APP
from deoexplore.ui.signin.access import server_options

_M_ARENA_MAX = -8


def launch(folder: Path, address: str, port: int | None, open_browser: bool) -> None:
    options = server_options(address, folder) + ([f"--server.port={port}"] if port else [])
    if not open_browser:
        options.append("--server.headless=true")
    # The server stops, then raises the signal again. By default that skips the clean-up of the worker processes.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit())
    if platform.libc_ver()[0] == "glibc":
        # Each click runs in a new thread. With a heap for each thread, freed memory is not reused, and piles up.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    cli.main(["run", str(APP), *options], prog_name="streamlit")
