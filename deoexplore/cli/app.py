"""The command that starts the app."""

import os

import click

from deoexplore.cli.common import workspace
from deoexplore.workspace import VARIABLE


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Default: 8501, or the next that is free.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--address", default="127.0.0.1", show_default=True, help="Any other than loopback needs sign-in.")
def app(address: str, port: int | None, no_browser: bool) -> None:
    """Start the app."""
    from deoexplore.ui.launcher import launch

    os.environ[VARIABLE] = str(workspace().folder)
    launch(workspace().folder, address, port, open_browser=not no_browser)


COMMANDS = [app]
