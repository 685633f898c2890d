"""`lexicon predict`, `evaluate` and `curve`, and `suggest`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from deoexplore.cli.common import FILE, note, progress_bar, ranked, recipe_options, table_options, workspace
from deoexplore.cli.labels import annotators_option
from deoexplore.ranking.recipe import Recipe

if TYPE_CHECKING:
    import pandas as pd

_SOURCES = "majority, ngrams, catvar, words, tagger, chunker, dependency, wordnet or combined"
_seeds_argument = click.argument("seeds", metavar="LEXICON", type=FILE)
_corpus_option = click.option("--corpus", metavar="NAME", help="Learn from how the words are used in this corpus, too.")


@click.group()
def lexicon() -> None:
    """Learn lexical types from a seed lexicon: a table of lemma, word class and type."""


@lexicon.command()
@_seeds_argument
@click.argument("words", type=FILE)
@_corpus_option
@click.option("--features", default="combined", show_default=True, metavar="F", help=f"One of {_SOURCES}.")
@table_options
def predict(seeds: Path, words: Path, corpus: str | None, features: str) -> "pd.DataFrame":
    """Predict the types of WORDS, a table of lemma and word class."""
    with progress_bar() as progress:
        return workspace().lexicon.predict(seeds, words, corpus, features=features, progress=progress)


@lexicon.command()
@_seeds_argument
@_corpus_option
@click.option("--features", multiple=True, metavar="F", help=f"Only these: {_SOURCES}. Repeatable.")
@click.option("--by-class", is_flag=True, help="Add rows for each word class.")
@table_options
def evaluate(seeds: Path, corpus: str | None, features: tuple[str, ...], by_class: bool) -> "pd.DataFrame":
    """Measure each source of features by ten-fold cross-validation."""
    learner = workspace().lexicon
    with progress_bar() as progress:
        table = learner.evaluate(seeds, corpus, features=features, by_class=by_class, progress=progress)
    if not features:
        note(*learner.advice(corpus))
    return table if corpus else table.drop(columns="token_accuracy")


@lexicon.command()
@_seeds_argument
@click.option("--corpus", required=True, metavar="NAME", help="The corpus to read more and more of.")
@table_options
def curve(seeds: Path, corpus: str) -> "pd.DataFrame":
    """Measure F against corpus size."""
    with progress_bar() as progress:
        return workspace().lexicon.curve(seeds, corpus, progress=progress)


@click.command()
@click.argument("name")
@annotators_option
@recipe_options
@table_options
def suggest(name: str, annotators: tuple[str, ...], recipe: Recipe) -> "pd.DataFrame":
    """List the unjudged words that are likeliest to be DEOs, as learned from the labels so far."""
    run = ranked(name, recipe)
    if not workspace().labels.gold(run.corpus.language.code, annotators).labels:
        by = f" by {' or '.join(annotators)}" if annotators else ""
        note(f"There are no labels{by} yet, so this is the ranking.")
    with progress_bar() as progress:
        return workspace().suggestions.table(run, annotators, progress=progress)


COMMANDS = [lexicon, suggest]
