"""The queues: a run in rank order, an annotator's share of a pool, and the disputes."""

from collections.abc import Sequence
from itertools import filterfalse, islice
from math import ceil

from deoexplore.io.wording import counted
from deoexplore.labels.judgements import PUBLISHED
from deoexplore.labels.store import Labels
from deoexplore.ranking.run import Run
from deoexplore.study.evaluation import covered_candidates, covering, lemmas
from deoexplore.study.excerpts import Excerpts, excerpts
from deoexplore.study.pools import Pool, Pools
from deoexplore.study.precision import TOP
from deoexplore.study.queue_words import WordQueue


def standing(rank: int, contexts: int, count: int) -> str:
    """What a run says of a word, on one line. Rank 0 is none."""
    place = f"Rank {rank:,}" if rank else "Below the cut-offs"
    return f"{place} · in {counted(contexts, 'NPI context')} · {count:,} in the corpus"


class RunQueue(WordQueue):
    """A queue whose words and lines come from a run."""

    def __init__(self, labels: Labels, annotator: str, run: Run, name: str) -> None:
        super().__init__(labels, annotator, run.corpus.language.code, name)
        self.run = run

    def lookup(self, typed: str) -> str:
        """A word that has been judged is opened as it is. Any other form gives way to the run's name for it."""
        word = super().lookup(typed)
        return word if self.labels.of_word(word, self.language) else self.run.lookup(typed).strip()

    def excerpts(self, word: str) -> Excerpts:
        return excerpts(self.run, word)


class RankedQueue(RunQueue):
    """A run's candidates, less those that the annotator or a paper has labelled. The words in `first` come first."""

    def __init__(self, labels: Labels, annotator: str, run: Run, first: Sequence[str] = ()) -> None:
        super().__init__(labels, annotator, run, "ranking")
        self.origin = run.description
        self._ranks = {word: rank for rank, word in enumerate(run.ranking["word"].tolist(), 1)}
        self._lemmas = lemmas(run)
        self.ask_for(first)

    def order(self) -> Sequence[str]:
        """All candidates, in the order in which they are to be judged."""
        return list(self._ranks)

    def pending(self) -> list[str]:
        gold = self.labels.gold(self.language, [self.annotator, *PUBLISHED])
        judged = covered_candidates(self.run, gold)
        return list(filterfalse(judged.__contains__, self.order()))

    def settles(self, item: str, other: str) -> bool:
        return item in covering(other, self._lemmas.get(other, other))

    def progress(self, pending: Sequence[str]) -> tuple[float, str]:
        """Progress through the top 150; when that is done, through the top 300; and so on."""
        waiting, put_off = set(pending), self.skipped()
        fresh = (rank for word, rank in self._ranks.items() if word in waiting and word not in put_off)
        best = next(fresh, len(self._ranks))
        depth = min(ceil(best / TOP) * TOP, len(self._ranks))
        done = depth - len(waiting.intersection(islice(self._ranks, depth)))
        return done / max(depth, 1), f"{done:,} of the top {depth:,} labelled, by you or a paper"

    def about(self, word: str) -> str:
        if word not in self._ranks:
            return self.run.explain(word)
        row = self.run.ranking.iloc[self._ranks[word] - 1]
        return standing(row["rank"], row["contexts"], row["corpus_count"])


class PoolQueue(WordQueue):
    """An annotator's share of a pool. It tells of no rank, score, method or other person's label."""

    is_blind = True

    def __init__(self, pool: Pool, annotator: str) -> None:
        super().__init__(pool.labels, annotator, pool.language, f"pool {pool.name} {pool.time}")
        self.pool, self.origin = pool, f"pool: {pool.name}"
        self._words = set(pool.share(annotator))

    def pending(self) -> list[str]:
        return self.pool.pending(self.annotator)

    def progress(self, pending: Sequence[str]) -> tuple[float, str]:
        done = len(self._words) - len(pending)
        return done / len(self._words), f"{done:,} of {len(self._words):,} labelled"

    def excerpts(self, word: str) -> Excerpts:
        return self.pool.excerpts(word)

    def allows(self, item: str) -> bool:
        return item in self._words

    def is_gone(self) -> bool:
        return not self.pool.exists()


class DisputeQueue(RunQueue):
    """Words on which annotators are split: all of them, or a pool's.

    An answer is an adjudication. It settles the gold label, and the annotators' judgements stay.
    """

    adjudication = True
    origin = "adjudication"

    def __init__(self, labels: Labels, annotator: str, run: Run, pool: Pool | None = None) -> None:
        super().__init__(labels, annotator, run, "disputes")
        self._within = pool and pool.words
        self._seen: set[str] = set()

    def pending(self) -> list[str]:
        disputed = self.labels.gold(self.language).disputed
        return sorted(disputed.intersection(self._within) if self._within else disputed)

    def progress(self, pending: Sequence[str]) -> tuple[float, str]:
        self._seen.update(pending)
        return 1 - len(pending) / max(len(self._seen), 1), f"{len(pending):,} left to settle"

    def excerpts(self, word: str) -> Excerpts:
        """What the annotators saw, if the word was in a pool."""
        return Pools(self.labels).kept(word, self.language) or super().excerpts(word)

    def about(self, word: str) -> str:
        return "Your decision settles the gold label"
