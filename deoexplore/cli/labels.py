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
frame_option = click.option("--frame", default="", help='The use that is judged, such as "out" for "rule out".')
adjudication_option = click.option("--adjudication", is_flag=True, help="An adjudication, not a judgement.")


def remark_options(command: Callable[..., None]) -> Callable[..., None]:
    """The note and the details of an entry. One that is left out stays as it was."""
    options = [
        click.option("--note", help="Anything worth remembering."),
        click.option("--word-class", metavar="CLASS", help="Such as verb, noun or adjective."),
        click.option("--argument", metavar="ARG", help="Which is downward: subject, object or complement, or several."),
        click.option("--strictness", metavar="KIND", help="strict, or strawson if it is only Strawson downward."),
        click.option("--example", metavar="TEXT", help="A sentence that shows the use."),
    ]
    for option in reversed(options):
        option(command)
    return command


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
@frame_option
@click.option("--whole-word", is_flag=True, help="Also withdraw your framed labels that say otherwise.")
@remark_options
@language_option
def label(word: str, label: str, annotator: str, **options: Any) -> None:
    """Judge a word. LABEL is deo, non-deo or other."""
    store = workspace().labels
    if made := store.add(word, label, annotator, **options):
        note(f"{made.annotator} judged {made.use}: {made.label}.")
        verdict = store.verdict(made.word, made.annotator, made.language)
        if not made.frame and verdict != made.label:
            note(f"Their verdict stays {verdict}, for a frame of it. To change that too, add --whole-word.")


@click.group()
def labels() -> None:
    """Show, correct, import and export judgements."""


@labels.command()
@click.argument("word")
@language_option
@table_options
def show(word: str, language: str) -> "pd.DataFrame":
    """Print all that stands on a word: judgements, adjudications and the papers' labels."""
    from deoexplore.labels.judgements import PUBLISHED

    store = workspace().labels
    word = store.language(language).fold(word)
    note(f"Gold: {store.gold(language).label(word) or 'nobody has judged this word'}.")
    everyone = [*PUBLISHED, *store.annotators(language)]
    return store.standing(language, everyone, words=[word], adjudication=None)


@labels.command()
@click.argument("word")
@click.option("--annotator", required=True, metavar="A", help="Whose judgement.")
@frame_option
@adjudication_option
@click.option("--label", help="Its new label.")
@click.option("--new-frame", help="Its new frame.")
@remark_options
@language_option
def correct(word: str, annotator: str, **options: Any) -> None:
    """Change one judgement or adjudication. What you do not give stays as it was."""
    if made := workspace().labels.correct(word, annotator, **options):
        note(f"{made.annotator} now has {made.use}: {made.label}.")


@labels.command()
@click.argument("word")
@click.option("--annotator", required=True, metavar="A", help="Whose judgement.")
@frame_option
@adjudication_option
@language_option
def withdraw(word: str, annotator: str, **options: Any) -> None:
    """Take away one judgement or adjudication, however old. No earlier one takes its place."""
    gone = workspace().labels.withdraw(word, annotator, **options)
    if not gone:
        raise click.ClickException(f"{annotator} has no such judgement. `deoexplore labels show WORD` lists them.")
    note(f"Withdrew {gone.use}: {gone.label}.")


@labels.command("import")
@click.argument("file", type=FILE)
@click.option("--annotator", default="", metavar="A", help="Who judged the rows that name no annotator.")
@click.option("--language", default="en", show_default=True, help="The language of the rows that name none.")
@import_options
def import_(file: Path, annotator: str, language: str, **options: Any) -> "Import":
    """Add the judgements in an export, or in a table with the columns word and label. One bad row adds none."""
    return workspace().study.read_labels(file, annotator, language, **options)


@labels.command()
@annotators_option
@click.option("--language", help="Only this language.")
@export_options
def export(annotators: tuple[str, ...], language: str | None) -> "pd.DataFrame":
    """Print each annotator's standing judgements, and the adjudications. The last column tells them apart."""
    return workspace().labels.export(language, annotators)


@labels.command()
@table_options
def history() -> "pd.DataFrame":
    """Print every judgement, adjudication, withdrawal and undo, in order."""
    return workspace().labels.history()


@labels.command()
@click.argument("word", required=False)
@click.option("--annotator", required=True, metavar="A", help="Whose judgement.")
@adjudication_option
@language_option
def undo(word: str | None, annotator: str, **options: Any) -> None:
    """Take back an annotator's last judgement, correction or withdrawal, or their last of WORD."""
    undone = workspace().labels.undo(annotator, word=word, **options)
    if not undone:
        raise click.ClickException(f"{annotator} has no such judgement. `deoexplore labels export` lists them all.")
    note(f"Took back {undone.use}: {undone.label}.")


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
def backup(file: Path | None) -> None:
    """Copy all labels and frozen gold to a new FILE, by default in the workspace's backups/, and print its path."""
    click.echo(workspace().database.backup(file))


@click.command()
@click.argument("file", type=FILE)
def restore(file: Path) -> None:
    """Go back to a backup. What it replaces is backed up first."""
    from deoexplore.labels.restoring import loss_notice

    database = workspace().database
    loss = loss_notice(file, database)
    note(f"Restored {file}. What it replaced is kept in {database.restore(file)}.", loss)


COMMANDS = [label, labels, backup, restore]
