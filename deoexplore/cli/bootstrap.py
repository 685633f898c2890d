"""Commands that find and learn NPIs, and that add languages."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from deoexplore.cli.common import note, ranked, recipe_options, table_options, workspace
from deoexplore.cli.gold import gold_options
from deoexplore.io.atomic import check_new
from deoexplore.ranking.recipe import Recipe

if TYPE_CHECKING:
    import pandas as pd

    from deoexplore.labels.gold import Gold
    from deoexplore.ranking.bootstrap.rounds import Bootstrap


def _learn(name: str, recipe: Recipe) -> "Bootstrap":
    learned = workspace().bootstrap(name, recipe)
    note(*learned.notices)
    return learned


@click.command("npis")
@click.argument("name")
@click.option("--lines", "phrase", metavar="PHRASE", help="Show the occurrences of one candidate instead.")
@recipe_options
@table_options
def new_npis(name: str, phrase: str | None, recipe: Recipe) -> "pd.DataFrame":
    """Find NPIs: the words and phrases that keep to licensed environments."""
    found = workspace().npi_candidates(ranked(name, recipe))
    note(*found.notices)
    return found.table if phrase is None else found.lines(phrase).table()


@click.group()
def bootstrap() -> None:
    """Learn NPIs and DEOs in turn, for 11 rounds or as --bootstrap says."""


@bootstrap.command()
@gold_options
@click.option(
    "--keep",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the seeds and the learned NPIs to a new file, for --npis.",
)
@recipe_options
@table_options
def rounds(name: str, gold: "Gold", keep: Path | None, recipe: Recipe) -> "pd.DataFrame":
    """Show the NPIs and DEOs that each round added, and its AP."""
    if keep:
        check_new(keep)
    learned = _learn(name, recipe)
    if keep:
        learned.save(keep)
    return learned.table(workspace().study.evaluate(learned.runs, gold))


@bootstrap.command()
@click.argument("name")
@recipe_options
@table_options
def npis(name: str, recipe: Recipe) -> "pd.DataFrame":
    """Show each learned NPI, with the figures that chose it."""
    return _learn(name, recipe).learned


@bootstrap.command()
@click.argument("name")
@click.argument("npi")
@recipe_options
@table_options
def contexts(name: str, npi: str, recipe: Recipe) -> "pd.DataFrame":
    """Show the DEO contexts from which an NPI was learned."""
    return _learn(name, recipe).lines(npi).table()


@click.group()
def language() -> None:
    """List languages, or add one."""


@language.command("list")
@table_options
def list_() -> "pd.DataFrame":
    """List the languages, and where their files are."""
    return workspace().languages.table()


@language.command()
@click.argument("code")
@click.option(
    "--npi",
    "npis",
    multiple=True,
    metavar="WORD",
    help="A seed NPI. Repeatable. With the multilingual extra, some fifty languages need none.",
)
@click.option("--name", default="", help="What the language is called.")
@click.option("--negation", "negations", multiple=True, metavar="WORD", help="A well-known DEO. Repeatable.")
@click.option(
    "--side",
    type=click.Choice(["left", "right", "both"]),
    default="left",
    show_default=True,
    help="Which side of an NPI its licenser stands on.",
)
def add(code: str, npis: tuple[str, ...], name: str, negations: tuple[str, ...], side: str) -> None:
    """Add a language, by its ISO 639 code. One seed NPI is enough."""
    languages = workspace().languages
    added = languages.add(code, npis, name=name, well_known=negations, side=side)
    note(f"Added {added.name}. Its file is {languages.file(added.code)}")


COMMANDS = [new_npis, bootstrap, language]
