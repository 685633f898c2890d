"""The command that searches a corpus."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from deoexplore.cli.common import note, table_options, workspace

if TYPE_CHECKING:
    import pandas as pd


@click.command()
@click.argument("name")
@click.argument("query")
@click.option("--where", multiple=True, metavar="KEY=VALUE", help="Search only documents such as year=1990..1999.")
@click.option(
    "--sort",
    type=click.Choice(["corpus", "match", "left", "right"], case_sensitive=False),
    default="corpus",
    help="Sort by the match, or by the words to its left or right. Default: corpus order.",
)
@click.option("--sample", type=click.IntRange(1), metavar="N", help="Print only N lines, drawn at random.")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="Another seed draws another sample.")
@click.option("--frequencies", is_flag=True, help="Print how often each wording occurs, in place of the lines.")
@table_options
def concordance(
    name: str, query: str, where: tuple[str, ...], sort: str, sample: int | None, seed: int, frequencies: bool
) -> "pd.DataFrame | Iterator[pd.DataFrame]":
    """Search for a word, a phrase or a pattern.

    QUERY is a word or phrase, with * for any letters or any one word, a|b for either, and … for a gap. One that starts
    with [ or " is in the Corpus Workbench's language: [lemma="rule"] []{0,2} "out".
    """
    from deoexplore.corpus.search import why_none

    if frequencies and sample:
        raise click.UsageError("Frequencies count every match. Give --frequencies or --sample, not both.")
    matches = workspace().search(name, query, where=where)
    note(*matches.corpus.notices, matches.summary() if len(matches) else why_none(matches.corpus, query))
    if frequencies:
        return matches.frequencies()
    if sample:
        matches = matches.sample(sample, seed)
    return matches.sorted(sort).tables()


COMMANDS = [concordance]
