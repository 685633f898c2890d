"""Where the words that mark clauses stand, and a quick guess at the environment of every token of a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np
import regex

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import Shard, expand_spans
from deoexplore.licensing.cues import find_cues
from deoexplore.licensing.environments import CODES, NONE, QUESTION
from deoexplore.licensing.rules import FOLLOWING_REACH, REACH, ClauseWords, Rules, complete_rules
from deoexplore.work.cache import cached

NOWHERE = 2**62
"""A position after every other. Its negative is before every other."""


class Places:
    """The positions of one kind of word, in order. Each method answers for many spans or positions at once."""

    def __init__(self, positions: np.ndarray) -> None:
        self.positions = positions
        self._padded = np.concatenate([[-NOWHERE], positions, [NOWHERE]])

    def count(self, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
        """How many lie in each span."""
        return np.maximum(np.searchsorted(self._padded, stops) - np.searchsorted(self._padded, starts), 0)

    def first_from(self, positions: np.ndarray) -> np.ndarray:
        """The first at or after each position."""
        return self._padded[np.searchsorted(self._padded, positions)]

    def last_before(self, positions: np.ndarray) -> np.ndarray:
        """The last before each position."""
        return self._padded[np.searchsorted(self._padded, positions) - 1]

    def holds(self, positions: np.ndarray) -> np.ndarray:
        """Whether there is one at each position."""
        return self.first_from(positions) == positions


@dataclass(frozen=True, eq=False)
class Landmarks:
    """The places of each kind of `ClauseWords`, and of question marks."""

    stops: Places
    commas: Places
    opening_brackets: Places
    closing_brackets: Places
    coordinators: Places
    subordinators: Places
    subjects: Places
    nominatives: Places
    embedders: Places
    finite: Places
    continuers: Places
    question_marks: Places

    @classmethod
    def among(cls, corpus: Corpus, positions: np.ndarray, tokens: np.ndarray, words: ClauseWords) -> "Landmarks":
        """Find the landmarks among some positions, given the token id at each."""
        lists = {key.name: getattr(words, key.name) for key in fields(words)}
        lists["question_marks"] = corpus.language.rate.question_marks
        kinds = {
            name: corpus.forms.flags(map(corpus.language.fold, listed))[corpus.forms.of]
            for name, listed in lists.items()
        }
        rows = np.flatnonzero(np.any(list(kinds.values()), axis=0)[tokens])
        positions, tokens = positions[rows], tokens[rows]
        return cls(**{name: Places(positions[is_kind[tokens]]) for name, is_kind in kinds.items()})


class TokenEnvironments(NamedTuple):
    """For each token of a shard: the code of its environment and the position of its licenser, or else `NONE`."""

    environments: np.ndarray
    licensers: np.ndarray


@cached
def _rules(corpus: Corpus) -> Rules:
    return complete_rules(corpus.language)


def environments_in(corpus: Corpus, shard: Shard, lexical: Sequence[str] = ()) -> TokenEnvironments:
    """Guess the environment of every token of a shard, from the nearest licenser since the last comma or stop.

    It has the licensers that NPI tokens have, but is quicker and rougher about their reach. It leaves out those that
    need a relative clause or serve only some NPIs, and inverted auxiliaries. A licenser that may follow its NPI, as
    German *nicht* does, also reaches back to the last comma or stop.

    Args:
        corpus: The corpus.
        shard: One of `corpus.shards()`.
        lexical: Lexical licensers, as forms or lemmas, best first.

    Example:
        is_licensed = environments_in(corpus, corpus.shards()[0], ["refuse"]).environments != NONE
    """
    rules = _rules(corpus)
    positions = np.arange(shard.start, shard.start + shard.size)
    marks = Landmarks.among(corpus, positions, shard.tokens, rules.clauses)
    sentences = Places(shard.sentences + np.int64(shard.start))
    environments = np.full(shard.size, NONE, np.int8)
    licensers = np.full(shard.size, NONE, np.int64)

    def paint(starts: np.ndarray, stops: np.ndarray, codes: np.ndarray, by: np.ndarray) -> None:
        covered, _ = expand_spans(starts - shard.start, stops - shard.start)
        environments[covered] = np.repeat(codes, stops - starts)
        licensers[covered] = np.repeat(by, stops - starts)

    asked = marks.question_marks.positions
    openings = [sentences.last_before(asked + 1), marks.stops.last_before(asked) + 1, asked - REACH]
    openings.append(marks.question_marks.last_before(asked) + 1)
    paint(np.max(openings, axis=0), asked, np.full(len(asked), CODES[QUESTION]), asked)

    cues = find_cues(corpus, positions, shard.tokens, rules.licensers, lexical)
    serves_unknown_npis = np.array([bool(regex.fullmatch(rule.npi, "")) for rule in cues.rules])
    is_plain = (cues.values("relative") == "") & cues.values("in_questions") & serves_unknown_npis[cues.rule_numbers]
    # Closed-class licensers are painted last, since they are surer than the lexical ones.
    # One that follows only after certain words, as in *as yet no one*, is left to reach forwards.
    follows_freely = np.array([rule.follows and not rule.before for rule in cues.rules])[cues.rule_numbers]
    for chosen in (is_plain & cues.is_open_class, is_plain & ~cues.is_open_class):
        stops = cues.positions[chosen & follows_freely]
        limits = [places.last_before(stops) + 1 for places in (marks.stops, marks.commas, Places(stops))]
        limits += [sentences.last_before(stops + 1), stops - FOLLOWING_REACH - 1]
        paint(np.max(limits, axis=0), stops, cues.environments[chosen & follows_freely], stops)

        starts = cues.positions[chosen] + 1
        ends = [places.first_from(starts) for places in (sentences, marks.stops, marks.commas, marks.closing_brackets)]
        ends += [starts + cues.values("reach")[chosen] + 1, np.append(starts, NOWHERE)[1:]]
        paint(starts, np.min(ends, axis=0), cues.environments[chosen], starts - 1)
    return TokenEnvironments(environments, licensers)
