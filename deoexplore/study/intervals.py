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
    deos = sorted({item for one in assessments for item in one.deos})
    others = sorted({item for one in assessments for item in one.items[one.is_judged & ~one.is_deo]})
    items = pd.Index([*deos, *others], dtype=object)
    places = [(items.get_indexer(pd.Index(one.items[one.is_judged])), items.isin(one.deos)) for one in assessments]
    random = np.random.default_rng(SEED)
    batches = []
    for done in range(0, resamples, _AT_ONCE):
        size = min(_AT_ONCE, resamples - done)
        copies = np.hstack([_copies(random, size, len(stratum)) for stratum in (deos, others)])
        batches.append(
            [
                [resampled_ap(one, copies[:, ranked], copies[:, in_g].sum(1), lower) for lower in MEASURES.values()]
                for one, (ranked, in_g) in zip(assessments, places, strict=True)
            ]
        )
    return np.concatenate(batches, axis=2)


def resampled_ap(assessment: Assessment, copies: np.ndarray, deos: np.ndarray, lower_bound: bool) -> np.ndarray:
    """AP of lists in which each judged item stands `copies` times (a row for each list) and |G| is `deos`.

    With m misses above them, c copies of a DEO that end at place n add c − m(Hₙ − Hₙ₋꜀), H being the harmonic numbers.
    """
    hits = assessment.hits()
    unjudged_above = (~assessment.is_judged).cumsum()[assessment.is_deo] if lower_bound else 0
    misses = (copies * ~hits).cumsum(1)[:, hits] + unjudged_above
    found = copies[:, hits]
    ends = misses + found.cumsum(1)
    harmonic = np.append(0, (1 / np.arange(1, ends.max(initial=0) + 1)).cumsum())
    total = (found - misses * (harmonic[ends] - harmonic[ends - found])).sum(1)
    return total / np.where(deos > 0, deos, np.nan)


def _copies(random: np.random.Generator, lists: int, items: int) -> np.ndarray:
    """How often each item is drawn, in each of several resamples."""
    drawn = random.integers(max(items, 1), size=(lists, items)) + items * np.arange(lists)[:, None]
    return np.bincount(drawn.ravel(), minlength=lists * items).reshape(lists, items)


def _percentiles(draws: np.ndarray) -> list[float]:
    defined = draws[~np.isnan(draws)]
    tail = (1 - CONFIDENCE) / 2
    return np.quantile(defined, [tail, 1 - tail]).tolist() if len(defined) else [np.nan, np.nan]
