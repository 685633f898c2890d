"""The words that may be suggested: a run's candidates, and then the words below its cut-offs."""

import numpy as np
import pandas as pd

from deoexplore.ranking.rate import groups
from deoexplore.ranking.run import Run
from deoexplore.study.evaluation import lemmas_of

MOST_WORDS = 40_000
"""Words that are not ranked must be among so many commonest."""
_GAP = 500
"""Unranked words start this many places behind the last candidate."""


def prospects(run: Run) -> pd.DataFrame:
    """Each `word` with its `lemma`, `count`, `contexts`, `rank` if any, and its `place`, which goes on by `lift`.

    `lift` is the number of NPI contexts that hold the word over the number that chance would give, with 1 added to
    both. Numbers, well-known DEOs, NPIs and the other groups are no finds: unless ranked, they are not `wanted`.
    They are listed all the same, and rows are in the corpus's order, so that most recipes list the same words.
    """
    corpus, units, sizes = run.corpus, run.units, run.found.sizes
    by_chance = units.counts * sizes.sum() / max(corpus.words, 1)
    lift = (sizes + 1) / (by_chance + 1)
    ranked = units.ids(run.ranking["word"].tolist())
    least_count = np.clip(corpus.words // 400_000, 1, 5)
    common = np.flatnonzero(units.is_word & (units.counts >= least_count))
    common = common[np.argsort(-units.counts[common], kind="stable")[:MOST_WORDS]]

    grouping = groups.group(corpus, run.settings.unit, run.npis, run.well_known)
    wanted = pd.Series(units.words, dtype="str").str.fullmatch(r"\pL[\pL\pM'-]*").to_numpy(copy=True)
    wanted &= ~units.flags(grouping.units.words[grouping.names != ""])
    wanted[ranked] = True
    others = common[~np.isin(common, ranked)]
    others = others[np.lexsort((-lift[others], ~wanted[others]))]

    ids, ranks = np.append(ranked, others), np.arange(1, len(ranked) + 1)
    words = units.words[ids].tolist()
    columns = {
        "word": pd.array(words, "str"),
        "lemma": pd.array(lemmas_of(run, words), "str"),
        "count": units.counts[ids],
        "contexts": sizes[ids],
        "rank": pd.array([*ranks, *[None] * len(others)], "Int64"),
        "place": np.append(ranks, len(ranked) + _GAP + np.arange(len(others))),
        "lift": lift[ids],
        "wanted": wanted[ids],
    }
    return pd.DataFrame(columns, ids).sort_index(ignore_index=True)
