"""Commands that show how each NPI token is licensed, and count the tokens."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from deoexplore.cli.common import note, ranked, recipe_options, table_options, workspace
from deoexplore.cli.lines import frozen_option
from deoexplore.licensing.environments import ENVIRONMENTS
from deoexplore.ranking.recipe import Recipe

if TYPE_CHECKING:
    import pandas as pd


@click.command()
@click.argument("name")
@click.option("--npi", metavar="X", help="Only the tokens of this NPI.")
@click.option("--environment", type=click.Choice(ENVIRONMENTS, case_sensitive=False), help="Only those in this one.")
@click.option("--licenser", metavar="W", help="Only those that this word licenses.")
@frozen_option
@recipe_options
@table_options
def tokens(
    name: str, npi: str | None, environment: str | None, licenser: str | None, frozen: str | None, recipe: Recipe
) -> "Iterator[pd.DataFrame]":
    """List every NPI token, with its environment and licenser."""
    chosen = workspace().lines.licensing(frozen).tokens(ranked(name, recipe)).where(npi, environment, licenser)
    if not len(chosen) and (npi or environment or licenser):
        note("No NPI token fits these conditions.")
    note(*chosen.dispute_notices)
    return chosen.tables()


@click.command()
@click.argument("name")
@click.option(
    "--by",
    type=click.Choice(["environment", "licenser", "strength"], case_sensitive=False),
    default="environment",
    show_default=True,
    help="What to count by. Strength groups the environments: anti-morphic, anti-additive and so on.",
)
@click.option("--licensed", is_flag=True, help="Leave out the tokens that are free-choice or no NPI.")
@frozen_option
@recipe_options
@table_options
def profile(name: str, by: str, licensed: bool, frozen: str | None, recipe: Recipe) -> "pd.DataFrame":
    """Count each NPI's tokens by environment or licenser, with intervals."""
    from deoexplore.licensing.profile import profile as count

    found = workspace().lines.licensing(frozen).tokens(ranked(name, recipe))
    note(*found.notices)
    return count(found.licensed() if licensed else found, by)


@click.command()
@click.argument("name")
@click.argument("word")
@click.option("--by", required=True, metavar="KEY", help="A metadata key, such as year or genre.")
@click.option("--bins", type=click.IntRange(2), metavar="N", help="Join numbers or dates into at most N ranges.")
@frozen_option
@recipe_options
@table_options
def trend(name: str, word: str, by: str, bins: int | None, frozen: str | None, recipe: Recipe) -> "pd.DataFrame":
    """Show how often a word licenses an NPI, over time or by other metadata."""
    found = workspace().lines.licensing(frozen).trend(ranked(name, recipe), word, by, bins)
    note(*found.word.notices, found.summary)
    return found.table


COMMANDS = [tokens, profile, trend]
