"""Commands that save runs and compare them."""

from typing import TYPE_CHECKING

import click

from deoexplore.cli.common import note, progress_bar, ranked, recipe_options, table_options, workspace
from deoexplore.io.wording import counted
from deoexplore.ranking.recipe import Recipe

if TYPE_CHECKING:
    import pandas as pd


@click.group()
def run() -> None:
    """Name and save runs."""


@run.command()
@click.argument("name")
@click.argument("corpus")
@click.option("--overwrite", is_flag=True, help="Replace a saved run of this name.")
@recipe_options
def save(name: str, corpus: str, overwrite: bool, recipe: Recipe) -> None:
    """Save a ranking under a name, with what it was made from."""
    made = ranked(corpus, recipe)
    note(f"Saved {workspace().saved.add(name, made, overwrite=overwrite)}: {counted(len(made.ranking), 'candidate')}.")


@run.command("list")
@table_options
def list_() -> "pd.DataFrame":
    """List the saved runs."""
    return workspace().saved.table()


@run.command()
@click.argument("name")
@table_options
def show(name: str) -> "pd.DataFrame":
    """Show a saved run's ranking, as it was saved."""
    with progress_bar() as progress:
        stored = workspace().saved.stored(name, progress)
    note(*stored.notices)
    return workspace().study.labelled(stored)


@run.command()
@click.argument("name")
def remove(name: str) -> None:
    """Forget a saved run."""
    workspace().saved.remove(name)


@click.command()
@click.argument("first")
@click.argument("second")
@click.option("--depth", type=click.IntRange(1), metavar="N", help="Only words in the top N of either run.")
@table_options
def compare(first: str, second: str, depth: int | None) -> "pd.DataFrame":
    """Show which words rose and fell from one saved run to another, led by the moves that are more than chance."""
    comparison = workspace().compare(first, second)
    note(*comparison.notices, comparison.summary)
    return comparison.table(depth)


COMMANDS = [run, compare]
