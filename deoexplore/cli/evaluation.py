"""Commands that score rankings against gold."""

import re
import shlex
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from deoexplore.cli.common import note, progress_bar, ranked, recipe_options, table_options, workspace
from deoexplore.cli.gold import gold_options
from deoexplore.ranking.recipe import METHODS, Recipe

if TYPE_CHECKING:
    import pandas as pd

    from deoexplore.labels.gold import Gold
    from deoexplore.ranking.run import Run


def _rival(recipe: Recipe, against: str) -> Recipe:
    """The same recipe with another method, or the recipe that some options spell out."""
    if against in METHODS:
        return replace(recipe, method=against, iterations=None)
    reader = click.command(add_help_option=False)(recipe_options(lambda recipe: recipe))
    try:
        return reader.main(shlex.split(against), standalone_mode=False)
    except (click.UsageError, ValueError) as error:
        way_out = f"Give one of {', '.join(METHODS)}, or options such as '--method certainty --iterations 13'."
        raise click.BadParameter(f"{error}. {way_out}", param_hint="--against") from error


def _runs(name: str, recipe: Recipe) -> "list[Run]":
    from deoexplore.study.evaluation import notices

    with progress_bar() as progress:
        runs = workspace().study.runs(name, recipe, progress=progress)
    note(*notices(runs))
    return runs


@click.command()
@click.option("--intervals", is_flag=True, help="Add 95% bootstrap intervals, and chance levels.")
@click.option(
    "--against", metavar="METHOD", help="Add the paired difference from a method, or from a whole recipe in quotes."
)
@gold_options
@recipe_options
@table_options
def evaluate(name: str, gold: "Gold", recipe: Recipe, intervals: bool, against: str | None) -> "pd.DataFrame":
    """Score each method, or the one named, by average precision."""
    from deoexplore.study.evaluation import caveats

    rival = ranked(name, _rival(recipe, against)) if against else None
    runs = _runs(name, recipe)
    table = workspace().study.evaluate(runs, gold, intervals=intervals, against=rival)
    note(caveats(runs, table))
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
    return workspace().study.unjudged(ranked(name, recipe), gold)


@click.command()
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .html file, or a .zip that also has each table and figure as a file. Default: a new NAME-report.html.",
)
@click.option("--overwrite", is_flag=True, help="Replace the output even if it is not an earlier report.")
@click.option("--pool", metavar="NAME", help="Describe only this pool, and give the agreement on its words.")
@gold_options
@recipe_options
def report(name: str, gold: "Gold", recipe: Recipe, output: Path | None, overwrite: bool, pool: str | None) -> None:
    """Write a self-contained report: methods, tables, figures, and the command behind each number."""
    from deoexplore.study.report import check_target

    output = output or _new_report_name(name)
    check_target(output, overwrite=overwrite)
    runs = _runs(name, recipe)
    with progress_bar() as progress:
        made = workspace().study.report(runs, gold, pool=pool, progress=progress)
    click.echo(made.save(output, overwrite=overwrite))


def _new_report_name(corpus: str) -> Path:
    """The first of NAME-report.html, NAME-report-2.html and so on that does not exist."""
    stem = re.sub(r"[^\w -]+", "-", corpus).strip(" -")[:60] or "corpus"  # A corpus's name may hold slashes.
    path, numbers = Path(f"{stem}-report.html"), count(2)
    while path.exists():
        path = Path(f"{stem}-report-{next(numbers)}.html")
    return path


COMMANDS = [evaluate, precision_recall, unjudged, report]
