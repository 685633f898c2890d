"""A word's usual frames: the particles that follow it, as in *refrain from* and *prevent … from*."""

import numpy as np
import pandas as pd

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import Units
from deoexplore.ranking.arrays import largest
from deoexplore.ranking.contexts import Contexts

FARTHEST = 4
"""How many tokens after the word its particle can be."""
COMMON = 50
MIN_SHARE = 0.05
MIN_LIFT = 3
USUAL_SHARE = 0.4


def frame_name(word: str, particle: str, gap: bool) -> str:
    return f"{word} … {particle}" if gap else f"{word} {particle}"


def particles(corpus: Corpus, units: Units) -> np.ndarray:
    """Whether each unit is one of the language's particles or, if it lists none, one of the commonest words."""
    if listed := corpus.language.particles:
        return units.flags(map(corpus.language.fold, listed))
    return np.isin(np.arange(len(units)), largest(units.counts * units.is_word, COMMON))


def particle_after(corpus: Corpus, positions: np.ndarray) -> np.ndarray:
    """The first particle to follow each position, as a judgement names a frame: "of" in *clear him of*. Else ""."""
    following = _particles_after(corpus, positions)
    return corpus.forms.words[following[np.arange(len(following)), (following > 0).argmax(axis=1)]]


def _particles_after(corpus: Corpus, positions: np.ndarray) -> np.ndarray:
    """The forms that follow each position, with 0 for those that are no particle or lie past a punctuation mark."""
    forms = corpus.forms
    window = forms.of[corpus.window(positions, 0, FARTHEST)[:, 1:]]
    return window * (particles(corpus, forms)[window] & np.logical_and.accumulate(forms.is_word[window], axis=1))


def frames(corpus: Corpus, word: str, ends: np.ndarray, in_context: np.ndarray) -> pd.DataFrame:
    """The frames of the occurrences that end at these positions, commonest first.

    A frame is listed if it has two occurrences, MIN_SHARE of the word's, and MIN_LIFT times what chance would give.
    """
    forms, found, window = corpus.forms, [], _particles_after(corpus, ends)
    for gap, following in enumerate([window[:, :1], window[:, 1:] * (window[:, :1] == 0)]):
        for particle in np.unique(following[following > 0]):
            has = (following == particle).any(axis=1)
            chance = forms.counts[particle] / corpus.words * following.shape[1]
            if has.sum() >= 2 and has.mean() >= max(MIN_SHARE, min(MIN_LIFT * chance, USUAL_SHARE)):
                name = forms.words[particle]
                found.append((frame_name(word, name, bool(gap)), name, has.sum(), has.mean(), in_context[has].sum()))
    table = pd.DataFrame(found, columns=["frame", "particle", "occurrences", "share", "in_contexts"])
    return table.sort_values(["occurrences", "frame"], ascending=[False, True], ignore_index=True)


def usual_frames(corpus: Corpus, contexts: Contexts) -> dict[str, str]:
    """Each word's commonest frame in its NPI contexts, if the particle follows at once in USUAL_SHARE of them."""
    units, vocabulary = contexts.units, contexts.vocabulary
    adjacent = (np.diff(contexts.positions) == 1) & (np.diff(contexts.rows) == 0)
    at = np.flatnonzero(adjacent & particles(corpus, vocabulary)[units[1:]])
    pairs, counts = np.unique(units[at].astype(np.int64) * len(vocabulary) + units[at + 1], return_counts=True)
    words, following = np.divmod(pairs, len(vocabulary))
    usual = np.flatnonzero(counts >= np.maximum(2, USUAL_SHARE * contexts.inside[words]))
    usual = usual[np.argsort(counts[usual], kind="stable")]
    names = zip(vocabulary.words[words[usual]], vocabulary.words[following[usual]], strict=True)
    return {word: frame_name(word, particle, False) for word, particle in names}
