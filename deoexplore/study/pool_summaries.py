"""The pools behind a gold list. Those of a frozen one stay as they were, whatever is pooled or removed later."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from deoexplore.errors import DeoError
from deoexplore.io.cleaning import tidy
from deoexplore.labels.gold import Gold
from deoexplore.labels.store import Labels


@dataclass(frozen=True)
class PoolSummary:
    """A pool as a report describes it. `runs` has the description of each run that gave it words."""

    name: str
    depth: int
    overlap: float
    with_judged: bool
    runs: list[str]
    annotators: list[str]
    words: list[str]

    def votes(self, gold: Gold) -> set[tuple[str, str]]:
        """Each word of the pool with each of its annotators who has a say on that word in a gold list."""
        cast = ((word, vote) for word in self.words for use in gold.uses_of(word) for vote in use.votes)
        return {
            (word, vote.annotator) for word, vote in cast if vote.annotator in self.annotators and not vote.adjudication
        }

    def judges(self, gold: Gold) -> tuple[str, ...]:
        """Its annotators who have a say on any of its words in a gold list."""
        return tuple(sorted({annotator for _, annotator in self.votes(gold)}))


def pools_behind(labels: Labels, gold: Gold, corpus: str | None = None) -> list[PoolSummary]:
    """All pools, or those that took words from a corpus: as they are now, or as they were when gold was frozen."""
    if gold.version:
        query, value = "SELECT * FROM frozen_pools WHERE version = ? ORDER BY time, name", gold.version
    else:
        query, value = "SELECT * FROM pool_summaries WHERE language = ? ORDER BY time, name", gold.language
    with labels.database.read() as db:
        rows = list(db.query(query, [value]))
    pools = []
    for row in rows:
        lists = {name: sorted(json.loads(row[name])) for name in ("runs", "annotators", "words")}
        pools.append(PoolSummary(row["name"], row["depth"], row["overlap"], bool(row["with_judged"]), **lists))
    return [pool for pool in pools if corpus is None or any(run.startswith(f"{corpus}: ") for run in pool.runs)]


def pool_named(name: str, pools: Sequence[PoolSummary], gold: Gold, source: str) -> PoolSummary:
    """One of the pools that took words from some `source`, which the message for a wrong name mentions."""
    for pool in pools:
        if pool.name == tidy(name):
            return pool
    when = f" when {gold.version!r} was frozen" if gold.version else ""
    known = ", ".join(pool.name for pool in pools) or "none"
    raise DeoError(f"No pool named {name!r} had words from {source}{when}. Its pools: {known}.")
