"""Commands that record, exchange and back up judgements."""

import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deoexplore.cli.common import FILE, encoding_option, note, progress_bar, table_options, workspace

if TYPE_CHECKING:
    import pandas as pd

    from deoexplore.labels.exchange import Import

language_option = click.option("--language", default="en", show_default=True, help="The words' language code.")
annotators_option = click.option(
    "--annotator", "annotators", multiple=True, metavar="A", help="Use only this annotator's labels. Repeatable."
)


def export_options(command: Callable[..., "pd.DataFrame"]) -> Callable[..., None]:
    """Print a table that is meant to be read back: off a terminal it is CSV, unless --json is given."""
    printing = table_options(command)

    @wraps(printing)
    def exporting(as_csv: bool, as_json: bool, **arguments: Any) -> None:
        printing(as_csv=as_csv or not (as_json or sys.stdout.isatty()), as_json=as_json, **arguments)

    return exporting


def import_options(command: Callable[..., "Import"]) -> Callable[..., None]:
    """Record the judgements that a command reads, or print what that would change. It is passed the `progress`."""

    @encoding_option
    @click.option("--preview", is_flag=True, help="Print what would change, as CSV, and change nothing.")
    @wraps(command)
    def importing(preview: bool, **arguments: Any) -> None:
        from deoexplore.tables import to_csv

        with progress_bar() as progress:
            read = command(progress=progress, **arguments)
            table = read.preview(progress) if preview else read.apply(progress)
        if preview:
            click.echo(to_csv(table[table["change"] != "unchanged"]), nl=False)
        note(f"{'Would import' if preview else 'Imported'} {read.summary(table)}")

    return importing


@click.command()
@click.argument("word")
@click.argument("label")
@click.option("--annotator", required=True, metavar="A", help="Who judges.")
@click.option("--frame", default="", help='The use that is judged, such as "out" for "rule out".')
@click.option("--note", "remark", default="", help="Anything worth remembering.")
@language_option
def label(word: str, label: str, annotator: str, frame: str, remark: str, language: str) -> None:
    """Judge a word. LABEL is deo, non-deo or other."""
    if made := workspace().labels.add(word, label, annotator, language=language, frame=frame, note=remark):
        note(f"{made.annotator} judged {' + '.join(filter(None, (made.word, made.frame)))}: {made.label}.")


@click.group()
def labels() -> None:
    """Import, export and take back judgements."""


@labels.command("import")
@click.argument("file", type=FILE)
@click.option("--annotator", default="", metavar="A", help="Who judged the rows that name no annotator.")
@click.option("--language", default="en", show_default=True, help="The language of the rows that name none.")
@import_options
def import_(file: Path, annotator: str, language: str, **options: Any) -> "Import":
    """Add the judgements in a table with the columns word and label. One bad row, and none is added."""
    return workspace().study.read_labels(file, annotator, language, **options)


@labels.command()
@annotators_option
@click.option("--language", help="Only this language.")
@export_options
def export(annotators: tuple[str, ...], language: str | None) -> "pd.DataFrame":
    """Print each annotator's standing judgements."""
    store = workspace().labels
    store.check_annotators(annotators)
    return store.standing(language, annotators, adjudication=False)


@labels.command()
@table_options
def history() -> "pd.DataFrame":
    """Print every judgement, adjudication and undo, in order."""
    return workspace().labels.history()


@labels.command()
@click.argument("word", required=False)
@click.option("--annotator", required=True, metavar="A", help="Whose judgement.")
@language_option
def undo(word: str | None, annotator: str, language: str) -> None:
    """Take back an annotator's last judgement, or their last of WORD."""
    if not (undone := workspace().labels.undo(annotator, language=language, word=word)):
        raise click.ClickException(f"{annotator} has no such judgement. `deoexplore labels export` lists them all.")
    note(f"Took back {undone.word}: {undone.label}.")


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
def backup(file: Path | None) -> None:
    """Copy all labels and frozen gold to a new FILE, by default in the workspace's backups/, and print its path."""
    click.echo(workspace().database.backup(file))


@click.command()
@click.argument("file", type=FILE)
def restore(file: Path) -> None:
    """Go back to a backup. What it replaces is backed up first."""
    note(f"Restored {file}. What it replaced is kept in {workspace().database.restore(file)}.")


COMMANDS = [label, labels, backup, restore]
