"""A candidate's test pairs. Of a corpus with no parse, only the few sentences that look promising are parsed."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from deoexplore.corpus import parsing
from deoexplore.corpus.index import Corpus
from deoexplore.knowledge.wordnet import WordNet
from deoexplore.labels.judgements import published
from deoexplore.language.definition import Language
from deoexplore.semantics.entailment.kinds import Kinds
from deoexplore.semantics.entailment.slots import Occurrence, Slot
from deoexplore.semantics.entailment.tree import Tree
from deoexplore.semantics.entailment.usage import enders

MOST_SENTENCES = 200
LONGEST_SENTENCE = 50
_REACH = 7
"""How many tokens after the candidate its noun may be."""
_FRAME_SHARE = 0.1
"""A preposition belongs to the candidate if it follows this share of its occurrences."""
_MORE_OPERATORS = """whether than too more less many several some both either such same any ever yet anything anyone
    before until except against unless what how why when where whatever little first last instead rather as but much
    half cent percent"""


class Pair(NamedTuple):
    """Two sentences that differ in one noun. If the general one entails the specific one, the word is a DEO."""

    general: str
    specific: str
    hypernym: str
    hyponym: str
    source: str
    document: str
    sentence: str
    """The corpus's sentence, uncut."""


def build(corpus: Corpus, word: str, wordnet: WordNet | None, learned: Mapping[str, Sequence[str]]) -> list[Pair]:
    """The word's pairs, best first, each with a different noun. `learned` gives hyponyms by hypernym."""

    def is_noun(form: str) -> bool:
        (lemma,) = corpus.language.lemmatise([form])
        return lemma in learned or (wordnet is not None and any(map(wordnet.hyponyms, wordnet.senses(lemma)[:1])))

    slots = dict(_slots(corpus, word, is_noun))
    kinds = Kinds(corpus, list(slots), wordnet, learned)
    found = [(kind, slot) for slot in slots if (kind := kinds.best(slot))]
    found.sort(
        key=lambda each: len(each[1].before.split()) / 5 + 2 * each[1].is_stripped - each[1].has_subject - each[0].score
    )
    pairs: dict[str, Pair] = {}
    for kind, slot in found:
        at = np.array([slots[slot]])
        origin = corpus.document_names[corpus.document_of(at)[0]], corpus.text(*corpus.sentence_bounds(at))[0]
        sentences = slot.sentence(kind.general), slot.sentence(kind.specific)
        pairs.setdefault(slot.lemma, Pair(*sentences, slot.lemma, kind.hyponym, kind.source, *origin))
    return list(pairs.values())


def _slots(corpus: Corpus, word: str, is_noun: Callable[[str], bool]) -> Iterator[tuple[Slot, int]]:
    language = corpus.language
    starts, stops = corpus.find_phrases([word], "lemma" if corpus.lemmas.id(language.fold(word)) else "form")
    after = corpus.forms.of[corpus.window(stops - 1, 0, _REACH + 1)[:, 1:]]
    following = Counter(corpus.forms.words[after[:, 0]])
    frames = {form for form, count in following.items() if count >= _FRAME_SHARE * len(starts)} - {"by"}
    rows = _promising(corpus, starts, after, is_noun)
    starts, stops = starts[rows], stops[rows]
    sentences, operators = list(corpus.sentences(starts)), _operators(language)
    if not all(sentence.heads and sentence.tags for sentence in sentences):
        sentences = parsing.analyse(sentences, parsing.default_model(language.code))
    for sentence, start, stop, edge in zip(sentences, starts, stops, corpus.sentence_bounds(starts)[0], strict=True):
        for slot in Occurrence(Tree(sentence, language), range(start - edge, stop - edge), operators, frames).slots():
            yield slot, start


def _promising(corpus: Corpus, starts: np.ndarray, after: np.ndarray, is_noun: Callable[[str], bool]) -> np.ndarray:
    """Which occurrences are in short sentences, and soon followed by an indefinite noun that ends a phrase."""
    forms, language = corpus.forms, corpus.language
    definite = set(language.word_classes.get("determiners", ())) - {"a", "an", "any"}
    ends_phrase = ~forms.is_word | forms.flags(enders(language))
    is_open = ~(~forms.is_word | forms.flags(definite))[after].cumsum(axis=1).astype(bool)
    may_be = is_open[:, :-1] & ends_phrase[after[:, 1:]]
    wanted = (may_be & forms.flags(filter(is_noun, forms.words[np.unique(after[:, :-1][may_be])]))[after[:, :-1]]).any(
        1
    )
    wanted &= ~forms.flags(language.well_known)[forms.of[corpus.window(starts, 2, 0)[:, :2]]].any(axis=1)
    first, stop = corpus.sentence_bounds(starts)
    rows = np.flatnonzero(wanted & (stop - first <= LONGEST_SENTENCE))
    return rows[np.argsort((stop - first)[rows], kind="stable")[:MOST_SENTENCES]]


def _operators(language: Language) -> frozenset[str]:
    """Words that may change the direction of entailment. No user's label counts, so everyone sees the same test."""
    deos = [one.word for one in published(language.code) if one.label == "deo"]
    return frozenset([*language.well_known, *language.operators, *deos, *_MORE_OPERATORS.split()])
