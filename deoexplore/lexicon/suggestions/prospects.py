"""The words that may be suggested: a run's candidates, and then the words below its cut-offs."""

import numpy as np
import pandas as pd

from deoexplore.ranking import groups
from deoexplore.ranking.run import Run
from deoexplore.study.evaluation import lemmas

MOST_WORDS = 30_000
"""Of the unranked words, only the most frequent are taken."""
_GAP = 500
"""Unranked words start this many places behind the last candidate."""


def prospects(run: Run) -> pd.DataFrame:
    """Each `word` with its `lemma`, `count`, `contexts`, `rank` if any, and its `place`, which goes on by `lift`.

    `lift` is the number of NPI contexts that hold the word over the number that chance would give, with 1 added to
    both. Well-known DEOs, NPIs, superlatives and the other groups are no finds, and are not added.
    """
    corpus, units, sizes = run.corpus, run.units, run.found.sizes
    lift = (sizes + 1) / (units.counts * sizes.sum() / max(corpus.words, 1) + 1)
    ranked = np.array([units.id(word) for word in run.ranking["word"].tolist()], int)

    grouping = groups.group(corpus, run.settings.unit, run.npis, run.well_known)
    wanted = pd.Series(units.words, dtype="str").str.fullmatch(r"\pL[\pL\pM'-]*").to_numpy(copy=True)
    wanted &= ~units.flags(grouping.units.words[grouping.names != ""])
    wanted &= units.counts >= np.clip(corpus.words // 400_000, 1, 5)
    others = np.setdiff1d(np.flatnonzero(wanted), ranked)
    others = others[np.argsort(-units.counts[others], kind="stable")[:MOST_WORDS]]
    others = others[np.argsort(-lift[others], kind="stable")]

    ids, ranks = np.append(ranked, others), np.arange(1, len(ranked) + 1)
    lemma_of = units.words.copy()
    if run.settings.unit == "form":
        lemma_of[corpus.forms.of] = corpus.lemmas.words[corpus.lemmas.of]
    lemma_of[ranked] = [lemmas(run)[word] for word in units.words[ranked]]
    return pd.DataFrame(
        {
            "word": pd.array(units.words[ids], "str"),
            "lemma": pd.array(lemma_of[ids], "str"),
            "count": units.counts[ids],
            "contexts": sizes[ids],
            "rank": pd.array([*ranks, *[None] * len(others)], "Int64"),
            "place": np.append(ranks, len(ranked) + _GAP + np.arange(len(others))),
            "lift": lift[ids],
        }
    )
