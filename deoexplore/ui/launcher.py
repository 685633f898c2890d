"""Start the app. Its safe defaults are in .streamlit/config.toml, so they hold for `streamlit run app.py` too."""

import signal
import sys
from pathlib import Path

from streamlit.web import cli

from deoexplore.io.paths import APP
from deoexplore.ui.signin.access import server_options


def launch(folder: Path, address: str, port: int | None, open_browser: bool) -> None:
    options = server_options(address, folder) + ([f"--server.port={port}"] if port else [])
    if not open_browser:
        options.append("--server.headless=true")
    # The server stops, then raises the signal again. By default that skips the clean-up of the worker processes.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit())
    cli.main(["run", str(APP), *options], prog_name="streamlit")
