"""`hypernyms learn`, `evaluate`, `pairs`, `patterns` and `lines`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from deoexplore.cli.common import FILE, note, progress_bar, table_options, workspace

if TYPE_CHECKING:
    import pandas as pd


@click.group()
def hypernyms() -> None:
    """Learn from a parsed corpus which nouns are kinds of which."""


@hypernyms.command()
@click.argument("name")
@click.option("--pairs", type=FILE, help="Learn from these pairs (hyponym, hypernym, optional label), not WordNet.")
@click.option("--method", default="coordinates", show_default=True, metavar="M", help="Or logistic, or bayes.")
@click.option("--where", multiple=True, metavar="KEY=VALUE", help="Use only the documents with this metadata.")
@table_options
def learn(name: str, pairs: Path | None, method: str, where: tuple[str, ...]) -> "pd.DataFrame":
    """Learn patterns and predict pairs, keep both, and show each method's ten-fold scores."""
    with progress_bar() as progress:
        learned = workspace().hypernyms.learn(name, pairs, method=method, where=where, progress=progress)
    note(learned.summary())
    return learned.evaluation


@hypernyms.command()
@click.argument("name")
@table_options
def evaluate(name: str) -> "pd.DataFrame":
    """Show again the ten-fold scores of each method and of Hearst's patterns."""
    return workspace().hypernyms[name].evaluation


@hypernyms.command()
@click.argument("name")
@click.option("--word", default="", help="Only the pairs with this noun on either side.")
@click.option("--new", is_flag=True, help="Leave out the pairs that WordNet or your list already has.")
@click.option("--sentences", is_flag=True, help="Add each pair's most telling sentence.")
@table_options
def pairs(name: str, word: str, new: bool, sentences: bool) -> "pd.DataFrame":
    """List the predicted pairs, best first."""
    learned = workspace().hypernyms[name]
    found = learned.find_pairs(word, new=new)
    return learned.with_sentences(found) if sentences else found


@hypernyms.command()
@click.argument("name")
@table_options
def patterns(name: str) -> "pd.DataFrame":
    """List the learned patterns. X is the hyponym and Y the hypernym."""
    return workspace().hypernyms[name].patterns


@hypernyms.command()
@click.argument("name")
@click.argument("hyponym")
@click.argument("hypernym")
@table_options
def lines(name: str, hyponym: str, hypernym: str) -> "pd.DataFrame":
    """Show where the corpus links two nouns, and by which pattern."""
    return workspace().hypernyms[name].lines(hyponym, hypernym).table()


COMMANDS = [hypernyms]
