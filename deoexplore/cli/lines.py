"""Commands that correct single lines, and exchange and compare those judgements."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deoexplore.cli.common import FILE, note, ranked, recipe_options, table_options, workspace
from deoexplore.cli.labels import adjudication_option, annotators_option, export_options, import_options
from deoexplore.licensing.environments import ENVIRONMENTS
from deoexplore.ranking.recipe import Recipe

if TYPE_CHECKING:
    import pandas as pd

    from deoexplore.labels.line_exchange import LineImport

ENVIRONMENT = click.Choice(ENVIRONMENTS, case_sensitive=False)
annotator_option = click.option("--annotator", required=True, metavar="A", help="Who judges.")
frozen_option = click.option("--frozen", metavar="VERSION", help="Use the corrections as at this frozen gold list.")
size_option = click.option("--size", type=click.IntRange(1), default=100, show_default=True, help="How many lines.")
seed_option = click.option("--seed", type=click.IntRange(0), default=0, show_default=True, help="Which random sample.")


def reading_options(command: Any) -> Any:
    """What can be said of a line."""
    options = [
        click.argument("name"),
        click.argument("id"),
        annotator_option,
        click.option("--environment", type=ENVIRONMENT, help="Default: the guess, or what a new licenser suggests."),
        click.option("--licenser", metavar="W", help="A word or phrase of the line, or '' for none."),
        click.option("--place", default=0, metavar="N", help="Which W, if there are several: -2 is the second before."),
        click.option("--note", help="Anything worth remembering."),
    ]
    for option in reversed(options):
        option(command)
    return command


@click.group()
def lines() -> None:
    """Correct the environment and licenser of single NPI tokens."""


@lines.command()
@click.argument("name")
@size_option
@seed_option
@recipe_options
@table_options
def sample(name: str, size: int, seed: int, recipe: Recipe) -> "pd.DataFrame":
    """Print a random sample of NPI tokens, in the order in which to judge them."""
    return workspace().lines.sample(ranked(name, recipe), size, seed)


@lines.command()
@reading_options
@click.option("--seed", type=click.IntRange(0), help="The seed of the random sample that the token is from.")
@recipe_options
def judge(name: str, id: str, recipe: Recipe, **said: Any) -> None:
    """Judge the token with this ID. With no environment or licenser, accept its guess."""
    ws = workspace()
    made = ws.lines.judge(ws.run(name, recipe), id, **said)
    note(f"{made.annotator} judged {id}: {made.reading}.")
    if id in ws.lines.disputes(name)["id"].tolist():
        note("The annotators disagree on it. Settle it with `deoexplore lines adjudicate`.")


@lines.command()
@reading_options
@recipe_options
def adjudicate(name: str, id: str, recipe: Recipe, **said: Any) -> None:
    """Settle a token that has been judged. Everyone's judgements stay as they are."""
    made = workspace().lines.judge(workspace().run(name, recipe), id, adjudication=True, **said)
    note(f"{made.annotator} settled {id}: {made.reading}.")


@lines.command()
@click.argument("name")
@click.argument("id")
@annotator_option
@adjudication_option
def withdraw(name: str, id: str, annotator: str, adjudication: bool) -> None:
    """Take away one judgement or adjudication, however old. No earlier one takes its place."""
    gone = workspace().lines.withdraw(name, id, annotator, adjudication=adjudication)
    note(f"Withdrew {id}: {gone.reading}.")


@lines.command()
@annotator_option
def undo(annotator: str) -> None:
    """Take back an annotator's last judgement, adjudication or withdrawal of a line."""
    undone = workspace().lines.undo(annotator)
    if not undone:
        raise click.ClickException(f"{annotator} has no judgement of a line to take back.")
    note(f"Took back {undone.line.id}: {undone.reading}.")


@lines.command()
@click.argument("name")
@table_options
def show(name: str) -> "pd.DataFrame":
    """Print the judgements that have found their token in a corpus."""
    judged = workspace().lines.judged(name)
    note(*judged.notices)
    return judged.table()[["id", "npi", "environment", "licenser", "place", "annotator", "adjudication", "note"]]


@lines.command()
@click.argument("name")
@click.option("--seed", type=click.IntRange(0), help="Only this sample. Default: all that were judged.")
@frozen_option
@recipe_options
@table_options
def accuracy(name: str, seed: int | None, frozen: str | None, recipe: Recipe) -> "pd.DataFrame":
    """Show how often the guesses are right in a random sample, with intervals."""
    found = workspace().lines.accuracy(ranked(name, recipe), seed, frozen)
    note(found.summary)
    return found.table


@lines.command()
@click.argument("name")
@annotators_option
@click.option("--pairs", is_flag=True, help="Print a row for each pair of annotators.")
@click.option("--confusion", is_flag=True, help="Print the confusion matrix of environments.")
@frozen_option
@table_options
def agreement(
    name: str, annotators: tuple[str, ...], pairs: bool, confusion: bool, frozen: str | None
) -> "pd.DataFrame":
    """Show how far annotators agree on the lines of a corpus."""
    if pairs and confusion:
        raise click.UsageError("Give --pairs or --confusion, not both.")
    found = workspace().lines.agreement(name, annotators, frozen)
    note(*found.notices)
    if confusion:
        return found.confusion().rename_axis(index="environment", columns=None).reset_index()
    return found.pairs() if pairs else found.summary()


@lines.command()
@click.argument("name")
@table_options
def disputes(name: str) -> "pd.DataFrame":
    """Print every judgement of each token on which no reading has a majority."""
    return workspace().lines.disputes(name)


@lines.command()
@click.argument("name")
@click.argument("batch")
@click.option("--annotator", "annotators", required=True, multiple=True, metavar="A", help="Who gets it. Repeatable.")
@size_option
@seed_option
@click.option("--npi", metavar="X", help="In place of a sample, the tokens of this NPI.")
@click.option("--environment", type=ENVIRONMENT, help="In place of a sample, those in this one.")
@click.option("--licenser", metavar="W", help="In place of a sample, those that this word licenses.")
@recipe_options
def assign(
    name: str, batch: str, annotators: tuple[str, ...], size: int, seed: int, recipe: Recipe, **only: Any
) -> None:
    """Hand a random sample, or some other lines, to annotators. They find the BATCH on Annotate."""
    from deoexplore.study.line_choices import Matching, Sample

    is_sample = all(value is None for value in only.values())
    if not is_sample and Sample(seed, size) != Sample():
        raise click.UsageError("A sample is drawn from all tokens, so it takes no --npi, --environment or --licenser.")
    study = workspace().lines
    made = study.assign(ranked(name, recipe), batch, annotators, Sample(seed, size) if is_sample else Matching(**only))
    note(f"Handed {len(study.batches.guesses(made)):,} lines to {', '.join(made.annotators)}.")


@lines.command()
@table_options
def batches() -> "pd.DataFrame":
    """List the batches, and how many lines each annotator has left."""
    return workspace().lines.batches.table()


@lines.command()
@click.argument("batch")
def unassign(batch: str) -> None:
    """Remove a batch. Its judgements stay."""
    workspace().lines.batches.remove(batch)
    note(f"Removed the batch {batch}. Its judgements stay.")


@lines.command()
@annotators_option
@export_options
def export(annotators: tuple[str, ...]) -> "pd.DataFrame":
    """Print the standing judgements and adjudications of lines, with their text."""
    return workspace().lines.export(annotators)


@lines.command("import")
@click.argument("file", type=FILE)
@click.option("--annotator", metavar="A", help="Who checked every row, whatever its source says.")
@click.option("--corpus", metavar="NAME", help="The corpus that a table of tokens is from. An export needs none.")
@import_options  # type: ignore[arg-type]
def import_(file: Path, annotator: str | None, corpus: str | None, **options: Any) -> "LineImport":
    """Add the judgements in an export, or in a corrected table of tokens. One bad row adds none."""
    return workspace().lines.read(file, annotator, corpus, **options)


@lines.command()
@table_options
def history() -> "pd.DataFrame":
    """Print every judgement, adjudication, withdrawal and undo of a line, in order."""
    return workspace().lines.history()


COMMANDS = [lines]
