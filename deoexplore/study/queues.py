"""The queues: a run in rank order, an annotator's share of a pool, and the disputes."""

from collections.abc import Sequence
from math import ceil

from deoexplore.io.wording import counted
from deoexplore.labels.judgements import PUBLISHED
from deoexplore.labels.store import Labels
from deoexplore.ranking.run import Run
from deoexplore.study.adjudication import disputed_frames
from deoexplore.study.evaluation import lemmas
from deoexplore.study.excerpts import Excerpts, excerpts
from deoexplore.study.pools import Pool, Pools
from deoexplore.study.precision import TOP
from deoexplore.study.queue import Answer, Queue


def standing(rank: int, contexts: int, count: int) -> str:
    """What a run says of a word, on one line. Rank 0 is none."""
    place = f"Rank {rank:,}" if rank else "Below the cut-offs"
    return f"{place} · in {counted(contexts, 'NPI context')} · {count:,} in the corpus"


class RankedQueue(Queue):
    """A run's candidates, less those that the annotator or a paper has labelled. The words in `first` come first."""

    def __init__(self, labels: Labels, annotator: str, run: Run, first: Sequence[str] = ()) -> None:
        super().__init__(labels, annotator, run.corpus.language.code, "ranking")
        self.run, self.origin = run, run.description
        self._ranks = {word: rank for rank, word in enumerate(run.ranking["word"].tolist(), 1)}
        self._first = [word for word in map(run.lookup, first) if word.strip()]

    def order(self) -> Sequence[str]:
        return list(self._ranks)

    def pending(self) -> list[str]:
        gold, lemma = self.labels.gold(self.language, [self.annotator, *PUBLISHED]), lemmas(self.run)
        return [word for word in dict.fromkeys([*self._first, *self.order()]) if not gold.match(word, lemma.get(word))]

    def skipped(self) -> list[str]:
        """A word that is asked for comes first even if it was skipped on an earlier visit."""
        return [word for word in super().skipped() if word not in self._first]

    def answer(self, answer: Answer) -> None:
        super().answer(answer)
        self._first = [word for word in self._first if word != answer.word]

    def progress(self, pending: Sequence[str]) -> tuple[float, str]:
        """Progress through the top 150; when that is done, through the top 300; and so on."""
        ranks = [self._ranks[word] for word in pending if word in self._ranks]
        put_off = {self._ranks.get(word) for word in self.skipped()}
        best = min((rank for rank in ranks if rank not in put_off), default=len(self._ranks))
        depth = min(ceil(best / TOP) * TOP, len(self._ranks))
        done = depth - sum(rank <= depth for rank in ranks)
        return done / max(depth, 1), f"{done:,} of the top {depth:,} labelled, by you or a paper"

    def excerpts(self, word: str) -> Excerpts:
        return excerpts(self.run, word)

    def about(self, word: str) -> str:
        if word not in self._ranks:
            return self.run.explain(word)
        row = self.run.ranking.iloc[self._ranks[word] - 1]
        return standing(row["rank"], row["contexts"], row["corpus_count"])


class PoolQueue(Queue):
    """An annotator's share of a pool. It tells of no rank, score, method or other person's label."""

    def __init__(self, pool: Pool, annotator: str) -> None:
        super().__init__(pool.labels, annotator, pool.language, f"pool {pool.name} {pool.time}")
        self.pool, self.origin = pool, f"pool: {pool.name}"
        self._words = set(pool.assigned[annotator])

    def pending(self) -> list[str]:
        return self.pool.pending(self.annotator)

    def progress(self, pending: Sequence[str]) -> tuple[float, str]:
        done = len(self._words) - len(pending)
        return done / len(self._words), f"{done:,} of {len(self._words):,} labelled"

    def excerpts(self, word: str) -> Excerpts:
        return self.pool.excerpts(word)

    def allows(self, word: str) -> bool:
        return word in self._words


class DisputeQueue(Queue):
    """Words on which annotators are split. An answer is an adjudication: it settles gold, and their judgements stay."""

    adjudication = True
    origin = "adjudication"

    def __init__(self, labels: Labels, annotator: str, run: Run) -> None:
        super().__init__(labels, annotator, run.corpus.language.code, "disputes")
        self.run, self._seen = run, set[str]()

    def pending(self) -> list[str]:
        return sorted(self.labels.gold(self.language).disputed)

    def progress(self, pending: Sequence[str]) -> tuple[float, str]:
        self._seen.update(pending)
        return 1 - len(pending) / max(len(self._seen), 1), f"{len(pending):,} left to settle"

    def excerpts(self, word: str) -> Excerpts:
        """What the annotators saw, if the word was in a pool."""
        return Pools(self.labels).kept(word, self.language) or excerpts(self.run, word)

    def about(self, word: str) -> str:
        return "Your decision settles the gold label"

    def frame(self, word: str) -> str:
        return min(disputed_frames(self.labels.gold(self.language), word), default="")
