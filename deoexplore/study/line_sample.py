"""Seeded random samples of a run's NPI tokens, and how often the guesses in them are right."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from deoexplore.io.wording import counted
from deoexplore.labels.line_judgements import checked_seed
from deoexplore.licensing.tokens import Tokens
from deoexplore.study.line_finding import keys_of
from deoexplore.study.line_guesses import readings_of
from deoexplore.study.line_verdicts import JudgedTokens

SEED, SIZE = 0, 100
FEWEST = 10
"""So many judged lines must begin a random order to be taken for a sample, unless they were judged as one."""
JUDGED_PER_GAP = 4
"""A sample goes on past a line that nobody has judged only if more than so many judged ones follow."""
MEASURES = ("environment", "environment and licenser")


def random_order(tokens: Tokens, seed: int = SEED) -> np.ndarray:
    """The row numbers of some tokens in a random order, of which every beginning is a simple random sample.

    A token's turn comes from the seed and its document's text, so other names or documents do not reshuffle the rest.
    """
    keys = keys_of(tokens.corpus, tokens.rows["start"].to_numpy(), named=False)
    draws = pd.util.hash_array(keys.to_numpy(object), hash_key=f"{checked_seed(seed):016}", categorize=False)
    return np.argsort(draws, kind="stable")


@dataclass(frozen=True, eq=False)
class Accuracy:
    """How often the guesses are right. The `table` is empty until a random sample has been judged."""

    table: pd.DataFrame
    """For each `measure`: how many guesses are `right` of those `judged`, that `share` with a 95% interval from `low`
    to `high`, the `documents` behind it, and how many sampled lines are still `open`, being skipped or disputed."""

    @property
    def summary(self) -> str:
        """The figures in words."""
        if self.table.empty:
            return "No random sample has been judged yet, so it is not known how often the guesses are right."
        environment, both = self.table.to_dict("records")
        text = (
            f"In a random sample of {counted(both['judged'], 'judged line')}, the guess had the right environment in "
            f"{_percent(environment)}, and the right licenser too in {_percent(both)}."
        )
        if both["open"]:
            text += f" The intervals allow for {counted(both['open'], 'more line')}, skipped or disputed."
        return text


def _percent(row: dict) -> str:
    return f"{row['share']:.0%} (95% interval {row['low']:.0%} to {row['high']:.0%})"


def accuracy(guesses: Tokens, judged: JudgedTokens, seeds: Collection[int] | None = None) -> Accuracy:
    """Hold a run's guesses against the verdicts in the random samples with some seeds, or in all that were judged."""
    chosen = {SEED, *judged.seeds} if seeds is None else seeds
    rows = [_judged_beginning(guesses, judged, seed) for seed in chosen]
    sample = guesses[np.unique(np.concatenate(rows))]
    verdicts = [judged.verdicts.get(start) for start in sample.rows["start"].tolist()]
    is_open = np.array([verdict is None for verdict in verdicts], bool)
    columns = ["measure", "right", "judged", "share", "low", "high", "documents", "open"]
    if is_open.all():
        return Accuracy(pd.DataFrame(columns=columns))

    from deoexplore.licensing.statistics import shares  # Its libraries take a second to load.

    pairs = list(zip(readings_of(sample), (verdict and verdict.reading for verdict in verdicts), strict=True))
    has_environment = [bool(truth and guess.environment == truth.environment) for guess, truth in pairs]
    has_both = [bool(truth and guess.folded() == truth.folded()) for guess, truth in pairs]
    documents = sample.rows["document"].to_numpy()

    def estimate(hits: np.ndarray) -> pd.Series:
        by_document = pd.Series(hits).groupby(documents).agg(hits="sum", total="size")
        return shares(by_document.assign(sample=0), "sample").iloc[0]

    table = []
    for measure, is_right in zip(MEASURES, map(np.array, (has_environment, has_both)), strict=True):
        # Lines are not skipped at random. So the interval runs from all open lines being wrong to all being right.
        low, high = estimate(is_right)["low"], estimate(is_right | is_open)["high"]
        right, decided = int(is_right.sum()), int((~is_open).sum())
        in_documents = len(set(documents[~is_open]))
        table.append((measure, right, decided, right / decided, low, high, in_documents, int(is_open.sum())))
    return Accuracy(pd.DataFrame(table, columns=columns))


def _judged_beginning(guesses: Tokens, judged: JudgedTokens, seed: int) -> np.ndarray:
    """The rows of a random order, as far as it has been judged. Lines that were picked from further on stay out."""
    order = random_order(guesses, seed)
    starts = guesses.rows["start"].to_numpy()[order]
    is_judged = np.isin(starts, list(judged.standing))
    balance = np.append(0, np.cumsum(np.where(is_judged, 1, -JUDGED_PER_GAP)))
    in_sample = [start for start, said in judged.standing.items() if any(one.seed == seed for one in said)]
    length = int(balance.argmax())

    # Where lines were judged as this sample, it reaches as far as the last of them, however many were skipped.
    judged_as_sample = np.flatnonzero(np.isin(starts, in_sample))
    if len(judged_as_sample) and is_judged[: judged_as_sample[-1] + 1].mean() >= 0.5:
        return order[: max(length, judged_as_sample[-1] + 1)]
    is_enough = len(judged_as_sample) or length >= min(FEWEST, len(order))
    return order[: length if is_enough else 0]
