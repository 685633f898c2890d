"""A word's uses: its occurrences split by supertag, by the corpus's own tag, or by frame.

A use's licensing rate is the number of NPIs that it is credited with, per occurrence of the use.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Lines
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import EDGE
from deoexplore.errors import DeoError, check_type
from deoexplore.labels.gold import Gold
from deoexplore.lexicon.tagger.model import Tagger
from deoexplore.ranking import frames
from deoexplore.ranking.run import Run
from deoexplore.ranking.uses import licensed
from deoexplore.semantics.polarity.tags import tag_frame
from deoexplore.study.evaluation import lemmas

SUPERTAG, TAG, FRAME = "supertag", "tag", "frame"
SAMPLE = 1000
"""At most this many occurrences are supertagged in contexts, and as many elsewhere."""
REACH = 12
"""The tagger reads the sentence up to this many tokens either side."""
NOTABLE = 3
"""A frame that is not usual is a use if so many contexts hold it, and so many times as often as they hold the word."""


def ways(corpus: Corpus, has_model: bool) -> list[str]:
    """How uses can be told apart, the best way first."""
    is_possible = {SUPERTAG: has_model, TAG: "tag" in corpus.columns, FRAME: True}
    return [way for way, possible in is_possible.items() if possible]


def _chosen_way(by: str | None, possible: list[str]) -> str:
    if not by:
        return possible[0]
    if by not in (SUPERTAG, TAG, FRAME):
        raise DeoError(f"Uses are split by supertag, tag or frame, not by {by!r}.", setting="by")
    if by not in possible:
        cause = "the workspace has no model for the language" if by == SUPERTAG else "the corpus has none"
        raise DeoError(f"Uses cannot be split by {by}: {cause}. Split them by {' or '.join(possible)}.", setting="by")
    return by


class Uses:
    """`table` has a row for each use, and `lines` its examples. A phrase has the tag of its first word.

    A use goes by the frame that a judgement of it carries: a particle, a tag in brackets, or "" for all other uses.
    """

    def __init__(
        self, run: Run, word: str, by: str | None = None, tagger: Tagger | None = None, model_name: str = ""
    ) -> None:
        check_type(tagger, Tagger | None, "a model, or the name of one that the workspace keeps")
        self.model_name = model_name
        self.run, self.word = run, run.lookup(word)
        self.by = _chosen_way(by, ways(run.corpus, tagger is not None))
        corpus = run.corpus
        every, in_context = run.occurrences(word)
        self.occurrences = len(every)
        lines = run.lines(word)
        self._contexts = replace(lines, marks={"npi": lines.marks["npi"]}, notes={})
        context_counts = _times(every.starts, self._contexts.starts)

        rows, weight = np.arange(len(every)), np.ones(len(every))
        if self.by == FRAME:
            use = self._particles(every, context_counts)
        elif self.by == SUPERTAG and tagger:
            rows, weight = _sample(in_context)
            use = _supertags(tagger, every[rows])
        else:
            use = corpus.values("tag")[corpus.column_at("tag", every.starts)]
        self._use, self._names = pd.factorize(np.where(pd.isna(use), "", use))
        self._read, self._in_context = every[rows], in_context[rows]
        # Where only a share of the contexts was read, they stand against that share of each use's occurrences.
        exposure = np.bincount(self._use, weight) / weight[self._in_context].max(initial=1)
        self._credit = licensed(run, self.word, self._read.starts, self._use, exposure)
        self._counts = {
            "occurrences": weight,
            "contexts": context_counts[rows] * weight,
            "licensed": self._credit * weight,
        }
        self._frames = [tag_frame(corpus.language, name) if name and self.by != FRAME else name for name in self._names]

    @property
    def description(self) -> str:
        if not self.occurrences:
            return self.run.explain(self.word)
        model = f", with the model “{self.model_name}”" if self.by == SUPERTAG and self.model_name else ""
        said = f"Split by {self.by}{model}. Occurrences: {self.occurrences:,}"
        if len(self._read) < self.occurrences:
            return f"{said}, of which {len(self._read):,} were tagged, so the counts are estimates."
        return f"{said}."

    @cached_property
    def table(self) -> pd.DataFrame:
        """The commonest use first: `use, frame, occurrences, share, contexts, licensed, licensing_rate, example`."""
        sums = pd.DataFrame(self._counts).groupby(self._use).sum()
        table = sums.round({"occurrences": 0, "contexts": 0, "licensed": 2}).astype(
            {"occurrences": int, "contexts": int}
        )
        table["licensing_rate"] = table["licensed"] / sums["occurrences"]
        table.insert(0, "use", [self._title(name) for name in self._names])
        table.insert(1, "frame", self._frames)
        table.insert(3, "share", sums["occurrences"] / self.occurrences)
        table["example"] = [self._example(frame) for frame in self._frames]
        return table.sort_values(["occurrences", "use"], ascending=[False, True], ignore_index=True)

    def labelled(self, gold: Gold) -> pd.DataFrame:
        """The table, with the gold `label` of each use's own frame."""
        judged = gold.frames(self.word, lemmas(self.run).get(self.word))
        return self.table.assign(label=[judged.get(frame, "") for frame in self.table["frame"]])

    def lines(self, frame: str) -> Lines:
        """The contexts of the use with this `frame`, those where it has most credit first.

        Example:
            ws.uses(run, "refuse").lines("to").table()
        """
        has = self._has(frame)
        credit = pd.Series(self._credit[has], self._read.starts[has]).reindex(self._contexts.starts).to_numpy()
        of_this_use = np.flatnonzero(np.isfinite(credit))
        return self._contexts[of_this_use[np.argsort(-credit[of_this_use], kind="stable")]]

    def other_lines(self, frame: str) -> Lines:
        """The occurrences of a use outside contexts."""
        return self._read[self._has(frame) & ~self._in_context]

    def _has(self, frame: str) -> np.ndarray:
        return np.isin(self._use, [number for number, own in enumerate(self._frames) if own == frame])

    def _title(self, name: str) -> str:
        return f"{self.word} + {name}" if name and self.by == FRAME else name or "other"

    def _example(self, frame: str) -> str:
        lines = self.lines(frame) or self._read[self._has(frame)]
        return "{left} [{match}] {right}".format(**lines[:1].table().iloc[0]).strip()

    def _particles(self, every: Lines, context_counts: np.ndarray) -> np.ndarray:
        """The nearest particle after each occurrence, if it makes a usual frame of the word or a notable one."""
        which, particles = pd.factorize(frames.particle_after(self.run.corpus, every.stops - 1))
        counts, contexts = np.bincount(which), np.bincount(which, context_counts)
        is_overrepresented = contexts * len(every) >= NOTABLE * counts * context_counts.sum()
        notable = (contexts >= NOTABLE) & is_overrepresented
        usual = np.isin(particles, self.run.frames(self.word)["particle"])
        return np.where(usual | notable, particles, "")[which]


def _times(positions: np.ndarray, among: np.ndarray) -> np.ndarray:
    """How often each position is among some others."""
    among = np.sort(among)
    return np.searchsorted(among, positions, "right") - np.searchsorted(among, positions)


def _sample(kinds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Up to SAMPLE rows of each kind, the same each time, and how many rows each stands for."""
    random, weight = np.random.default_rng(0), np.zeros(len(kinds))
    for kind in np.unique(kinds):
        rows = np.flatnonzero(kinds == kind)
        weight[random.permutation(rows)[:SAMPLE]] = max(len(rows) / SAMPLE, 1)
    return np.flatnonzero(weight), weight[weight > 0]


def _supertags(tagger: Tagger, lines: Lines) -> np.ndarray:
    window = lines.corpus.window(lines.starts, REACH, REACH)
    inside = window != EDGE
    sentences = [words[keep] for words, keep in zip(lines.corpus.vocabulary.written[window], inside, strict=True)]
    keywords = inside[:, :REACH].sum(axis=1)
    return np.array([tags[at] for tags, at in zip(tagger.tag_running(sentences), keywords, strict=True)], object)
