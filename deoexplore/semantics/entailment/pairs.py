"""A word's tests: pairs of sentences that differ in one phrase, from the corpus or built from the word's frame."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.knowledge.wordnet import WordNet
from deoexplore.language.definition import Language
from deoexplore.semantics.english.parser import english
from deoexplore.semantics.entailment.choice import usual_use
from deoexplore.semantics.entailment.kinds import Kind, Kinds
from deoexplore.semantics.entailment.occurrences import NOUN, SUBJECT, Occurrence, Use, occurrences
from deoexplore.semantics.entailment.slots import Slot, own_clause, slot
from deoexplore.semantics.entailment.templates import SENTENCES, both_ways, frame_sentence, one_of, stock_phrase
from deoexplore.semantics.entailment.typical import PHRASES, typical_phrase

TEMPLATE = "template"
WORDS_AT_ONCE = 20
"""The sentences of so many words are parsed together."""
MOST_NOUNS = 6
"""So many of the nouns that a word governs are tried."""
_MORE_OPERATORS = "whether than too more less many several some such same ever yet as but first last"


class Pair(NamedTuple):
    """Two sentences that differ in one phrase. If the general one entails the specific one, the word is a DEO."""

    general: str
    specific: str
    hypernym: str = ""
    hyponym: str = ""
    """The phrases in which they differ."""
    source: str = TEMPLATE
    """Where the hyponym is from: `WordNet`, `learned`, `modifier` or `template`."""
    document: str = ""
    sentence: str = ""
    """The corpus's sentence, uncut, if the test is one of its own."""


def build(
    corpus: Corpus, uses: Sequence[tuple[str, str]], wordnet: WordNet | None, learned: Mapping[str, Sequence[str]]
) -> Iterator[list[Pair]]:
    """Each use's tests, best first: the corpus's own sentences, and then sentences built from the word's frame.

    Args:
        uses: Folded words, each with the word that follows it if one use is wanted, and else with "".
        learned: Hyponyms by hypernym.
    """
    for first in range(0, len(uses), WORDS_AT_ONCE):
        some = uses[first : first + WORDS_AT_ONCE]
        written = {use: _written(SENTENCES["only_test"], *use) for use in some}
        lemmas = list({_lemma(word) for word, frame in some if not written[word, frame]})
        seen = dict(zip(lemmas, occurrences(corpus, lemmas), strict=True)) if lemmas else {}
        for word, frame in some:
            yield written[word, frame] or _tests(corpus, word, frame, seen[_lemma(word)], wordnet, learned)


def _tests(
    corpus: Corpus,
    form: str,
    frame: str,
    every: Sequence[Occurrence],
    wordnet: WordNet | None,
    learned: Mapping[str, Sequence[str]],
) -> list[Pair]:
    word = _lemma(form)
    is_verb = form != word and form.endswith(("ed", "ing"))  # "Fined" is no use of the adjective "fine".
    use = usual_use(corpus.language, word, frame, every, is_verb)
    seen = [one for one in every if one.use == use]
    slots = [(one, found) for one in seen if (found := slot(one))]
    kinds = Kinds(corpus, [found for _, found in slots], wordnet, learned)
    stock = _stock_kind(stock_phrase(use, seen))
    nouns = _nouns(corpus, word, use, [found for _, found in slots], kinds) if use.filler in (NOUN, SUBJECT) else []
    pairs = [*_own_sentences(corpus, slots, kinds), *_written(SENTENCES["usual_test"], word, frame)]
    pairs += [_filled(partial(frame_sentence, word, use, seen), kind) for kind in nouns or [stock]]
    return [pair for n, pair in enumerate(pairs) if all(pair.specific != earlier.specific for earlier in pairs[:n])]


def _nouns(corpus: Corpus, word: str, use: Use, slots: Sequence[Slot], kinds: Kinds) -> list[Kind]:
    """What may fill the word's frame, by the corpus: the most typical stock phrase, and then nouns that it governs."""
    governed = Counter(PHRASES[one.lemma] for one in slots if one.lemma in PHRASES)
    typical = typical_phrase(corpus, word, use) or max(governed, key=governed.__getitem__, default="")
    found = [_stock_kind(typical)] if typical else []
    found += [kind for kind in map(kinds.best, _likeliest(slots)) if kind and word not in kind.specific.split()]
    needs_singular = use.filler == SUBJECT and use.word_class != "verb"
    return [kind for kind in found if not needs_singular or one_of(kind.general)]


def _written(sentences: Mapping[str, str], word: str, frame: str) -> list[Pair]:
    """The test that is written out for a word, if there is one and it has the frame."""
    if word not in sentences or (frame and f" {frame} " not in sentences[word]):
        return []
    general, specific = both_ways(sentences[word])
    return [Pair(_capitalised(general), specific)]


def _lemma(word: str) -> str:
    """A form such as *considers* is tested as its lemma. *Absent* or *unwilling* is a word in its own right."""
    vocabulary = english().vocabulary
    return word if vocabulary.entry(word).counts else vocabulary.analyses(word)[0].lemma


def _stock_kind(phrase: str) -> Kind:
    general, specific = both_ways(phrase)
    return Kind(general, specific, general, specific, TEMPLATE)


def _own_sentences(corpus: Corpus, slots: Sequence[tuple[Occurrence, Slot]], kinds: Kinds) -> Iterator[Pair]:
    operators = _operators(corpus.language)
    clauses = [(one, found, words) for one, found in slots if (words := own_clause(one, operators))]
    for one, found, words in clauses[:MOST_NOUNS]:
        stock = _stock_kind(PHRASES.get(found.lemma, ""))
        if kind := stock if stock.general == found.form else kinds.best(found):
            start = np.array([one.start])
            opening = corpus.text(start + words.start, start + words.stop)[0]
            document = corpus.document_names[corpus.document_of(start)[0]]
            whole = corpus.text(*corpus.sentence_bounds(start))[0]
            yield _filled(partial("{} {}".format, opening), kind)._replace(document=document, sentence=whole)


def _likeliest(slots: Sequence[Slot]) -> list[Slot]:
    """The nouns that the word takes most often, above all with no determiner. One stray occurrence is too little."""
    scores: Counter[str] = Counter()
    for one in slots:
        scores[one.form] += 3 if one.is_bare else 1
    by_form = {one.form: one for one in slots}
    return [by_form[form] for form, score in scores.most_common(MOST_NOUNS) if score > 1]


def _filled(sentence: Callable[[str], str], kind: Kind) -> Pair:
    general, specific = sentence(kind.general), sentence(kind.specific)
    return Pair(_capitalised(general), _capitalised(specific), kind.hypernym, kind.hyponym, kind.source)


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def _operators(language: Language) -> frozenset[str]:
    """Words that may change the direction of entailment. No user's label counts, so everyone sees the same test."""
    return frozenset([*language.well_known, *language.operators, *language.uses, *_MORE_OPERATORS.split()])
