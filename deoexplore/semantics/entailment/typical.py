"""Which of the stock nouns is most at home in a word's frame: *disobey orders*, *repel attacks*, *impassable roads*."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log

from deoexplore.corpus.index import Corpus
from deoexplore.semantics.english.parser import english
from deoexplore.semantics.entailment.occurrences import SUBJECT, Use, positions_of
from deoexplore.semantics.entailment.templates import MATERIAL

REACH = 5
"""How many tokens from the word its noun may be."""
LEAST_LIFT = 4
"""A noun is typical if it is so many times as common in the frame as in the corpus."""
PHRASES = {noun: phrase for phrase, nouns in MATERIAL["nouns"].items() for noun in nouns.split()}
_DETERMINERS = {
    "the",
    "a",
    "an",
    "any",
    "all",
    "such",
    "this",
    "these",
    "those",
    "its",
    "his",
    "her",
    "their",
    "our",
    "my",
}
_BEFORE_A_VERB = {"to", "not", "i", "we", "they", "you", "which", "will", "would", "should", "must", "can", "could"}
_COPULAS = {"be", "become", "seem", "prove", "remain", "have", "would", "will", "quite", "almost", "so", "very"}


def typical_phrase(corpus: Corpus, word: str, use: Use) -> str | None:
    """The stock phrase whose nouns the corpus has most typically in this use, if it has any."""
    lemmas, forms = corpus.lemmas, corpus.forms
    window = corpus.window(positions_of(corpus, word), REACH, REACH)
    rows = lemmas.words[lemmas.of[window]].tolist()
    if use.word_class == "verb":
        written = forms.words[forms.of[window[:, REACH]]]
        rows = [row for row, form in zip(rows, written, strict=True) if _is_verb(form, word, row[REACH - 1])]
    found = Counter(noun for row in rows for noun in _nouns(row, use) if noun in PHRASES)
    counts: dict[str, float] = defaultdict(float)
    scores: dict[str, float] = defaultdict(float)
    for noun, count in found.items():
        phrase = PHRASES[noun]
        lift = count / len(rows) / (lemmas.counts[lemmas.id(noun)] / corpus.words)
        if lift >= LEAST_LIFT and word not in phrase:
            weight = 1 if MATERIAL["nouns"][phrase].split()[0] == noun else 0.4
            counts[phrase] += weight * count
            scores[phrase] += weight * count * log(lift)
    enough = max(1.0, min(len(rows) / 30, 2.0), len(rows) / 200)
    return max((phrase for phrase in scores if counts[phrase] >= enough), key=scores.__getitem__, default=None)


def _is_verb(form: str, lemma: str, previous: str) -> bool:
    """Whether a form is surely a verb: not so in *the test ban treaty* or *an enduring peace*."""
    is_adjective = form.endswith("ing") and "adjective" in english().vocabulary.entry(form).counts
    if previous in _DETERMINERS or is_adjective:
        return False
    is_only_a_verb = list(english().vocabulary.entry(lemma).counts) == ["verb"]
    return is_only_a_verb or form not in (lemma, f"{lemma}s") or previous in _BEFORE_A_VERB


def _nouns(row: Sequence[str], use: Use) -> Iterator[str]:
    """The lemmas that may fill the frame of the word in the middle of a row."""
    before, after = row[:REACH], row[REACH + 1 :]
    if use.filler == SUBJECT:
        subject = [lemma for lemma in before if lemma not in _COPULAS][-1:]
        is_predicate = before[-1] in _COPULAS or use.word_class == "verb"
        yield from subject if is_predicate else after[:1]
    elif not use.link:
        yield from _head(after)
    elif use.link in after[: 3 if use.has_object else 1]:
        yield from _head(after[after.index(use.link) + 1 :])


def _head(lemmas: Sequence[str]) -> list[str]:
    """The last word of the noun phrase that these lemmas begin."""
    words: list[str] = []
    for lemma in lemmas:
        if lemma in _DETERMINERS and not words:
            continue
        if not lemma.isalpha() or english().vocabulary.is_function_word(lemma):
            break
        words.append(lemma)
    return words[-1:] if len(words) < 3 else []
