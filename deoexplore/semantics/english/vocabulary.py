"""The classes that an English word can have, each with a cost: the rarer the reading, the higher.

Nouns, verbs, adjectives and adverbs come from `words.tsv` and `irregular.tsv`, which are made from WordNet. A word that
they lack is guessed from its ending.
"""

import tomllib
from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import log
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent
ADJECTIVE_ENDINGS = ("ous", "ic", "al", "ive", "able", "ible", "less", "ful", "ish")
HIGHEST_COST = 4.5
_CLASSES = ("noun", "verb", "adjective", "adverb")
_VERB_FORMS = {
    "VB": ("base",), "VBP": ("pl",), "VBZ": ("sg",), "VBD": ("sg", "pl"), "VBG": ("ing",), "VBN": ("en", "pass"),
}  # fmt: skip
_ENDINGS = {
    "s": [("ies", "y"), ("es", ""), ("s", "")],
    "ed": [("ied", "y"), ("ed", "e"), ("ed", "")],
    "ing": [("ing", "e"), ("ing", "")],
    "er": [("ier", "y"), ("er", "e"), ("er", "")],
    "est": [("iest", "y"), ("est", "e"), ("est", "")],
}
_REGULAR = [
    ("noun", "s", ["NNS"]), ("verb", "s", ["VBZ"]), ("verb", "ed", ["VBD", "VBN"]), ("verb", "ing", ["VBG"]),
    ("adjective", "er", ["JJR"]), ("adjective", "est", ["JJS"]),
]  # fmt: skip
_BASE_TAGS = {"noun": ["NN"], "verb": ["VB", "VBP"], "adjective": ["JJ"], "adverb": ["RB"]}
_CLASS_OF_TAG = {"N": "noun", "V": "verb", "J": "adjective", "R": "adverb"}
_WITHOUT_ARTICLE = {"person": 3.0, "group": 1.5, "thing": 2.0, "time": 1.0}
"""The cost of a singular noun of each kind with no determiner."""


class Entry(NamedTuple):
    """What is known of a lemma."""

    counts: dict[str, int]
    """For each class that it has, how often it is seen so in WordNet's sense-tagged texts."""
    kind: str = ""
    """As a noun: `person`, `group`, `thing`, `stuff`, `time`, or nothing if it is abstract."""
    alone: int = 5
    """As a verb: how many of ten uses can do without an object."""
    with_object: int = 9
    frames: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    """A noun may name a `feeling` or an `act`, and an adjective may be `classifying`, as *nuclear* is."""


class Analysis(NamedTuple):
    lemma: str
    tag: str
    """In the Penn tagset."""


class Reading(NamedTuple):
    cost: float
    tag: str
    lemma: str


def _costs(words: str) -> dict[str, float]:
    """Read a list such as `the that:1`."""
    pairs = (word.partition(":") for word in words.split())
    return {word: float(cost or 0) for word, _, cost in pairs}


def _rows(name: str) -> Iterator[list[str]]:
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    return (line.split("\t", 1) for line in lines if not line.startswith("#"))


class Vocabulary:
    """The words of English, as far as the grammar needs them."""

    def __init__(self) -> None:
        lists = tomllib.loads((FOLDER / "function_words.toml").read_text(encoding="utf-8"))
        self._also_open = set(lists["also_open"].split())
        self._verbs = {frame: _costs(words) for frame, words in lists["verbs"].items()}
        self._nouns = {name: _costs(words) for name, words in lists["nouns"].items()}
        self._closed: dict[str, dict[str, Reading]] = {}
        for name, (tag, words) in lists["classes"].items():
            for word, cost in _costs(words).items():
                self._closed.setdefault(word, {})[name] = Reading(cost, tag, word)
        self._entries = dict(_rows("words.tsv"))
        self.entry = lru_cache(maxsize=5000)(self._entry)
        self._irregular: dict[str, list[Analysis]] = {}
        for form, rest in _rows("irregular.tsv"):
            lemma, tags = rest.split("\t")
            self._irregular.setdefault(form, []).extend(Analysis(lemma, tag) for tag in tags.split())
        for name, tags in (("unchanged", "VBD VBN"), ("participle_unchanged", "VBN")):
            for verb in lists["irregular"][name].split():
                self._irregular.setdefault(verb, []).extend(Analysis(verb, tag) for tag in tags.split())

    def _entry(self, lemma: str) -> Entry:
        """What is known of a lemma. An unknown one has no counts."""
        if lemma not in self._entries:
            return Entry({})
        *counts, kind, alone, with_object, frames, features = self._entries[lemma].split("\t")
        known = {name: int(count) for name, count in zip(_CLASSES, counts, strict=True) if count}
        return Entry(
            known, kind, int(alone or 0), int(with_object or 0), tuple(frames.split()), tuple(features.split())
        )

    def is_function_word(self, form: str) -> bool:
        return form in self._closed and form not in self._also_open

    def is_number(self, form: str) -> bool:
        """Whether a form is a number in letters, such as *ten* or *twenty-one*."""
        return form.count("-") <= 1 and "number" in self._closed.get(form.partition("-")[0], ())

    def takes(self, lemma: str, word_class: str, frame: str) -> bool:
        """Whether the lists give a verb or noun a frame, such as `that` or `to`."""
        return lemma in (self._verbs if word_class == "verb" else self._nouns).get(frame, ())

    @cached_property
    def irregular_forms(self) -> dict[tuple[str, str], str]:
        """The form for a lemma and tag, where it is not made by the plain rule."""
        return {analysis: form for form, analyses in self._irregular.items() for analysis in analyses}

    def analyses(self, form: str) -> list[Analysis]:
        """The lemmas and tags that a form may have as a noun, verb, adjective or adverb."""
        found = [Analysis(form, tag) for name in self.entry(form).counts for tag in _BASE_TAGS[name]]
        found += self._irregular.get(form, ())
        for word_class, ending, tags in _REGULAR:
            stems = [form.removesuffix(old) + new for old, new in _ENDINGS[ending] if form.endswith(old)]
            stems = [stem for stem in stems if word_class in self.entry(stem).counts and not form.endswith("ss")]
            if stems and not any(tags[0] == tag for _, tag in self._irregular.get(form, ())):
                stem = max(stems, key=lambda stem: self.entry(stem).counts[word_class])
                found += [Analysis(stem, tag) for tag in tags]
        return found or _guess(form)

    def readings(self, form: str, is_capitalised: bool, is_first: bool) -> dict[str, Reading]:
        """Each class of the grammar that a folded form may have. The form in quotation marks is one of them."""
        readings = {} if self.is_function_word(form) else self._open_readings(form)
        if form in self._closed:
            readings = {name: one._replace(cost=one.cost + 0.3) for name, one in readings.items()} | self._closed[form]
        if form[0].isdigit() or ("-" in form and self.is_number(form)):
            readings["number"] = Reading(0, "CD", form)
            if len(form) == 4 and form.isdigit():
                readings["noun.time"] = Reading(0, "CD", form)
        if is_capitalised and form != "i":
            self._add_name(readings, form, is_first)
        usual = min(readings.values(), default=Reading(0, "," if form == "," else "NN", form))
        return readings | {f'"{form}"': usual._replace(cost=0)}

    def _add_name(self, readings: dict[str, Reading], form: str, is_first: bool) -> None:
        """A capital inside a sentence makes a name likely. On the first word it tells little."""
        if self.is_function_word(form):
            cost = 12.0 if is_first else 3.0
        elif is_first:
            is_known = any(self.entry(lemma).counts for lemma, _ in self.analyses(form))
            cost = 2.5 if is_known or form.endswith(("s", "ing", "ly")) else 0.0
        else:
            cost = 0.0
            for name, one in readings.items():
                readings[name] = one._replace(cost=one.cost + (0 if name in ("noun.time", "adj") else 2))
        readings["name"] = Reading(cost, "NNP", form)
        if form in self._nouns["time"] and not is_first:
            readings["noun.time"] = Reading(0, "NNP", form)

    def _open_readings(self, form: str) -> dict[str, Reading]:
        if form == ",":
            return {}
        weights = {analysis: self._weight(analysis, form) for analysis in self.analyses(form)}
        readings: dict[str, Reading] = {}
        for (lemma, tag), weight in weights.items():
            cost = min(0.8 * log(max(weights.values()) / weight), HIGHEST_COST)
            for name, extra in self._classes(lemma, tag, form):
                if name not in readings or cost + extra < readings[name].cost:
                    readings[name] = Reading(cost + extra, tag, lemma)
        return readings

    def _weight(self, analysis: Analysis, form: str) -> float:
        """Roughly how often the form is this lemma with this tag. A lemma's count is shared among its forms."""
        count = self.entry(analysis.lemma).counts.get(_CLASS_OF_TAG[analysis.tag[0]], 0)
        if analysis.tag == "NN" and not self.entry(form).counts and form.endswith(("ly", *ADJECTIVE_ENDINGS)):
            return 0.05
        share = {"N": 0.7 if form == analysis.lemma else 0.4, "V": 0.2 if analysis.tag == "VBZ" else 0.3}
        return (count + 1) * share.get(analysis.tag[0], 1 if form == analysis.lemma else 0.2)

    def _classes(self, lemma: str, tag: str, form: str) -> Iterator[tuple[str, float]]:
        """The grammar's classes for a lemma with a tag, and what each adds to the cost."""
        if tag.startswith("N"):
            yield from self._noun_classes(lemma, "sg" if tag == "NN" else "pl")
        elif tag.startswith("V"):
            for frame, cost in self._frames(lemma).items():
                yield from ((f"verb.{name}.{frame}", cost) for name in _VERB_FORMS[tag])
            if tag in ("VBG", "VBN"):
                yield "participle", 0
            if tag == "VBG":
                yield from [("noun.sg", 3), ("noun.mass", 3)]
        elif tag.startswith("J"):
            yield "adj", 1.5 if any(tag == "VBN" and verb != form for verb, tag in self.analyses(form)) else 0
        else:
            yield "adv", 1 if "adjective" in self.entry(form).counts else 0
            if form.endswith("ly"):
                yield "adv.ly", 0

    def _noun_classes(self, lemma: str, number: str) -> Iterator[tuple[str, float]]:
        yield f"noun.{number}", 0
        if number == "sg":
            yield "noun.mass", _WITHOUT_ARTICLE.get(self.entry(lemma).kind, 0.3)
        if lemma in self._nouns["same_in_the_plural"]:
            yield "noun.pl", 0
        if lemma in self._nouns["time"]:
            yield "noun.time", 0
        for frame in ("that", "to"):
            if lemma in self._nouns[frame]:
                yield f"noun.{frame}.{number}", self._nouns[frame][lemma]

    def _frames(self, lemma: str) -> dict[str, float]:
        entry = self.entry(lemma)
        costs = {"alone": 2.25 - 0.25 * entry.alone, "object": 2.7 - 0.3 * entry.with_object}
        costs |= dict.fromkeys(entry.frames, 2.0)
        return costs | {frame: verbs[lemma] + 0.3 for frame, verbs in self._verbs.items() if lemma in verbs}


def _guess(form: str) -> list[Analysis]:
    """An unknown word, by its ending."""
    if form.endswith("ly"):
        tags = ["RB", "NN"]
    elif form.endswith("ed"):
        tags = ["VBD", "VBN", "JJ"]
    elif form.endswith("ing"):
        tags = ["VBG", "NN", "JJ"]
    elif form.endswith(ADJECTIVE_ENDINGS):
        tags = ["JJ", "NN"]
    elif form.endswith("s") and not form.endswith(("ss", "us", "is")):
        tags = ["NNS"]
    else:
        tags = ["NN"]
    if "-" in form and "JJ" not in tags:
        tags.append("JJ")
    return [Analysis(form, tag) for tag in tags]
