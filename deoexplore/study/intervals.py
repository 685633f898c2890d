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
    reading = "the first is better" if low > 0 else "the second is better" if high < 0 else "no clear difference"
    return f"{observed:+.3f}, between {low:+.3f} and {high:+.3f}: {reading}."


def resample(assessments: Sequence[Assessment], resamples: int = RESAMPLES) -> np.ndarray:
    """AP on each resample of the gold items: an array of assessments × measures × resamples."""
    every = set[str]().union(*(one.deos for one in assessments))
    in_only_some = every - every.intersection(*(one.deos for one in assessments))
    deos = sorted(in_only_some.union(*(one.items[one.is_deo] for one in assessments)))
    others = sorted({item for one in assessments for item in one.items[one.is_judged & ~one.is_deo]})
    items = pd.Index([*deos, *others], dtype=object)
    places = [items.get_indexer(pd.Index(one.items[one.is_judged])) for one in assessments]
    outside_g = [[n for n, item in enumerate(deos) if item not in one.deos] for one in assessments]
    random = np.random.default_rng(SEED)
    draws = np.empty((len(assessments), len(MEASURES), resamples))
    for done in range(0, resamples, _AT_ONCE):
        size = min(_AT_ONCE, resamples - done)
        strata = _copies(random, size, len(deos), len(every)), _copies(random, size, len(others), len(others))
        copies = np.hstack(strata)
        for n, one in enumerate(assessments):
            sizes_of_g = len(every) - copies[:, outside_g[n]].sum(1)
            draws[n, :, done : done + size] = resampled_ap(one, copies.take(places[n], axis=1), sizes_of_g)
    return draws


def resampled_ap(assessment: Assessment, copies: np.ndarray, deos: np.ndarray) -> np.ndarray:
    """Each measure, for lists in which each judged item stands `copies` times (a row a list) and |G| is `deos`.

    With m misses above them, c copies of a DEO that end at place n add c − m(Hₙ − Hₙ₋꜀), H being the harmonic numbers.
    """
    hits = np.flatnonzero(assessment.hits())
    found, places = copies.take(hits, axis=1), copies.cumsum(1).take(hits, axis=1)
    so_far = found.cumsum(1)
    unjudged = (~assessment.is_judged).cumsum()[assessment.is_deo]
    harmonic = np.append(0, (1 / np.arange(1, places.max(initial=0) + len(assessment.items) + 1)).cumsum())
    losses = [
        np.einsum("ij,ij->i", ends - so_far, harmonic.take(ends) - harmonic.take(ends - found))
        for ends in (places, places + unjudged)
    ]
    return (found.sum(1) - np.array(losses)) / np.where(deos > 0, deos, np.nan)


def _copies(random: np.random.Generator, lists: int, followed: int, items: int) -> np.ndarray:
    """How often each followed item is drawn, in several resamples of all the items. The rest need no counts."""
    draws = random.binomial(items, followed / max(items, 1), lists)
    drawn = random.integers(max(followed, 1), size=draws.sum()) + np.repeat(followed * np.arange(lists), draws)
    return np.bincount(drawn, minlength=lists * followed).reshape(lists, followed)


def _percentiles(draws: np.ndarray) -> list[float]:
    defined = draws[~np.isnan(draws)]
    tail = (1 - CONFIDENCE) / 2
    return np.quantile(defined, [tail, 1 - tail]).tolist() if len(defined) else [np.nan, np.nan]
