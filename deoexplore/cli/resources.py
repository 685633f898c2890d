"""`resource`, for WordNet, CatVar and the word encoders."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from deoexplore.cli.common import note, progress_bar, table_options, workspace

if TYPE_CHECKING:
    import pandas as pd

_NAMES = ["wordnet", "catvar", "encoder", "multilingual"]
_name_argument = click.argument("name", type=click.Choice(_NAMES, case_sensitive=False))


@click.group()
def resource() -> None:
    """Manage WordNet, CatVar and the word encoders."""


@resource.command("list")
@table_options
def list_resources() -> "pd.DataFrame":
    """Show where each resource is, if it is there."""
    return workspace().resources.table()


@resource.command()
@_name_argument
def fetch(name: str) -> None:
    """Download a resource from its publisher into the workspace."""
    with progress_bar() as progress:
        workspace().resources.fetch(name, progress)
    _report(name)


@resource.command()
@_name_argument
@click.argument("path", type=click.Path(exists=True, path_type=Path))
def add(name: str, path: Path) -> None:
    """Copy a resource into the workspace from its folder, archive or file."""
    workspace().resources.add(name, path)
    _report(name)


@resource.command()
@_name_argument
def remove(name: str) -> None:
    """Delete the workspace's copy of a resource."""
    workspace().resources.remove(name)


def _report(name: str) -> None:
    from deoexplore.knowledge.published import RESOURCES

    note(f"{RESOURCES[name].edition} is ready. Its terms: {RESOURCES[name].licence}.")


COMMANDS = [resource]
