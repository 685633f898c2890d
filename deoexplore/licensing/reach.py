"""Whether a cue's scope can reach an NPI, to judge by the words between them, and by a parse if there is one."""

from dataclasses import dataclass

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.licensing.clauses import Landmarks, Places
from deoexplore.licensing.environments import CODES

SUBJECT_LENGTH = 6
"""A finite verb within so many tokens of a coordinator shows that it joins clauses."""
RELATIVE_REACH = 7
"""How many tokens may lie between a quantifier and the start of its relative clause."""
DEPTH = 25
"""How many heads above an NPI a parse is followed."""


@dataclass(frozen=True, eq=False)
class Pairs:
    """Cues paired with NPI tokens. The tokens between a pair run from `starts` up to `stops`."""

    cues: np.ndarray
    """The position of the cue."""
    npis: np.ndarray
    """The position of the NPI's first token."""
    starts: np.ndarray
    stops: np.ndarray
    environments: np.ndarray

    def between(self, places: Places) -> np.ndarray:
        """How many words of some kind lie between each pair."""
        return places.count(self.starts, self.stops)

    def is_in(self, *environments: str) -> np.ndarray:
        return np.isin(self.environments, [CODES[environment] for environment in environments])


def reaches(corpus: Corpus, pairs: Pairs, marks: Landmarks) -> np.ndarray:
    """Whether the NPI is in the cue's clause, or in one below it."""
    passes_commas = _crosses_commas(pairs, marks) | _is_under_head(corpus, pairs)
    leaves_brackets = pairs.between(marks.closing_brackets) > pairs.between(marks.opening_brackets)
    leaves_clause = _meets_new_clause(pairs, marks) | _outlasts_clause(pairs, marks) | _runs_on(pairs, marks)
    return passes_commas & ~leaves_brackets & ~leaves_clause


def _crosses_commas(pairs: Pairs, marks: Landmarks) -> np.ndarray:
    """Whether any commas between a pair only set off an aside or the items of a list."""
    commas = pairs.between(marks.commas)
    resumes = marks.commas.last_before(pairs.stops) + 1
    has_subject = marks.subjects.count(resumes, pairs.stops) > 0
    has_verb = marks.finite.count(resumes + 1, pairs.stops) > 0
    npi_is_subject = (resumes == pairs.stops) & _verb_follows(resumes, marks)
    starts_clause = (has_subject | has_verb | npi_is_subject) & ~marks.subordinators.holds(resumes)
    continues = marks.continuers.holds(resumes) | (resumes == pairs.stops)
    # The vilest, dullest game ever.
    continues |= pairs.is_in("superlative") & (marks.commas.first_from(pairs.starts) <= pairs.starts + 1)

    # We can not, I trust, have anything to fear. No person, so far as I know, has any.
    aside_follows_cue = marks.commas.first_from(pairs.starts) <= pairs.starts + 1
    is_aside = (commas >= 2) & (aside_follows_cue | marks.finite.holds(resumes))
    # Nor will you, I feel sure, permit any. It is hard, for all their efforts, to take any.
    aside_starts = np.minimum(marks.commas.first_from(pairs.starts), pairs.stops) + 1
    opens_aside = marks.subjects.holds(aside_starts) | marks.continuers.holds(aside_starts)
    is_aside |= (commas == 2) & opens_aside & ~starts_clause & ~marks.coordinators.holds(resumes)
    return (commas == 0) | (is_aside & (commas == 2)) | ((is_aside | continues) & ~starts_clause)


def _meets_new_clause(pairs: Pairs, marks: Landmarks) -> np.ndarray:
    """Whether a coordinator between a pair starts a clause of its own: *it is not ours and we welcome any help*."""
    after = marks.coordinators.positions + 1
    joins_clauses = Places(marks.coordinators.positions[marks.subjects.holds(after) | _verb_follows(after, marks)])

    coordinator = np.minimum(joins_clauses.first_from(pairs.starts), pairs.stops)
    # A clause may be joined to a subordinate one, and stay in its scope: if it rains and we have any.
    is_subordinate = pairs.is_in("conditional", "question")
    # No goods and no persons were ever taken: the first verb is still to come.
    is_subject = pairs.is_in("negative", "weak", "universal") & (marks.finite.count(pairs.starts, coordinator) == 0)
    is_subject &= ~marks.subjects.holds(coordinator + 1) & ~marks.finite.holds(pairs.cues - 1)
    # A negation reaches along "or", but seldom along "and": three cents for a letter not sealed and any other for six.
    is_conjunct = marks.coordinators.holds(pairs.npis - 1) & pairs.is_in("negation", "lexical")
    return ((coordinator < pairs.stops) & ~is_subordinate & ~is_subject) | is_conjunct


def _verb_follows(positions: np.ndarray, marks: Landmarks) -> np.ndarray:
    """Whether a finite verb comes soon enough after each position for what starts there to be its subject."""
    verb = marks.finite.first_from(positions)
    interruptions = [places.first_from(positions) for places in (marks.subordinators, marks.commas, marks.stops)]
    return (verb < positions + SUBJECT_LENGTH) & (verb < np.min(interruptions, axis=0))


def _outlasts_clause(pairs: Pairs, marks: Landmarks) -> np.ndarray:
    """Whether more finite verbs lie between a pair than there are clauses for: *if it is late they will take any*."""
    clauses = pairs.between(marks.subordinators) + pairs.between(marks.coordinators) + pairs.between(marks.commas) // 2
    subjects = pairs.between(marks.subjects)
    # These have their own verb behind them. Any further one needs a subject: do not think it is any good.
    allowed = np.where(pairs.is_in("lexical"), subjects, 1)
    allowed = np.where(pairs.is_in("negation", "negative"), np.maximum(subjects, 1), allowed)
    allowed = np.where(pairs.is_in("universal", "superlative"), np.minimum(subjects, clauses == 0), allowed)
    return pairs.between(marks.finite) > clauses + allowed


def _runs_on(pairs: Pairs, marks: Landmarks) -> np.ndarray:
    """Whether a new clause starts between a pair with nothing to mark it: *i wasnt hungry i just wanted any seat*."""
    subjects = marks.subjects.positions
    # A subject pronoun may also be an object, so it counts only if its verb is plain to see, or it cannot be one.
    starters = Places(subjects[marks.nominatives.holds(subjects) | marks.finite.holds(subjects + 1)])
    links = sum(pairs.between(places) for places in (marks.subordinators, marks.coordinators, marks.embedders))
    # The cue's own subject may follow it: if we had any, nor do I see any.
    is_fronted = ~marks.subjects.holds(pairs.cues - 1) & (marks.subjects.count(pairs.starts, pairs.starts + 2) > 0)
    own_subject = pairs.is_in("conditional") | is_fronted
    is_unpunctuated = pairs.between(marks.commas) == 0
    return pairs.is_in("negation", "conditional") & is_unpunctuated & (pairs.between(starters) > links + own_subject)


def in_relative_clause(pairs: Pairs, marks: Landmarks) -> np.ndarray:
    """Whether a relative clause starts soon after the cue, before its verb and before the NPI."""
    opening = np.minimum(marks.subordinators.first_from(pairs.starts), marks.subjects.first_from(pairs.starts))
    is_soon = (opening < pairs.stops) & (opening <= pairs.starts + RELATIVE_REACH)
    return is_soon & (marks.finite.count(pairs.starts, opening) == 0) & (marks.commas.count(pairs.starts, opening) == 0)


def _is_under_head(corpus: Corpus, pairs: Pairs) -> np.ndarray:
    """Whether a parse puts the NPI under the verb that a negation or conjunction modifies.

    It reads no relations, so any scheme will do. Other cues attach in too many ways for that.
    """
    reached = np.zeros(len(pairs.cues), bool)
    if "head" not in corpus.columns:
        return reached
    sentences = corpus.sentence_bounds(pairs.cues)[0]

    def heads(positions: np.ndarray) -> np.ndarray:
        numbers = corpus.column_at("head", positions)
        return np.where(numbers > 0, sentences + numbers - 1, positions)

    verbs, ancestors = heads(pairs.cues), pairs.npis
    for _ in range(DEPTH):
        ancestors = heads(ancestors)
        reached |= ancestors == verbs
    return reached & pairs.is_in("negation", "conditional", "question")
