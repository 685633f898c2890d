"""The distinct tokens of a corpus, and their grouping into forms or lemmas. Work per word happens here, once."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from deoexplore.corpus import storage
from deoexplore.language.definition import Language

EDGE = 0
"""The token id, form id and lemma id of what lies outside a sentence. It is no word."""


@dataclass(frozen=True, eq=False)
class Units:
    """The forms of a corpus, or its lemmas, numbered."""

    words: np.ndarray
    """The text of each unit, folded. Punctuation marks are units too."""
    of: np.ndarray
    """The unit of each token id."""
    token_counts: np.ndarray

    @classmethod
    def group(cls, coded: pa.DictionaryArray, token_counts: np.ndarray) -> "Units":
        """Make one unit of the token ids that have the same name."""
        return cls(coded.dictionary.to_numpy(zero_copy_only=False), coded.indices.to_numpy(), token_counts)

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.id(word) is not None

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each unit occurs."""
        return np.bincount(self.of, self.token_counts, len(self)).astype(np.int64)

    @cached_property
    def texts(self) -> pa.Array:
        """The words again, as Arrow's string functions take them."""
        return pa.array(self.words, pa.string())

    @cached_property
    def is_word(self) -> np.ndarray:
        return storage.is_word(self.texts)

    @cached_property
    def alphabetical(self) -> np.ndarray:
        """The place of each unit in alphabetical order."""
        return pc.inverse_permutation(self._in_order).to_numpy() + 1

    @cached_property
    def _in_order(self) -> np.ndarray:
        """The units' numbers in alphabetical order. Searching it takes a tenth of the memory of a dictionary."""
        return pc.sort_indices(self.texts).to_numpy().astype(np.intp)

    def id(self, word: str) -> int | None:
        """The number of a folded word, if the corpus has it."""
        place = bisect_right(self._in_order, word, key=self.words.__getitem__)
        number = int(self._in_order[place - 1])
        return number if number != EDGE and self.words[number] == word else None

    def ids(self, words: Iterable[str]) -> np.ndarray:
        """The numbers of many folded words at once, with `EDGE` for those that the corpus lacks."""
        return pc.index_in(pa.array(list(words), pa.string()), self.texts).fill_null(EDGE).to_numpy().astype(np.intp)

    def flags(self, words: Iterable[str]) -> np.ndarray:
        """For each unit, whether it is one of these folded words. Index the result with `of` to get it per token id."""
        flags = np.zeros(len(self), bool)
        flags[list(filter(None, map(self.id, words)))] = True
        return flags


class Vocabulary:
    """What each token id stands for."""

    def __init__(self, folder: Path, language: Language) -> None:
        table = storage.read_table(folder / "tokens.arrow")
        self._folder, self.language = folder, language
        self.spellings = table["value"].combine_chunks()
        self.counts: np.ndarray = table["count"].to_numpy()
        self.spaced: pa.Array = storage.texts_of(self.spellings)
        """Each token as written, with the space before it if it has one."""

    def joined(self, tokens: np.ndarray, edges: np.ndarray) -> pa.LargeStringArray:
        """The text of some runs of token ids. `edges` has where each run starts, and then where the last one ends."""
        _, token_offsets, text = self.spaced.take(tokens).buffers()  # The tokens' texts already lie end to end.
        offsets = np.frombuffer(token_offsets, np.int32)[edges].astype(np.int64)
        runs = pa.LargeStringArray.from_buffers(len(edges) - 1, pa.py_buffer(offsets), text)
        return pc.ascii_ltrim_whitespace(runs)

    def unfused(self, phrase: str) -> str:
        """A phrase as a treebank has it: *du tout* as *de le tout*. In any other corpus it stays as it is."""
        if not self._fused:
            return phrase
        return " ".join(self._fused.get(self.language.fold(word), word) for word in phrase.split())

    def unfused_entry(self, entry: str) -> str:
        """An entry of a word list as a treebank has it. Only a phrase is unfused, and a single word stays whole."""
        return self.unfused(entry) if " " in entry else entry

    @cached_property
    def _fused(self) -> dict[str, str]:
        path = self._folder / storage.FUSED
        rows = storage.read_table(path).to_pylist() if path.exists() else []
        return {row["word"]: row["parts"] for row in rows}

    @cached_property
    def written(self) -> np.ndarray:
        return pc.ascii_ltrim_whitespace(self.spaced).to_numpy(zero_copy_only=False)

    @cached_property
    def has_space(self) -> np.ndarray:
        return pc.starts_with(self.spaced, " ").to_numpy(zero_copy_only=False)

    @cached_property
    def given_lemmas(self) -> np.ndarray | None:
        """The lemma that the corpus file gave each token, or an empty string; None if it gave none at all."""
        if not pc.any(pc.match_substring(self.spellings, "\t")).as_py():
            return None
        return pc.replace_substring_regex(self.spellings, "^[^\t]*\t?", "").to_numpy(zero_copy_only=False)

    @cached_property
    def forms(self) -> Units:
        # The count tells the finished vocabulary from the one in which parted verbs are still to be joined.
        made_from = repr([self.language, version("deoexplore"), len(self.counts)])
        return Units.group(storage.kept(self._folder / "forms.arrow", made_from, self._fold), self.counts)

    def _fold(self) -> pa.DictionaryArray:
        return _coded(self.language.fold_all(pc.ascii_ltrim_whitespace(self.spaced).to_pylist()))

    @cached_property
    def lemmas(self) -> Units:
        """They take seconds to find, so they are kept with the index until the language file or a version changes."""
        made_from = repr([self.language, version("simplemma"), version("deoexplore")])
        return Units.group(storage.kept(self._folder / "lemmas.arrow", made_from, self._lemmatise), self.counts)

    def _lemmatise(self) -> pa.DictionaryArray:
        """The language file's lemma for a form, else the corpus file's, else the lemmatiser's."""
        forms = self.forms
        names = np.array(self.language.lemmatise(forms.words), object)[forms.of]
        if self.language.capitalised_nouns:
            is_capitalised = pc.match_substring_regex(self.spaced, r"^ ?\p{Lu}\P{Lu}").to_numpy(zero_copy_only=False)
            nouns = [form.capitalize() for form in forms.words[forms.of[is_capitalised]]]
            names[is_capitalised] = self.language.lemmatise(nouns)
        if self.given_lemmas is not None:
            given = (self.given_lemmas != "") & ~forms.flags(self.language.lemmas)[forms.of]
            names[given] = self.language.fold_all(self.given_lemmas[given].tolist())
        return _coded(names)


def _coded(names: Sequence[str] | np.ndarray) -> pa.DictionaryArray:
    return pa.array(names, pa.string()).dictionary_encode()
