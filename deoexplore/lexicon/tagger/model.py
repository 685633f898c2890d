"""A trained tagger."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd

from deoexplore.corpus.documents import Sentence
from deoexplore.errors import DeoError, check_type
from deoexplore.language.definition import Language, load_language
from deoexplore.language.folding import fold
from deoexplore.lexicon.tagger.dictionary import Dictionary
from deoexplore.lexicon.tagger.features import FEATURE_SETS, Features
from deoexplore.lexicon.tagger.lattice import Lattice
from deoexplore.lexicon.tagger.tokens import Tokens
from deoexplore.lexicon.tagger.training import Numbering, Problem, fit
from deoexplore.progress import Progress, silent

MAX_TOKENS, MAX_TAGS = 1_000_000, 3000
BLOCK_TOKENS = 20_000

Text = Sequence[Sentence | Sequence[str]]
"""Sentences, or just their words."""


@dataclass(frozen=True, eq=False, repr=False)
class Tagger:
    """A linear-chain CRF. `weights` are in the order of `numbering`; `transitions` is as `Lattice` takes it."""

    language: Language
    features: str
    dictionary: Dictionary
    numbering: Numbering
    weights: np.ndarray
    transitions: np.ndarray

    def __repr__(self) -> str:
        return f"<Tagger: {len(self.tags):,} tags, trained on {self.tokens:,} tokens>"

    @property
    def tags(self) -> list[str]:
        return self.dictionary.tags

    @property
    def tokens(self) -> int:
        return int(self.dictionary.count.sum())

    @classmethod
    def train(
        cls,
        sentences: Sequence[Sentence],
        language: Language | str = "en",
        features: str = "extended",
        progress: Progress = silent,
    ) -> "Tagger":
        """Learn from tagged sentences, with the `published` features or the `extended` ones.

        Args:
            sentences: `Sentence`s in which every token has a tag.
            language: A language's code.
            features: `extended` or `published`.
            progress: Called with each step and the share that is done.

        Example:
            tagger = Tagger.train(read_tagged("treebank.tsv"), language="en")
        """
        if features not in FEATURE_SETS:
            raise DeoError(f"There are no features named {features!r}. Choose {' or '.join(FEATURE_SETS)}.")
        language = load_language(language) if isinstance(language, str) else language
        gold, tags = pd.factorize(np.array(gold_tags(sentences), object), sort=True)
        if len(gold) > MAX_TOKENS:
            raise DeoError(f"There are {len(gold):,} tokens, and the limit is {MAX_TOKENS:,}. Train on a part of them.")
        if len(tags) > MAX_TAGS:
            raise DeoError(
                f"There are {len(tags):,} different tags, and the limit is {MAX_TAGS:,}. "
                "Check that the token comes first and its tag second, or merge rare tags."
            )
        progress("Counting words", 0)
        tokens = Tokens([sentence.words for sentence in sentences], language)
        problem = Problem(tokens, tags.tolist(), gold, FEATURE_SETS[features])
        weights = fit(problem, progress)
        dictionary = Dictionary.count_up(tags.tolist(), tokens.words, tokens.word, gold)
        singles = weights[: len(problem.singles)]
        return cls(language, features, dictionary, problem.singles, singles, problem.transitions(weights))

    def tag(self, text: Text, progress: Progress = silent, *, probability: bool = True) -> pd.DataFrame:
        """A row for each token: `sentence` and `position` from 0, `word`, `tag` on the best path, `probability`.

        Args:
            text: Sentences, each a list of tokens or a `Sentence`.
            progress: Called with each step and the share that is done.
            probability: Whether to work out the probabilities, which takes longer.

        Example:
            tagger.tag([["a", "clear", "lake"]])
        """
        tables = []
        for first, lattice, scores in self._lattices(text, progress):
            best = lattice.viterbi(scores, self.transitions)
            tables.append(self._table(first, lattice, best))
            if probability:
                tables[-1]["probability"] = lattice.marginals(scores, self.transitions)[best]
        return _stacked(tables)

    def probabilities(self, text: Text, progress: Progress = silent) -> pd.DataFrame:
        """As `tag`, but with a row for every tag that a token may have, the likeliest first. They sum to 1.

        Args:
            text: Sentences, each a list of tokens or a `Sentence`.
            progress: Called with each step and the share that is done.

        Example:
            tagger.probabilities([["a", "clear", "lake"]])
        """
        tables = []
        for first, lattice, scores in self._lattices(text, progress):
            marginals = lattice.marginals(scores, self.transitions)
            cells = np.lexsort((-marginals, lattice.token))
            tables.append(self._table(first, lattice, cells).assign(probability=marginals[cells]))
        return _stacked(tables)

    def with_alternatives(self, text: Text, most: int = 3, least_likely: float = 0.01) -> pd.DataFrame:
        """As `tag`, with each token's likeliest other tags written out in `alternatives`."""
        best, token = self.tag(text), ["sentence", "position"]
        every = self.probabilities(text).merge(best[[*token, "tag"]], on=token, suffixes=("", "_best"))
        others = every[(every["tag"] != every["tag_best"]) & (every["probability"] >= least_likely)]
        others = others.assign(
            text=[f"{tag} {p:.2f}" for tag, p in zip(others["tag"], others["probability"], strict=True)]
        )
        listed = others.groupby(token)["text"].agg(lambda texts: ", ".join(texts[:most]))
        return best.join(listed.rename("alternatives"), on=token).fillna({"alternatives": ""})

    def as_trained(self, words: Sequence[str]) -> list[str]:
        """Tokens that are cut as in a corpus, cut as the training data was: *ca* + *n't* may become *can't*."""
        return _joined(words, self._token_starts(words))

    def tokenise(self, text: str) -> list[str]:
        """Cut a typed sentence into the tokens that the model knows."""
        return self.as_trained(self.language.tokenise(text))

    def _token_starts(self, words: Sequence[str]) -> list[int]:
        """Which words start a token. An enclitic joins its host if the model never saw it alone."""
        return [at for at, word in enumerate(words) if at == 0 or fold(word) not in self._unseen_enclitics]

    @cached_property
    def _unseen_enclitics(self) -> set[str]:
        return set(self.language.enclitics).difference(self.dictionary.words.forms)

    def tag_running(self, text: Text) -> list[list[str]]:
        """The tags of each sentence, where tokens are cut as in a corpus. Joined words share their tag."""
        tokens: list[list[str]] = []
        places, count = [], 0
        for words in words_of(text):
            starts = self._token_starts(words)
            tokens.append(_joined(words, starts))
            token_of_word = np.searchsorted(starts, np.arange(len(words)), "right") - 1
            places.append(count + token_of_word)
            count += len(starts)
        tags = self.tag(tokens, probability=False)["tag"].to_numpy()
        return [tags[own].tolist() for own in places]

    def _lattices(self, text: Text, progress: Progress) -> Iterator[tuple[int, Lattice, np.ndarray]]:
        """For each block of sentences, the number of the first, their lattice and its cells' scores."""
        sentences = words_of(text)
        ends = np.cumsum([len(words) for words in sentences], dtype=np.intp)
        block_numbers = ends // BLOCK_TOKENS
        firsts = np.flatnonzero(np.diff(block_numbers, prepend=-1)).tolist()
        for first, stop in zip(firsts, [*firsts[1:], len(sentences)], strict=False):
            progress("Tagging", first / len(sentences))
            tokens = Tokens(sentences[first:stop], self.language)
            if len(tokens):
                features = Features(tokens, [(self.dictionary, np.arange(len(tokens)))], FEATURE_SETS[self.features])
                keys = features.keys(np.arange(len(features.base)))
                yield first, features.lattice, features.base + self.numbering.scores(keys, self.weights)
        progress("Tagging", 1)

    def _table(self, first: int, lattice: Lattice, cells: np.ndarray) -> pd.DataFrame:
        tokens, token = lattice.tokens, lattice.token[cells]
        return pd.DataFrame(
            {
                "sentence": first + tokens.sentence[token],
                "position": tokens.before[token],
                "word": pd.array(tokens.words.written, "str")[tokens.word[token]],
                "tag": pd.array(self.tags, "str")[lattice.tag[cells]],
            }
        )


def _joined(words: Sequence[str], starts: Sequence[int]) -> list[str]:
    return ["".join(words[start:stop]) for start, stop in pairwise([*starts, len(words)])]


def words_of(text: Text) -> list[Sequence[str]]:
    if any(isinstance(sentence, str) for sentence in text):
        raise DeoError("Give a list of sentences, each a list of tokens: [['She', 'denied', 'it']].")
    return [sentence.words if isinstance(sentence, Sentence) else sentence for sentence in text]


def gold_tags(sentences: Sequence[Sentence]) -> list[str]:
    """The tags of all tokens, which must all have one."""
    for number, sentence in enumerate(sentences, 1):
        check_type(sentence, Sentence, "a list of `Sentence(words, tags=…)`, as `read_tagged(FILE)` returns it")
        if len([tag for tag in sentence.tags or () if tag]) != len(sentence.words):
            raise DeoError(f"Sentence {number} has a token with no tag. Tag it, or leave the sentence out.")
    if not (tags := [tag for sentence in sentences for tag in sentence.tags or ()]):
        raise DeoError("There are no tagged sentences. Give at least one.")
    return tags


def _stacked(tables: list[pd.DataFrame]) -> pd.DataFrame:
    if not tables:
        types = {"sentence": "int64", "position": "int64", "word": "str", "tag": "str", "probability": "float64"}
        return pd.DataFrame(columns=list(types)).astype(types)
    return pd.concat(tables, ignore_index=True)
