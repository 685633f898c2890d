"""Commands that score rankings against gold."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deoexplore.cli.common import FILE, note, recipe_options, table_options, workspace
from deoexplore.cli.gold import frozen_option
from deoexplore.cli.labels import annotators_option
from deoexplore.ranking.recipe import METHODS, Recipe

if TYPE_CHECKING:
    import pandas as pd

    from deoexplore.labels.gold import Gold
    from deoexplore.ranking.run import Run


def gold_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command the corpus NAME and the options that choose a gold list, and pass it the `gold`."""

    @click.argument("name")
    @click.option("--gold", "file", type=FILE, help="Use this gold list, as `gold export --csv` writes it.")
    @frozen_option
    @annotators_option
    @wraps(command)
    def with_gold(name: str, file: Path | None, frozen: str | None, annotators: tuple[str, ...], **rest: Any) -> Any:
        language = workspace().corpora[name].language.code
        return command(name=name, gold=workspace().study.gold(language, annotators, frozen=frozen, file=file), **rest)

    return with_gold


def _runs(name: str, recipe: Recipe) -> "list[Run]":
    runs = workspace().study.runs(name, recipe)
    for notice in dict.fromkeys(notice for run in runs for notice in run.notices):
        note(notice)
    return runs


@click.command()
@click.option("--intervals", is_flag=True, help="Add 95% bootstrap intervals, and chance levels.")
@click.option("--against", type=click.Choice(list(METHODS)), help="Add the paired difference from this method.")
@gold_options
@recipe_options
@table_options
def evaluate(name: str, gold: "Gold", recipe: Recipe, intervals: bool, against: str | None) -> "pd.DataFrame":
    """Score each method, or the one named, by average precision."""
    from deoexplore.study.precision import caveat

    rival = workspace().run(name, replace(recipe, method=against)) if against else None
    table = workspace().study.evaluate(_runs(name, recipe), gold, intervals=intervals, against=rival)
    if warning := caveat(table):
        note(warning)
    return table


@click.command()
@gold_options
@recipe_options
@table_options
def precision_recall(name: str, gold: "Gold", recipe: Recipe) -> "pd.DataFrame":
    """Show precision and recall at each gold DEO that a method finds."""
    return workspace().study.precision_recall(_runs(name, recipe), gold)


@click.command()
@gold_options
@recipe_options
@table_options
def unjudged(name: str, gold: "Gold", recipe: Recipe) -> "pd.DataFrame":
    """List the unjudged candidates whose labels would move AP most."""
    return workspace().study.unjudged(workspace().run(name, recipe), gold)


COMMANDS = [evaluate, precision_recall, unjudged]
