"""Commands that export, freeze and compare gold lists."""

from typing import TYPE_CHECKING

import click

from deoexplore.cli.common import note, table_options, workspace
from deoexplore.cli.labels import annotators_option, export_options, language_option

if TYPE_CHECKING:
    import pandas as pd

frozen_option = click.option("--frozen", metavar="VERSION", help="Use this frozen version of the gold list.")


@click.group()
def gold() -> None:
    """The gold list: the one label that stands for each word."""


@gold.command()
@language_option
@annotators_option
@frozen_option
@export_options
def export(language: str, annotators: tuple[str, ...], frozen: str | None) -> "pd.DataFrame":
    """Print the gold list. Disputed words are left out."""
    chosen = workspace().study.gold(language, annotators, frozen=frozen)
    if chosen.disputed:
        note(f"Disputed words left out: {len(chosen.disputed):,}. `deoexplore gold provenance` shows who said what.")
    return chosen.table()


@gold.command()
@language_option
@annotators_option
@frozen_option
def words(language: str, annotators: tuple[str, ...], frozen: str | None) -> None:
    """Print the gold DEOs, one a line."""
    click.echo(workspace().study.gold(language, annotators, frozen=frozen).word_list(), nl=False)


@gold.command()
@language_option
@annotators_option
@frozen_option
def provenance(language: str, annotators: tuple[str, ...], frozen: str | None) -> None:
    """Print the gold list as JSON, with its hash and every judgement behind it."""
    study = workspace().study
    click.echo(study.frozen.provenance(study.gold(language, annotators, frozen=frozen)))


@gold.command()
@click.argument("version")
@language_option
@annotators_option
@click.option("--note", "remark", default="", help="What this version is for.")
def freeze(version: str, language: str, annotators: tuple[str, ...], remark: str) -> None:
    """Keep the gold list as it is now under a name, and print its content hash."""
    workspace().labels.check_annotators(annotators)
    click.echo(workspace().study.frozen.freeze(version, language, annotators, remark).hash)


@gold.command("list")
@table_options
def list_() -> "pd.DataFrame":
    """List the frozen versions."""
    return workspace().study.frozen.table()


@gold.command()
@click.argument("before")
@click.argument("after", required=False)
@table_options
def diff(before: str, after: str | None) -> "pd.DataFrame":
    """Show what changed from one frozen version to another, or to the gold list now."""
    return workspace().study.frozen.diff(before, after)


COMMANDS = [gold]
