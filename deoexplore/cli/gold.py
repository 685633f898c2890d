"""Commands that export, freeze and compare gold lists."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deoexplore.cli.common import FILE, note, progress_bar, ranked, recipe_options, table_options, workspace
from deoexplore.cli.labels import annotators_option, export_options, language_option
from deoexplore.ranking.recipe import Recipe

if TYPE_CHECKING:
    import pandas as pd

frozen_option = click.option("--frozen", metavar="VERSION", help="Use this frozen version of the gold list.")


def gold_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command the corpus NAME and the options that choose a gold list, and pass it the `gold`."""

    @click.argument("name")
    @click.option("--gold", "file", type=FILE, help="Use this gold list, as `gold export` writes it.")
    @frozen_option
    @annotators_option
    @wraps(command)
    def with_gold(name: str, file: Path | None, frozen: str | None, annotators: tuple[str, ...], **rest: Any) -> Any:
        language = workspace().corpora[name].language.code
        return command(name=name, gold=workspace().study.gold(language, annotators, frozen=frozen, file=file), **rest)

    return with_gold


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


@gold.command("rule-changes")
@table_options
def rule_changes() -> "pd.DataFrame":
    """Show the gold labels that changed when this workspace was upgraded from version 0.1."""
    from deoexplore.labels import rule_changes

    changed = rule_changes.rule_changes(workspace().labels)
    if changed.empty:
        note("No upgrade has changed a gold label in this workspace.")
    return changed


@gold.command()
@click.argument("corpus", required=False)
@click.option("--language", default="en", show_default=True, help="The language, if no corpus is named.")
@annotators_option
@frozen_option
@click.option("--csv", "form", flag_value="csv", help="Print CSV. This is the default.")
@click.option("--json", "form", flag_value="json", help="Print a JSON list of objects.")
@click.option("--latex", "form", flag_value="latex", help="Print a LaTeX table.")
@recipe_options
def lexicon(
    corpus: str | None, language: str, annotators: tuple[str, ...], frozen: str | None, form: str | None, recipe: Recipe
) -> None:
    """Print an entry for each gold DEO, with its provenance, and its counts and an example from CORPUS."""
    study = workspace().study
    run = ranked(corpus, recipe) if corpus else None
    chosen = study.gold(run.corpus.language.code if run else language, annotators, frozen=frozen)
    with progress_bar() as progress:
        entries = study.lexicon(run, chosen, progress=progress)
    click.echo(getattr(entries, form or "csv")().rstrip("\n"))


COMMANDS = [gold]
