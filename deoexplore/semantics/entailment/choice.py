"""Which use of a word to test."""

from collections import Counter
from collections.abc import Sequence

from deoexplore.labels.judgements import published
from deoexplore.language.definition import Language
from deoexplore.semantics.english.parser import english
from deoexplore.semantics.entailment.occurrences import (
    GERUND,
    INFINITIVE,
    NOUN,
    SUBJECT,
    THAT,
    WHETHER,
    Occurrence,
    Use,
)

_WORTH = {INFINITIVE: 3.0, GERUND: 3.0, THAT: 2.0, WHETHER: 2.0, NOUN: 1.0, SUBJECT: 0.06, "": 1.0}
"""A rarer frame is preferred if it makes a clearer test. A clause does, since it cannot be read as a generic."""
_PARTICLES = ("out", "off", "up", "down", "back", "away", "aside")
_OF_NOUNS = ("of", "to", "for", "on", "in", "from", "against", "about", "with")
"""The prepositions that a noun may govern."""
_LOOSE = ("in", "at", "for", "with")
"""These prepositions often belong to no frame."""


def usual_use(language: Language, word: str, frame: str, seen: Sequence[Occurrence], is_verb: bool = False) -> Use:
    """The use that the corpus shows most, among those that the `frame`, a paper or the language file names.

    For a word that the corpus lacks, the frame, the language file or else the word's commonest class decides. With
    `is_verb`, its uses in other classes do not count.
    """
    seen = [one for one in seen if not is_verb or one.use.word_class == "verb"]
    frame = frame or next((one.frame for one in published(language.code) if one.word == word), "")
    if frame:
        classes = [*language.uses.get(word, ()), *Counter(one.use.word_class for one in seen), _commonest_class(word)]
        wanted = [_named(word_class, frame) for word_class in (["verb"] if frame in _PARTICLES else classes)]
    else:
        wanted = [_named(name, each) for name, frames in language.uses.get(word, {}).items() for each in frames or [""]]
    scores: dict[Use, float] = {}
    for use, count in Counter(one.use for one in seen).items():
        if not wanted or any(_agrees(use, other) for other in wanted):
            scores[use] = (count - 0.7) * _worth(word, use)
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    return wanted[0] if wanted else _default(word, "verb" if is_verb else _commonest_class(word))


def _worth(word: str, use: Use) -> float:
    """How much one occurrence counts. A word that is a verb and a noun is easier to test as a verb."""
    if use.word_class == "noun":
        is_circumstance = use.filler == NOUN and use.link not in _OF_NOUNS
        return 0 if use.filler == SUBJECT or is_circumstance else 0.15 * _WORTH[use.filler]
    if use.word_class == "adverb" and not word.endswith("ly"):
        return 0.01
    if use.word_class == "verb" and use.filler == NOUN and not use.link and _seldom_has_object(word):
        return 0.05
    if use.link in _LOOSE:
        return 0.4
    return _WORTH[use.filler] * (1.6 if use.has_object and use.link else 1)


def _seldom_has_object(verb: str) -> bool:
    """The noun after such a verb is more likely its subject, as in *said the doctor*."""
    return english().vocabulary.entry(verb).with_object <= 2


def _named(word_class: str, frame: str) -> Use:
    """The use that a frame names, as a judgement or the language file writes it."""
    has_object = frame.startswith("object ")
    frame = frame.removeprefix("object ")
    fillers = {
        "infinitive": INFINITIVE,
        "to": INFINITIVE,
        "that": THAT,
        "whether": WHETHER,
        "if": WHETHER,
        "subject": SUBJECT,
    }
    if frame in fillers:
        return Use(word_class, fillers[frame], "to" if frame == "to" else "", has_object)
    if frame.endswith("object") or not frame:
        return Use(word_class, NOUN)
    takes_person = word_class == "verb" and frame == "of"  # They cleared us of fraud.
    return Use(
        word_class, GERUND if frame == "from" and word_class == "verb" else NOUN, frame, has_object or takes_person
    )


def _agrees(use: Use, wanted: Use) -> bool:
    if use.word_class != wanted.word_class:
        return False
    if use.link:
        return use.link == wanted.link
    return use.filler == wanted.filler != NOUN or (
        wanted.filler == NOUN and not wanted.link and use.filler in (NOUN, GERUND)
    )


def _default(word: str, word_class: str) -> Use:
    vocabulary = english().vocabulary
    if word_class == "verb" and vocabulary.takes(word, "verb", "to"):
        return Use(word_class, INFINITIVE)
    defaults = {"noun": Use("noun", NOUN, "of"), "adjective": Use("adjective", SUBJECT), "adverb": Use("adverb", "")}
    return defaults.get(word_class, Use(word_class, NOUN))


def _commonest_class(word: str) -> str:
    vocabulary = english().vocabulary
    counts = vocabulary.entry(word).counts
    guess = {"N": "noun", "V": "verb", "J": "adjective", "R": "adverb"}[vocabulary.analyses(word)[0].tag[0]]
    return max(counts, key=counts.__getitem__, default=guess)
