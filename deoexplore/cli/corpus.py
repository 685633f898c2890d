"""`corpus add`, `list`, `info`, `parse` and `remove`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deoexplore.cli.common import encoding_option, explained, note, progress_bar, table_options, workspace
from deoexplore.corpus.readers.formats import FORMATS

if TYPE_CHECKING:
    import pandas as pd

    from deoexplore.corpus.preview import Preview


@click.group()
def corpus() -> None:
    """Add, list and remove corpora."""


@corpus.command()
@click.argument("name")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--language", metavar="CODE", help="The language of the text. Default: en, unless it clearly is not.")
@click.option("--format", metavar="F", help=f"One of {', '.join(FORMATS)}. Default: told from each file.")
@encoding_option
@click.option("--column", metavar="C", multiple=True, help="The column, JSON key or tier with the text. Repeatable.")
@click.option("--dedupe", is_flag=True, help="Drop documents whose text repeats an earlier one's.")
@click.option("--scheduler", metavar="ADDRESS", help="Index on this Dask cluster, which must see the workspace.")
@click.option("--preview", is_flag=True, help="Show how the first file would be read, and stop.")
def add(
    name: str,
    paths: tuple[Path, ...],
    language: str | None,
    dedupe: bool,
    scheduler: str | None,
    preview: bool,
    **how: Any,
) -> None:
    """Index files, folders and archives as the corpus NAME."""
    from deoexplore.corpus.report import duplicates, size
    from deoexplore.corpus.sources import Source

    corpora, source = workspace().corpora, Source(paths, **how)
    corpora.check_name(name)
    if preview or not source.has_pipe:
        rules = workspace().languages[language or source.likely_language()]
        _show(source.preview(rules, 5 if preview else 2))
    if not preview:
        with progress_bar() as progress:
            added = corpora.add(name, source, language=language, dedupe=dedupe, scheduler=scheduler, progress=progress)
        note(*source.report.lines(explained), *duplicates(added, "--dedupe"), f"Added {name}: {size(added.info)}.")


@corpus.command("list")
@table_options
def list_corpora() -> "pd.DataFrame":
    """List the corpora that have been indexed."""
    return workspace().corpora.table()


@corpus.command()
@click.argument("name")
@table_options
def info(name: str) -> "pd.DataFrame":
    """Count a corpus's documents, sentences, tokens and words."""
    import pandas as pd

    found = workspace().corpora[name]
    counts = {key: getattr(found.info, key) for key in ("documents", "sentences", "tokens", "words", "duplicates")}
    kept = {"annotation": " ".join(found.columns), "metadata": " ".join(found.metadata)}
    return pd.DataFrame([counts | {"language": found.info.language} | kept])


@corpus.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete a corpus's index. Your files and labels stay."""
    workspace().corpora.remove(name)
    note(f"Removed {name}.")


@corpus.command()
@click.argument("name")
@click.option("--model", metavar="M", help="A spaCy model's name or folder. Default: the language's small model.")
@click.option("--overwrite", is_flag=True, help="Also replace the tags and dependencies that the corpus already has.")
def parse(name: str, model: str | None, overwrite: bool) -> None:
    """Add tags and dependencies to a corpus with spaCy."""
    before = workspace().corpora[name]
    with progress_bar() as progress:
        after = workspace().parse(name, model=model, overwrite=overwrite, progress=progress)
    if after is before:
        note(f"{name} already has tags and dependencies. To replace them, add --overwrite.")
    else:
        note(f"Parsed {name}: {after.info.sentences:,} sentences.")


def _show(preview: "Preview") -> None:
    from deoexplore.corpus.report import describe

    if preview.problem:
        raise preview.problem
    if preview.reading:
        note(f"{preview.reading.name}: {describe(preview.reading)}. It begins:")
    note(*(f"  {' '.join(words)}" for words in preview.sentences))


COMMANDS = [corpus]
