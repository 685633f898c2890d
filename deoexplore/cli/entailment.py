"""The command that makes entailment tests, and exports those of the judged words."""

from typing import TYPE_CHECKING

import click

from deoexplore.cli.common import note, progress_bar, table_options, workspace
from deoexplore.cli.gold import frozen_option
from deoexplore.cli.labels import annotators_option

if TYPE_CHECKING:
    import pandas as pd


@click.command()
@click.argument("name")
@click.argument("word", required=False)
@click.option("--frame", default="", metavar="F", help="Test the use that this word follows, such as out for rule.")
@click.option("--judged", is_flag=True, help="In place of a WORD: all judged words, as an inference data set.")
@annotators_option
@frozen_option
@table_options
def entailment(
    name: str, word: str | None, frame: str, judged: bool, annotators: tuple[str, ...], frozen: str | None
) -> "pd.DataFrame":
    """Make pairs of sentences that test whether a word is a DEO."""
    if word is None:
        if not judged or frame:
            raise click.UsageError("Give a WORD to test, or --judged alone for all judged words.")
        gold = workspace().study.gold(workspace().corpora[name].language.code, annotators, frozen=frozen)
        with progress_bar() as progress:
            return workspace().entailment.data_set(name, gold, progress)
    if judged or annotators or frozen:
        raise click.UsageError("--judged, --annotator and --frozen are for all judged words. Leave out the WORD.")
    table = workspace().entailment.table(name, word, frame)
    note("If the general sentence entails the specific one, the word is a DEO. If only the reverse holds, it is not.")
    return table


COMMANDS = [entailment]
