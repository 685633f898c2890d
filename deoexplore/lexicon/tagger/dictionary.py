"""The tag dictionary: which tags are worth considering for a word, whether or not it was seen in training."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from deoexplore.lexicon.tagger.tokens import Words, joined


class Level(NamedTuple):
    """One step of the smoothing."""

    traits: list[str]
    """What the words that are counted together have in common."""
    counts_tokens: bool
    """Whether tokens are counted, or only entries."""
    weight: int
    """The weight of the level before."""


LEVELS = [
    Level(["bias"], False, 2),
    Level(["outline"], False, 2),
    Level(["outline", "suffix1"], False, 2),
    Level(["outline", "suffix2"], False, 2),
    Level(["outline", "suffix3"], False, 2),
    Level(["lexeme"], False, 3),
    Level(["word"], True, 3),
    Level(["written"], True, 9),
]
LEAST_LIKELY = 0.001
"""A less likely tag is not considered. One that was seen with the word may be ten times less likely."""
MOST_TAGS = 100
USUAL = 0.1
"""A tag or class with more than this share is among a word's usual ones."""


@dataclass(frozen=True)
class Guess:
    """The dictionary's view of some words. The matrices have a row for each word and a column for each tag."""

    allowed: np.ndarray
    probability: np.ndarray
    seen: np.ndarray
    """3 if the tag was seen with this spelling, 2 with this form, 1 with this lexeme, else 0."""
    traits: dict[str, np.ndarray]


@dataclass(frozen=True)
class Dictionary:
    """Entry i says that word number `word[i]` had tag number `tag[i]`, `count[i]` times."""

    tags: list[str]
    words: Words
    word: np.ndarray
    tag: np.ndarray
    count: np.ndarray

    @classmethod
    def count_up(cls, tags: list[str], words: Words, word: np.ndarray, tag: np.ndarray) -> "Dictionary":
        pairs, count = np.unique(word * len(tags) + tag, return_counts=True)
        return cls(tags, words, pairs // len(tags), pairs % len(tags), count)

    @cached_property
    def classes(self) -> np.ndarray:
        """A number for each tag's class, the first part of its name: `v` for `v_np_le`. The edge comes last."""
        names = [re.split(r"[-_:|+]", tag)[0] for tag in self.tags]
        numbers, _ = pd.factorize(np.array([*names, "-"], object))
        return numbers

    @cached_property
    def entries(self) -> pd.DataFrame:
        """The entries as text: `word` as written, `form`, `lexeme`, `tag` and `count`."""
        words = pd.DataFrame({"word": self.words.written, "form": self.words.forms, "lexeme": self.words.lexemes})
        return words.iloc[self.word].assign(tag=np.array(self.tags, object)[self.tag], count=self.count)

    def guess(self, words: Words, wanted: np.ndarray) -> Guess:
        """Estimate P(tag | word) by Witten-Bell smoothing, from shape through suffixes and lexeme to spelling.

        At each level P = (counts + α · P of the level before) / (total + α), with α in proportion to the number of
        distinct tags counted.
        """
        shape = len(wanted), len(self.tags)
        probability, seen = np.full(shape, 1 / len(self.tags), np.float32), np.zeros(shape, np.uint8)
        counted = {}
        for (names, _, weight), (keys, table) in zip(LEVELS, self._tables, strict=True):
            counts = table[keys.get_indexer(_keys(words, names)[wanted])]
            distinct, totals = np.diff(counts.indptr), counts.sum(axis=1)
            alpha = weight * np.maximum(distinct, 1).astype(np.float32)
            rows = np.repeat(np.arange(len(wanted)), distinct)
            probability *= (alpha / (totals + alpha))[:, None]
            probability[rows, counts.indices] += counts.data / (totals + alpha)[rows]
            counted[names[-1]] = counts, totals
        for strength, name in enumerate(["lexeme", "word", "written"], 1):
            seen[counted[name][0].nonzero()] = strength
        likeliest = probability.argmax(axis=1)

        counts, totals = counted["word"]
        tag_numbers = np.arange(len(self.tags))
        class_of_tag = csr_array((np.ones(len(self.tags), np.float32), (tag_numbers, self.classes[:-1])))
        by_class = probability @ class_of_tag
        traits = {
            "likeliest": likeliest,
            "class": self.classes[likeliest],
            "classes": _set_keys(by_class > USUAL),
            "tags": _set_keys(counts.toarray() > USUAL * totals[:, None]),
            "frequency": np.where(totals, 2 + np.log2(totals.clip(1, 32)), counted["lexeme"][1] > 0),
        }
        traits = {name: trait.astype(np.uint64) for name, trait in traits.items()}
        return Guess(_allowed(probability, seen), probability, seen, traits)

    @cached_property
    def _tables(self) -> list[tuple[pd.Index, csr_array]]:
        """For each level, its keys and their counts by tag. The last row is empty: unknown keys, at -1, find it."""
        tables = []
        for names, by_token, _ in LEVELS:
            rows, keys = pd.factorize(_keys(self.words, names)[self.word])
            counts = (self.count if by_token else np.ones(len(rows))).astype(np.float32)
            tables.append((pd.Index(keys), csr_array((counts, (rows, self.tag)), (len(keys) + 1, len(self.tags)))))
        return tables


def _allowed(probability: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """Which tags are considered for each word. Its likeliest always is."""
    least = np.where(seen > 1, np.float32(LEAST_LIKELY / 10), np.float32(LEAST_LIKELY))
    allowed = probability > least
    for row in np.flatnonzero(allowed.sum(axis=1) > MOST_TAGS):
        likeliest_first = np.argsort(-probability[row], kind="stable")
        allowed[row, likeliest_first[MOST_TAGS:]] = False
    allowed[np.arange(len(allowed)), probability.argmax(axis=1)] = True
    return allowed


def _keys(words: Words, names: list[str]) -> np.ndarray:
    return joined("", *(words.traits[name] for name in names))


def _set_keys(members: np.ndarray) -> np.ndarray:
    """A number for the set of columns that each row flags."""
    return members @ joined("member", np.arange(members.shape[1]))
