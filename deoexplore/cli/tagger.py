"""Commands that train and use a supertagger, and that tell a word's uses apart."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from deoexplore.cli.common import (
    FILE,
    encoding_option,
    note,
    progress_bar,
    ranked,
    recipe_options,
    table_options,
    workspace,
)
from deoexplore.io.wording import counted
from deoexplore.ranking.recipe import Recipe

if TYPE_CHECKING:
    import pandas as pd

    from deoexplore.corpus.documents import Sentence
    from deoexplore.lexicon.tagger.model import Tagger

model_argument = click.argument("model", type=click.Path(dir_okay=False, path_type=Path))
file_argument = click.argument("file", type=FILE, required=False)
corpus_option = click.option("--corpus", metavar="NAME", help="Read a corpus of the workspace, instead of FILE.")
confidence_option = click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    default=0.4,
    show_default=True,
    metavar="P",
    help="Propose only the lexical entries that have at least this confidence.",
)


def scoring_options(command: Callable[..., "pd.DataFrame"]) -> Callable[..., None]:
    """What `evaluate` and `entries` both take."""
    return model_argument(file_argument(corpus_option(confidence_option(encoding_option(table_options(command))))))


@click.group()
def tagger() -> None:
    """Train and use a supertagger. MODEL is a path, or the name of a model that the workspace keeps."""


@tagger.command()
@model_argument
@file_argument
@corpus_option
@click.option("--language", help="The language's code. Default: the corpus's, or en.")
@click.option("--features", type=click.Choice(["extended", "published"], False), default="extended", show_default=True)
@click.option("--keep", is_flag=True, help="Also keep the model in the workspace, for the app and for `uses`.")
@encoding_option
def train(
    model: Path,
    file: Path | None,
    corpus: str | None,
    language: str | None,
    features: str,
    keep: bool,
    encoding: str | None,
) -> None:
    """Learn from FILE, and write MODEL. FILE has a token, a TAB and a tag on each line, or is CoNLL-U."""
    from deoexplore.lexicon.tagger import storage
    from deoexplore.lexicon.tagger.model import Tagger

    storage.check_target(model)
    if keep:
        workspace().taggers.check_name(model.stem)
    sentences, corpora = _tagged(file, corpus, encoding), workspace().corpora
    rules = corpora[corpus].language if corpus and not language else workspace().languages[language or "en"]
    with progress_bar() as progress:
        trained = Tagger.train(sentences, rules, features, progress)
    storage.save(trained, model)
    if keep:
        workspace().taggers.add(model.stem, trained)
    size = f"{counted(trained.tokens, 'token')} in {counted(len(sentences), 'sentence')}"
    note(f"Wrote {model}: {counted(len(trained.tags), 'tag')}, from {size}.")
    if keep and (in_use := workspace().taggers.in_use(rules.code)) != model.stem:
        note(f"Uses are still told apart by {in_use!r}. To change that, run: deoexplore tagger use {model.stem!r}")


@tagger.command()
@click.argument("name")
def use(name: str) -> None:
    """Choose which of the workspace's models tells uses apart in its language."""
    workspace().taggers.use(name)
    note(f"Uses are now told apart by {name!r}.")


@tagger.command()
@model_argument
@click.argument("file", type=FILE)
@click.option("--probability", is_flag=True, help="Add another TAB and the tag's probability.")
@encoding_option
def tag(model: Path, file: Path, probability: bool, encoding: str | None) -> None:
    """Print each token of FILE with a TAB and its tag. FILE has a token a line, a column of tokens, or running text."""
    from deoexplore.lexicon.tagger.untagged import read_tokens, sentences_of

    trained = _model(model)
    tokens = read_tokens(file, trained, encoding)
    with progress_bar() as progress:
        table = trained.tag(sentences_of(tokens), progress, probability=probability)
    if probability and len(table):
        table["tag"] += table["probability"].map("\t{:.4f}".format)
    added = iter(table["tag"])
    sys.stdout.writelines(f"{token}\t{next(added)}\n" if token else "\n" for token in tokens)


@tagger.command()
@scoring_options
def evaluate(
    model: Path, file: Path | None, corpus: str | None, min_confidence: float, encoding: str | None
) -> "pd.DataFrame":
    """Score the model and the unigram baseline on tagged sentences that it was not trained on."""
    from deoexplore.lexicon.tagger import evaluation

    trained, sentences = _model(model), _tagged(file, corpus, encoding)
    with progress_bar() as progress:
        return evaluation.evaluate(trained, sentences, progress, min_confidence=min_confidence)


@tagger.command()
@scoring_options
def entries(
    model: Path, file: Path | None, corpus: str | None, min_confidence: float, encoding: str | None
) -> "pd.DataFrame":
    """List the new lexical entries that the model finds in FILE, or in a sample of a corpus."""
    from deoexplore.lexicon.tagger import evaluation, reading, untagged

    _check_one(file, corpus)
    trained = _model(model)
    if file:
        sentences = untagged.read_text(file, trained, encoding)
    else:
        sentences = reading.sample(workspace().corpora[str(corpus)], evaluation.SAMPLE)
    with progress_bar() as progress:
        return evaluation.new_entries(trained, sentences, progress, min_confidence=min_confidence)


@click.command()
@click.argument("name")
@click.argument("word")
@click.option(
    "--by",
    type=click.Choice(["supertag", "tag", "frame"], False),
    help="Default: the first of these that the workspace and the corpus allow.",
)
@click.option(
    "--model",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The supertagger. Default: the one in use for the corpus's language; see `tagger use`.",
)
@recipe_options
@table_options
def uses(name: str, word: str, by: str | None, model: Path | None, recipe: Recipe) -> "pd.DataFrame":
    """Split a word's occurrences in a corpus by use, with each use's frequency and licensing rate."""
    run = ranked(name, recipe)
    chosen: Tagger | str | None = None
    if model:
        chosen = str(model) if _is_kept(model) else _model(model)
    found = workspace().uses(run, word, by, chosen)
    note(found.description)
    return found.labelled(workspace().labels.gold(found.run.corpus.language.code))


def _model(path: Path) -> "Tagger":
    from deoexplore.lexicon.tagger import storage

    return workspace().taggers[str(path)] if _is_kept(path) else storage.load(path)


def _is_kept(path: Path) -> bool:
    """Whether MODEL is the name of a model in the workspace, and no file."""
    return not path.exists() and str(path) in workspace().taggers.names()


def _check_one(file: Path | None, corpus: str | None) -> None:
    if (file is None) == (corpus is None):
        raise click.UsageError("Give either FILE or --corpus NAME.")


def _tagged(file: Path | None, corpus: str | None, encoding: str | None) -> "list[Sentence]":
    from deoexplore.lexicon.tagger.model import MAX_TOKENS
    from deoexplore.lexicon.tagger.reading import read_tagged, sample

    _check_one(file, corpus)
    return read_tagged(file, encoding) if file else sample(workspace().corpora[str(corpus)], MAX_TOKENS, tagged=True)


COMMANDS = [tagger, uses]
