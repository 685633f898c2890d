"""Feature templates. A feature is a template's value at a token together with a tag, hashed to a 64-bit key.

A template joins traits with commas, and `word-1` is the word one token back. `Words.traits` and `Dictionary.guess`
define the traits. A change to any of them changes what saved weights mean, and so needs a new `storage.FORMAT`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from deoexplore.corpus.shards import expand_spans
from deoexplore.lexicon.tagger.dictionary import Dictionary
from deoexplore.lexicon.tagger.lattice import Lattice
from deoexplore.lexicon.tagger.tokens import CHARACTER_SETS, Tokens, joined

_CONTEXT = "lexeme word word-1 word+1 word,word-1 word,word+1"
_AFFIXES = "prefix1 prefix2 prefix3 suffix1 suffix2 suffix3 suffix4"
DICTIONARY_WEIGHT = 0.3
"""The fixed weight of the dictionary's log P(tag | word). It decides between tags that never competed in training."""


@dataclass(frozen=True)
class FeatureSet:
    """Templates that are paired with the tag, templates that are paired with its class, and how to fit them."""

    with_tag: str
    with_class: str
    variance: float
    """σ² of the Gaussian prior."""
    step: float
    """AdaGrad's step size."""
    extended: bool
    """Whether the dictionary's estimate of a tag is a feature, and transitions are shared within classes."""


FEATURE_SETS = {
    "extended": FeatureSet(
        f"""bias {_CONTEXT} {_AFFIXES} word-2 word+2 lexeme-1 lexeme+1 lexeme-3 lexeme,word+1 opening closing
        shape,first shape,frequency,first shape-1 shape+1 suffix2-1 suffix2+1 inflection frequency
        tags tags-1 tags+1 likeliest-2 likeliest-1 likeliest+1 likeliest+2
        class+1,class+2,class+3 class-1,class-2,class-3
        classes-1 classes+1 classes-1,classes-2 classes+1,classes+2 classes-1,classes+1 classes,inflection
        lexeme,classes-1 lexeme,classes+1 word,classes-1 word,classes+1 word,classes+1,classes+2
        inflection,classes-1""",
        """bias lexeme word-1 word+1 likeliest-1 likeliest+1 inflection,likeliest-1 inflection,classes+1 suffix2
        shape,first classes,classes-1,classes+1 classes-1,classes-2 classes+1,classes+2""",
        variance=0.5,
        step=0.1,
        extended=True,
    ),
    "published": FeatureSet(
        f"{_CONTEXT} {_AFFIXES} prefix4 {' '.join(CHARACTER_SETS)}", "", variance=5.0, step=0.3, extended=False
    ),
}


class Features:
    """The lattice of some tokens, and the features of its cells.

    Each dictionary speaks for the tokens that come with it. With `gold`, a token's right tag always has a cell.
    """

    def __init__(
        self,
        tokens: Tokens,
        dictionaries: Sequence[tuple[Dictionary, np.ndarray]],
        chosen: FeatureSet,
        gold: np.ndarray | None = None,
    ) -> None:
        self.chosen, self.classes = chosen, dictionaries[0][0].classes
        traits = {name: trait[tokens.word] for name, trait in tokens.words.traits.items()}
        here = np.arange(len(tokens))
        traits |= {"first": (tokens.before == 0).astype(np.uint64)}
        traits |= {"opening": traits["word"][here - tokens.before], "closing": traits["word"][here + tokens.after]}
        parts = []
        for dictionary, rows in dictionaries:
            wanted, word = np.unique(tokens.word[rows], return_inverse=True)
            guess = dictionary.guess(tokens.words, wanted)
            for name, trait in guess.traits.items():
                traits.setdefault(name, np.zeros(len(tokens), np.uint64))[rows] = trait[word]
            row, tag = _cells(guess.allowed, word, None if gold is None else gold[rows])
            parts.append((rows[row], tag, guess.probability[word[row], tag], guess.seen[word[row], tag]))
        token, tag, probability, seen = map(np.concatenate, zip(*parts, strict=True))
        order = np.argsort(token, kind="stable")
        self.lattice = Lattice(tokens, token[order], tag[order])
        log_p = np.log(probability[order].clip(2.0**-12, 1))
        self._seen, self._surprise = seen[order], -log_p / np.log(2)
        self.base = (DICTIONARY_WEIGHT if chosen.extended else 0.0) * log_p
        """Each cell's score before any weight is learned."""
        self._frequency = traits["frequency"]
        self._with_tag = [_values(template, tokens, traits) for template in chosen.with_tag.split()]
        self._with_class = [_values(template, tokens, traits) for template in chosen.with_class.split()]

    def keys(self, cells: np.ndarray) -> Iterator[np.ndarray]:
        """For each template, the key of each cell."""
        token, tag = self.lattice.token[cells], self.lattice.tag[cells]
        for templates, label in (self._with_tag, tag), (self._with_class, self.classes[tag]):
            label = label.astype(np.uint64)
            yield from (values[token] + label for values in templates)
        if self.chosen.extended:
            yield joined("surprise", self._surprise[cells], self._frequency[token])
            yield joined("seen", self._seen[cells], self._frequency[token])
            yield joined("seen with", self._seen[cells], tag)

    def pair_keys(self, first: np.ndarray, second: np.ndarray) -> Iterator[np.ndarray]:
        """For each template of two tags in a row, the key of each pair."""
        yield joined("pair", first, second)
        if self.chosen.extended:
            yield joined("pair", self.classes[first], second)
            yield joined("pair", first, self.classes[second])
            yield joined("pair", self.classes[first], self.classes[second])


def _cells(allowed: np.ndarray, word: np.ndarray, gold: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
    """The token and tag of each cell.

    A token whose gold tag is not allowed gets that tag alone: as a rival it would teach that unlikely tags win.
    """
    # The allowed tags of all words are laid end to end, and each token takes its word's stretch of them.
    counts = allowed.sum(axis=1)
    stops = np.cumsum(counts)[word]
    missed = np.zeros(len(word), bool) if gold is None else ~allowed[word, gold]
    cell_counts = np.where(missed, 1, counts[word])
    places, offsets = expand_spans(stops - cell_counts, stops)
    tag = allowed.nonzero()[1][places]
    if gold is not None:
        tag[offsets[:-1][missed]] = gold[missed]
    return np.repeat(np.arange(len(word)), np.diff(offsets)), tag


def _values(template: str, tokens: Tokens, traits: dict[str, np.ndarray]) -> np.ndarray:
    parts = re.findall(r"(\w+)([+-]\d)?", template)
    return joined(template, *(tokens.shifted(traits[name], int(offset or 0)) for name, offset in parts))
