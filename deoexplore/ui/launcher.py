"""Start the app. Its safe defaults are in .streamlit/config.toml, so they hold for `streamlit run app.py` too."""

from pathlib import Path

from streamlit.web import cli

from deoexplore.paths import APP
from deoexplore.ui.access import server_options


def launch(folder: Path, address: str, port: int | None, open_browser: bool) -> None:
    options = server_options(address, folder) + ([f"--server.port={port}"] if port else [])
    if not open_browser:
        options.append("--server.headless=true")
    cli.main(["run", str(APP), *options], prog_name="streamlit")
