"""How far AP depends on which words happen to be in the gold list: a bootstrap over gold items.

DEOs and non-DEOs are resampled separately, with replacement. The rankings and their unjudged words stay as they are.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from deoexplore.study.precision import Assessment

MEASURES = {"ap": False, "ap_lower_bound": True}
RESAMPLES, SEED, CONFIDENCE = 2000, 0, 0.95
EXPLANATION = (
    f"Intervals are {CONFIDENCE:.0%} percentile intervals from {RESAMPLES:,} bootstrap resamples of the gold items, "
    "DEOs and non-DEOs separately. They show how AP depends on the gold list, not on the corpus."
)
_AT_ONCE = 100


def interval(assessment: Assessment) -> dict[str, float]:
    """The 95% percentile interval of each measure, and its chance level."""
    row = {}
    for (measure, lower_bound), draws in zip(MEASURES.items(), resample([assessment])[0], strict=True):
        row[f"{measure}_low"], row[f"{measure}_high"] = _percentiles(draws)
        row[f"{measure}_chance"] = assessment.chance(lower_bound=lower_bound)
    return row


def difference(first: Assessment, second: Assessment) -> pd.DataFrame:
    """First minus second for each measure, with a 95% interval. Both see the same resamples, so it is paired."""
    rows = []
    for (measure, lower_bound), draws in zip(MEASURES.items(), np.subtract(*resample([first, second])), strict=True):
        observed = first.ap(lower_bound=lower_bound) - second.ap(lower_bound=lower_bound)
        rows.append((measure, observed, *_percentiles(draws)))
    return pd.DataFrame(rows, columns=["measure", "difference", "low", "high"])


def verdict(observed: float, low: float, high: float) -> str:
    """A paired difference, in words."""
    if np.isnan(observed):
        return "undefined, as no gold DEO occurs in the corpus."
    if low > 0:
        reading = "the first is better"
    elif high < 0:
        reading = "the second is better"
    else:
        reading = "no clear difference"
    return f"{observed:+.3f}, between {low:+.3f} and {high:+.3f}: {reading}."


def resample(assessments: Sequence[Assessment], resamples: int = RESAMPLES) -> np.ndarray:
    """AP on each resample of the gold items: an array of assessments × measures × resamples."""
    all_deos = set[str]().union(*(one.deos for one in assessments))
    deos, non_deos = _items_that_matter(assessments, all_deos)
    items = pd.Index([*deos, *non_deos], dtype=object)
    judged_columns = [items.get_indexer(pd.Index(one.items[one.is_judged])) for one in assessments]
    absent_columns = [[n for n, item in enumerate(deos) if item not in one.deos] for one in assessments]

    random = np.random.default_rng(SEED)
    draws = np.empty((len(assessments), len(MEASURES), resamples))
    for done in range(0, resamples, _AT_ONCE):
        size = min(_AT_ONCE, resamples - done)
        deo_copies = _copies(random, size, len(deos), len(all_deos))
        non_deo_copies = _copies(random, size, len(non_deos), len(non_deos))
        copies = np.hstack([deo_copies, non_deo_copies])
        for n, one in enumerate(assessments):
            deos_in_corpus = len(all_deos) - copies[:, absent_columns[n]].sum(axis=1)
            judged_copies = copies.take(judged_columns[n], axis=1)
            draws[n, :, done : done + size] = resampled_ap(one, judged_copies, deos_in_corpus)
    return draws


def _items_that_matter(assessments: Sequence[Assessment], all_deos: set[str]) -> tuple[list[str], list[str]]:
    """The DEOs and non-DEOs whose number of copies can change an AP: those ranked, and DEOs that some corpus lacks."""
    in_every_corpus = all_deos.intersection(*(one.deos for one in assessments))
    ranked_deos = {item for one in assessments for item in one.items[one.is_deo]}
    ranked_non_deos = {item for one in assessments for item in one.items[one.is_judged & ~one.is_deo]}
    return sorted(ranked_deos | (all_deos - in_every_corpus)), sorted(ranked_non_deos)


def resampled_ap(assessment: Assessment, copies: np.ndarray, deos: np.ndarray) -> np.ndarray:
    """Each measure, for lists in which each judged item stands `copies` times (a row a list) and |G| is `deos`.

    With m misses above them, c copies of a DEO that end at place n add c − m(Hₙ − Hₙ₋꜀), H being the harmonic numbers.
    """
    hits = np.flatnonzero(assessment.hits())
    found = copies.take(hits, axis=1)
    found_so_far = found.cumsum(axis=1)
    places = copies.cumsum(axis=1).take(hits, axis=1)
    unjudged_above = (~assessment.is_judged).cumsum()[assessment.is_deo]
    longest = places.max(initial=0) + len(assessment.items)
    harmonic = np.append(0, np.cumsum(1 / np.arange(1, longest + 1)))

    sums = []
    for ends in (places, places + unjudged_above):  # The lower bound counts the unjudged words as misses.
        misses = ends - found_so_far
        steps = harmonic.take(ends) - harmonic.take(ends - found)
        sums.append(found.sum(axis=1) - np.einsum("ij,ij->i", misses, steps))
    return np.array(sums) / np.where(deos > 0, deos, np.nan)


def _copies(random: np.random.Generator, lists: int, counted: int, items: int) -> np.ndarray:
    """How often each of the first `counted` items is drawn, in several resamples of all the `items`."""
    draws_per_list = random.binomial(items, counted / max(items, 1), lists)
    item_drawn = random.integers(max(counted, 1), size=draws_per_list.sum())
    list_drawn_for = np.repeat(np.arange(lists), draws_per_list)
    cells = list_drawn_for * counted + item_drawn
    return np.bincount(cells, minlength=lists * counted).reshape(lists, counted)


def _percentiles(draws: np.ndarray) -> list[float]:
    defined = draws[~np.isnan(draws)]
    tail = (1 - CONFIDENCE) / 2
    return np.quantile(defined, [tail, 1 - tail]).tolist() if len(defined) else [np.nan, np.nan]
