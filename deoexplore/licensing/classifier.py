"""Guess the environment and licenser of NPI tokens.

A token that fits one of the language's `uses` needs no licenser. Every other is paired with each cue near it. Pairs
that the cue's scope cannot reach are dropped, and of the rest the least remote wins. A question mark competes too.
A token that is left over is free-choice, or no NPI.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import expand_spans
from deoexplore.licensing import reach
from deoexplore.licensing.clauses import Landmarks
from deoexplore.licensing.cues import SURE_REACH, Cues, find_cues
from deoexplore.licensing.environments import (
    CODES,
    COMPARATIVE,
    FREE_CHOICE,
    NEGATIVE,
    NONE,
    NOT_NPI,
    QUESTION,
    SUPERLATIVE,
    WEAK,
)
from deoexplore.licensing.patterns import match_uses, matching, name_npis
from deoexplore.licensing.rules import FOLLOWING_REACH, REACH, Rules

# A pair's remoteness is the number of tokens between, plus these.
PER_COMMA = 2
PER_COORDINATOR = 4
PER_SUBORDINATOR = 4
FOR_LEXICAL = 9
"""So *not* wins in *not barred by any law*, and the verb in *not clear why they should all refuse any help*."""
FOR_UNIVERSAL = 12
"""So *than* wins in *better than any that we ever had*."""
FOR_UNSURE = 6
"""Added for a lexical licenser from low in the run."""
FOR_DOUBTFUL = 50
"""Added where a clause seems to end between the two."""
FOR_FOLLOWING = 5
OF_QUESTION = 18
"""The remoteness of a question mark, wherever it stands."""

TAG_LENGTH = 3
"""A question tag has at most so many tokens."""
BATCH = 50_000
"""So many tokens are classified at a time, so that memory does not grow with the corpus."""


class Guesses(NamedTuple):
    """For each NPI token: the code of its environment, and its licenser's span, which is empty if it has none."""

    environments: np.ndarray
    licenser_starts: np.ndarray
    licenser_stops: np.ndarray


class _Candidates(NamedTuple):
    """Possible licensers, each for the NPI token that has the number in `rows`."""

    rows: np.ndarray
    remoteness: np.ndarray
    environments: np.ndarray
    starts: np.ndarray
    stops: np.ndarray

    def only(self, chosen: np.ndarray) -> "_Candidates":
        return _Candidates(*(column[chosen] for column in self))


def classify(corpus: Corpus, starts: np.ndarray, stops: np.ndarray, rules: Rules, lexical: Sequence[str]) -> Guesses:
    """Guess for the NPI tokens that have these starts and stops, in the order of the text."""
    npis = name_npis(corpus, starts, stops)
    environments = match_uses(corpus, starts, stops, rules.uses)
    licenser_starts, licenser_stops = starts.copy(), starts.copy()
    is_free_choice = npis.isin([corpus.language.fold(npi) for npi in rules.free_choice])

    undecided = np.flatnonzero(environments == NONE)
    environments[undecided] = np.where(is_free_choice[undecided], CODES[FREE_CHOICE], CODES[NOT_NPI])
    for first in range(0, len(undecided), BATCH):
        rows = undecided[first : first + BATCH]
        batch = _Batch(corpus, starts[rows], stops[rows], npis[rows], is_free_choice[rows], rules)
        best = batch.best_licensers(lexical)
        licensed = rows[best.rows]
        environments[licensed] = best.environments
        licenser_starts[licensed], licenser_stops[licensed] = best.starts, best.stops
    return Guesses(environments, licenser_starts, licenser_stops)


class _Batch:
    """Some NPI tokens, and the text around them."""

    def __init__(
        self,
        corpus: Corpus,
        starts: np.ndarray,
        stops: np.ndarray,
        npis: pd.Categorical,
        is_free_choice: np.ndarray,
        rules: Rules,
    ) -> None:
        self.corpus, self.rules = corpus, rules
        self.starts, self.stops, self.npis = starts, stops, npis
        self.needs_licenser = ~is_free_choice & ~npis.isin(list(rules.only_in))
        """Whether each token's NPI has no common use without a licenser, beyond those that patterns find."""
        sentence_starts, sentence_stops = corpus.sentence_bounds(starts)
        first = np.maximum(sentence_starts, starts - REACH - 1)
        last = np.minimum(sentence_stops, stops + REACH)
        around = _positions_in(first, last)
        self.marks = Landmarks.among(corpus, around, corpus.column_at("tokens", around), rules.clauses)

        self.clause_starts = np.maximum(first, self.marks.stops.last_before(starts) + 1)
        self.clause_starts = np.maximum(self.clause_starts, self.marks.question_marks.last_before(starts) + 1)
        self.clause_stops = np.minimum(last, self.marks.stops.first_from(stops))
        question_marks = self.marks.question_marks.first_from(stops)
        # The mark may be the clause's own stop, as the Greek one is, which is a semicolon.
        self.in_question = (question_marks <= self.clause_stops) & (question_marks < last)

    def best_licensers(self, lexical: Sequence[str]) -> _Candidates:
        """The least remote licenser of each token that has any."""
        found = zip(self._words(lexical), self._question_marks(), strict=True)
        candidates = _Candidates(*map(np.concatenate, found))
        candidates = candidates.only(self._npi_allows(candidates))
        order = np.lexsort((candidates.remoteness, candidates.rows))
        return candidates.only(order[np.diff(candidates.rows[order], prepend=-1) > 0])

    def _npi_allows(self, candidates: _Candidates) -> np.ndarray:
        """Whether each candidate's environment is one that its NPI takes."""
        allowed = np.ones(len(candidates.rows), bool)
        for npi, environments in self.rules.only_in.items():
            is_this_npi = np.asarray(self.npis == npi)[candidates.rows]
            allowed &= ~is_this_npi | np.isin(candidates.environments, [CODES[name] for name in environments])
        return allowed

    def _question_marks(self) -> _Candidates:
        marks = np.minimum(self.marks.question_marks.first_from(self.stops), self.clause_stops)
        # A tag asks nothing of the clause before it: it might be anywhere, mightn't it?
        comma = self.marks.commas.last_before(marks)
        is_tag = (comma >= self.stops) & (marks - comma <= TAG_LENGTH + 1) & self.marks.subjects.holds(marks - 1)
        rows = np.flatnonzero(self.in_question & ~(is_tag & self.marks.finite.holds(comma + 1)))
        remoteness, environments = np.full(len(rows), OF_QUESTION), np.full(len(rows), CODES[QUESTION])
        return _Candidates(rows, remoteness, environments, marks[rows], marks[rows] + 1)

    def _pair_with_cues(self, lexical: Sequence[str]) -> tuple[Cues, np.ndarray, np.ndarray]:
        """Find the cues near the tokens. Each pair that a rule allows has a cue's number and a token's row."""
        last = np.minimum(self.clause_stops, self.marks.commas.first_from(self.stops))
        last = np.minimum(last, self.stops + FOLLOWING_REACH + 1)
        first = self.clause_starts
        searched = _positions_in(first, last)
        cues = find_cues(
            self.corpus, searched, self.corpus.column_at("tokens", searched), self.rules.licensers, lexical
        )

        numbers, offsets = expand_spans(np.searchsorted(cues.positions, first), np.searchsorted(cues.positions, last))
        rows = np.repeat(np.arange(len(first)), np.diff(offsets))
        allowed = self._rule_allows(cues, numbers, rows)
        return cues, numbers[allowed], rows[allowed]

    def _words(self, lexical: Sequence[str]) -> _Candidates:
        """The cues that can license each token."""
        cues, numbers, rows = self._pair_with_cues(lexical)
        at = cues.positions[numbers]
        follows = at >= self.stops[rows]
        gap_starts = np.where(follows, self.stops[rows], at + 1)
        gap_stops = np.where(follows, at, self.starts[rows])
        pairs = reach.Pairs(at, self.starts[rows], gap_starts, gap_stops, cues.environments[numbers])

        reaches = reach.reaches(self.corpus, pairs, self.marks)
        reaches &= ~cues.is_unsure[numbers] | (pairs.between(self.marks.commas) == 0)
        remoteness = self._remoteness(pairs) + FOR_DOUBTFUL * ~reaches
        remoteness += FOR_FOLLOWING * follows + FOR_UNSURE * cues.is_unsure[numbers]
        candidates = _Candidates(rows, remoteness, pairs.environments, at + 1 - cues.values("length")[numbers], at + 1)

        # A token that can be nothing but an NPI takes a doubtful licenser if it has no other.
        is_plausible = reaches | (self.needs_licenser[rows] & pairs.is_in(SUPERLATIVE, COMPARATIVE, NEGATIVE, WEAK))
        lacks_relative = self._npi_matches(cues, "relative", numbers, rows) & ~reach.in_relative_clause(
            pairs, self.marks
        )
        return candidates.only(is_plausible & ~lacks_relative)

    def _npi_matches(self, cues: Cues, key: str, numbers: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Whether each NPI matches the regular expression that its cue's rule has under a key."""
        names = self.npis.categories.to_numpy()
        matches = np.array([matching(names, getattr(rule, key)) for rule in cues.rules])
        return matches[cues.rule_numbers[numbers], self.npis.codes[rows]]

    def _rule_allows(self, cues: Cues, numbers: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Whether the rule of each cue is for this NPI, on this side, and at this distance."""
        at = cues.positions[numbers]
        gap = self.starts[rows] - at - 1
        is_trusted = cues.is_unsure[numbers] & self.needs_licenser[rows]
        precedes = (gap >= 0) & (gap <= np.where(is_trusted, SURE_REACH, cues.values("reach")[numbers]))
        skip = self.corpus.language.rate.skip * cues.is_open_class[numbers]
        follows = (at >= self.stops[rows] + skip) & cues.values("follows")[numbers]
        suits_sentence = cues.values("in_questions")[numbers] | ~self.in_question[rows]
        return self._npi_matches(cues, "npi", numbers, rows) & (precedes | follows) & suits_sentence

    def _remoteness(self, pairs: reach.Pairs) -> np.ndarray:
        remoteness = pairs.stops - pairs.starts
        remoteness += FOR_LEXICAL * pairs.is_in("lexical") + FOR_UNIVERSAL * pairs.is_in("universal")
        remoteness += PER_COMMA * pairs.between(self.marks.commas)
        remoteness += PER_COORDINATOR * pairs.between(self.marks.coordinators)
        return remoteness + PER_SUBORDINATOR * pairs.between(self.marks.subordinators)


def _positions_in(starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """Each position that is in any of some spans, once and in order. The starts must be in order."""
    stops = np.maximum.accumulate(stops)
    starts = np.maximum(starts, np.append(0, stops[:-1]))
    return expand_spans(starts, stops)[0]
