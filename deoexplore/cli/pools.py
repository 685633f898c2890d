"""Commands for a study with several annotators: pools, sheets, agreement and adjudication."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deoexplore.cli.common import FILE, note, progress_bar, recipe_options, table_options, workspace
from deoexplore.cli.labels import annotators_option, import_options, language_option
from deoexplore.errors import DeoError
from deoexplore.io.cleaning import tidy
from deoexplore.io.wording import counted
from deoexplore.ranking.recipe import METHODS, Recipe

if TYPE_CHECKING:
    import pandas as pd

    from deoexplore.labels.exchange import Import


@click.group()
def pool() -> None:
    """Share out the top candidates of several runs, to be judged blind."""


@pool.command()
@click.argument("name")
@click.argument("corpora", nargs=-1, required=True)
@click.option("--annotator", "annotators", multiple=True, required=True, metavar="A", help="Who judges. Repeatable.")
@click.option("--depth", type=click.IntRange(1), default=150, show_default=True, help="Words to take from each run.")
@click.option("--overlap", type=float, help="Annotators for each word; 1.25 gives a quarter a second. Default: 2.")
@click.option("--with-judged", is_flag=True, help="Include words that a paper or an annotator has judged.")
@click.option("--also", multiple=True, type=click.Choice(list(METHODS)), help="Another method beside --method.")
@recipe_options
def create(
    name: str,
    corpora: tuple[str, ...],
    annotators: tuple[str, ...],
    depth: int,
    overlap: float | None,
    with_judged: bool,
    also: tuple[str, ...],
    recipe: Recipe,
) -> None:
    """Pool the top of every method on each corpus, or of the methods named."""
    ws = workspace()
    methods = dict.fromkeys(filter(None, [recipe.method, *also])) or [None]
    runs = [run for corpus in corpora for m in methods for run in ws.study.runs(corpus, replace(recipe, method=m))]
    with progress_bar() as progress:
        made = ws.pools.create(
            name, runs, annotators, depth=depth, overlap=overlap, with_judged=with_judged, progress=progress
        )
    shares = ", ".join(f"{who} has {len(words):,}" for who, words in made.assigned.items())
    note(f"The pool {made.name} holds {counted(len(made.words), 'word')}: {shares}.")
    _warn_of_unlisted(made.assigned)


def _warn_of_unlisted(annotators: Iterable[str]) -> None:
    """If the workspace has a team, say which of a pool's annotators cannot sign in."""
    from deoexplore.ui.signin.team import read_team

    try:
        if team := read_team(workspace().folder):
            note(*team.warnings(annotators))
    except DeoError as error:
        note(f"Nobody can sign in yet. {error}")


@pool.command("list")
@table_options
def list_() -> "pd.DataFrame":
    """List the pools."""
    return workspace().pools.table()


@pool.command()
@click.argument("name")
@table_options
def progress(name: str) -> "pd.DataFrame":
    """Show how far each annotator has got."""
    chosen = workspace().pools[name]
    _warn_of_unlisted(chosen.assigned)
    return chosen.progress()


@pool.command()
@click.argument("name")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--annotator", required=True, metavar="A", help="Whose words.")
def export(name: str, file: Path, annotator: str) -> None:
    """Write the words that an annotator has left to a new CSV FILE, to be filled in with a spreadsheet."""
    from deoexplore.study.pool_sheets import sheet
    from deoexplore.tables import save_csv

    if file.suffix.lower() != ".csv":
        raise click.ClickException(f"{file}: a sheet is written as CSV. Give a name that ends in .csv.")
    table = sheet(workspace().pools[name], annotator)
    save_csv(table, file)
    note(f"Wrote {counted(len(table), 'word')} to {file}. Fill in `label` with deo, non-deo or other.")


@pool.command("import")
@click.argument("name")
@click.argument("file", type=FILE)
@click.option("--annotator", default="", metavar="A", help="Whose sheet it is, if it does not say.")
@import_options
def import_(name: str, file: Path, annotator: str, **options: Any) -> "Import":
    """Add the judgements in a filled sheet. One bad row, and none is added."""
    from deoexplore.study.pool_sheets import read_sheet

    return read_sheet(workspace().pools[name], file, annotator, **options)


@pool.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete a pool. Its labels stay."""
    workspace().pools.remove(name)
    note(f"Removed the pool {name}. Its labels stay.")


@click.command()
@annotators_option
@language_option
@click.option("--pool", "pool_name", metavar="NAME", help="Only this pool's words and annotators.")
@click.option("--frozen", metavar="NAME", help="The judgements behind a frozen gold list.")
@click.option("--pairs", "view", flag_value="pairs", help="Print a row for each pair of annotators.")
@click.option("--confusion", "view", flag_value="confusion", help="Print the confusion matrix.")
@table_options
def agreement(
    annotators: tuple[str, ...], language: str, pool_name: str | None, frozen: str | None, view: str | None
) -> "pd.DataFrame":
    """Raw agreement, κ (Cohen's for two annotators, else Fleiss') and Krippendorff's α, with 95% intervals."""
    from deoexplore.study.pool_summaries import pool_named, pools_behind

    words = None
    if pool_name and frozen:
        gold = workspace().study.frozen[frozen]
        as_it_was = pool_named(pool_name, pools_behind(workspace().labels, gold), gold, "this workspace")
        language, words = gold.language, tuple(as_it_was.words)
        annotators = annotators or as_it_was.judges(gold)
    elif pool_name:
        chosen = workspace().pools[pool_name]
        language, words = chosen.language, chosen.words
        annotators = annotators or chosen.judges()
    found = workspace().study.agreement(annotators, language, frozen=frozen, words=words)
    note(*found.notices)
    if view == "confusion":
        pair = map(tidy, annotators) if len(annotators) == 2 else ()
        return found.confusion(*pair).rename_axis("label").reset_index()
    return found.pairs() if view else found.summary()


@click.command()
@language_option
@click.option("--pool", "pool_name", metavar="NAME", help="Only this pool's words.")
@table_options
def disputes(language: str, pool_name: str | None) -> "pd.DataFrame":
    """List each side of each word on which annotators are split."""
    from deoexplore.study import adjudication

    if pool_name:
        chosen = workspace().pools[pool_name]
        return adjudication.disputes(workspace().labels, chosen.language, chosen.words)
    return adjudication.disputes(workspace().labels, language)


@click.command()
@click.argument("word")
@click.argument("label")
@click.option("--annotator", required=True, metavar="A", help="Who decides.")
@click.option("--frame", default="", help="The use that is settled.")
@click.option("--note", "remark", help="The reason.")
@language_option
def adjudicate(word: str, label: str, annotator: str, frame: str, remark: str | None, language: str) -> None:
    """Settle a word's gold label. Everyone's judgements stay as they are."""
    from deoexplore.labels.judgements import parse_label
    from deoexplore.study import adjudication

    adjudication.adjudicate(workspace().labels, word, label, annotator, language=language, frame=frame, note=remark)
    labels = workspace().labels
    gold = labels.gold(language).label(labels.language(language).fold(word))
    note(f"Saved the decision. The gold label of {word} is {gold}.")
    if not frame and gold != parse_label(label):
        note("Your decision on one of its frames still stands. Take that back with `labels withdraw --adjudication`.")


COMMANDS = [pool, agreement, disputes, adjudicate]
