"""Commands that rank a corpus and show the evidence."""

from typing import TYPE_CHECKING

import click

from deoexplore.cli.common import note, ranked, recipe_options, table_options
from deoexplore.cli.gold import gold_options
from deoexplore.ranking.recipe import Recipe

if TYPE_CHECKING:
    import pandas as pd

    from deoexplore.labels.gold import Gold


@click.command()
@gold_options
@click.option("--attested", is_flag=True, help="Leave out the words that informed ranks by general knowledge alone.")
@recipe_options
@table_options
def rank(name: str, gold: "Gold", attested: bool, recipe: Recipe) -> "pd.DataFrame":
    """Rank the DEO candidates of a corpus."""
    from deoexplore.study.evaluation import labelled

    table = labelled(ranked(name, recipe), gold)
    return table[table["attested"] > 0] if attested and "attested" in table else table


@click.command()
@click.argument("name")
@recipe_options
@table_options
def groups(name: str, recipe: Recipe) -> "pd.DataFrame":
    """Show the words that rate keeps out of its ranking, such as superlatives."""
    return ranked(name, recipe).groups


@click.command()
@click.argument("name")
@click.argument("word")
@recipe_options
@table_options
def frames(name: str, word: str, recipe: Recipe) -> "pd.DataFrame":
    """Show the particles that usually follow a word, as in "refrain from"."""
    run = ranked(name, recipe)
    note(run.explain(word))
    return run.frames(word)


@click.command()
@click.argument("name")
@recipe_options
@table_options
def curves(name: str, recipe: Recipe) -> "pd.DataFrame":
    """Show log-likelihood and log-certainty at each iteration."""
    return ranked(name, recipe).curves


@click.command()
@click.argument("name")
@click.argument("word")
@recipe_options
@table_options
def contexts(name: str, word: str, recipe: Recipe) -> "pd.DataFrame":
    """Show the NPI contexts that hold a word."""
    run = ranked(name, recipe)
    note(run.explain(word))
    return run.contexts(word)


COMMANDS = [rank, groups, frames, curves, contexts]
