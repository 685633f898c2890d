"""A language is a data file: its NPIs, well-known DEOs, and rules for tokens, spelling and lemmas."""

import tomllib
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import regex

from deoexplore.errors import DeoError, InputError, check_type
from deoexplore.io.cleaning import clean, tidy
from deoexplore.io.paths import ANNOTATIONS
from deoexplore.language import folding, tokeniser

SHIPPED = ANNOTATIONS / "languages"
_DOTLESS_I = ("tr", "az")
"""The languages in which the small letter of I is ı."""
_DICTIONARIES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs", "sh": "hbs", "fil": "tl"}
"""The languages that simplemma keeps under another code."""


def _check_lists(table: Any) -> None:
    for key in fields(table):
        value = getattr(table, key.name)
        if key.type == Sequence[str] and (isinstance(value, str) or not all(isinstance(item, str) for item in value)):
            raise ValueError(f'{key.name} must be a list of words, such as ["one", "two"]')


@dataclass(frozen=True)
class NotNpi:
    """A use of an NPI that needs no licenser. Each key is a regular expression, and all that are given must match."""

    npi: str = ".*"
    before: str = ".*"
    """The form just before the NPI; it is empty at the start of a sentence."""
    after: str = ".*"

    def __post_init__(self) -> None:
        for pattern in vars(self).values():
            regex.compile(pattern)


@dataclass(frozen=True)
class Group:
    """Words that compete for NPIs but are not finds, and so are shown outside the ranking."""

    words: Sequence[str] = ()
    inflection: str = ""
    """A regular expression. The group also has each form that matches it while its lemma does not."""
    unless_lemma: str = ""
    """A regular expression for further lemmas whose forms only look inflected so, as *müssen* is for *musste*."""

    def __post_init__(self) -> None:
        _check_lists(self)
        regex.compile(self.inflection)
        regex.compile(self.unless_lemma)


@dataclass(frozen=True)
class Separable:
    """The `[separable]` table of a language file, for verbs whose particle stands apart at the end of the clause."""

    particles: Sequence[str] = ()
    before: Sequence[str] = ()
    """The words that may follow such a particle, as punctuation may."""
    infinitive: str = ".+"
    """A regular expression for the lemmas of the verbs that take a particle."""
    participles: Sequence[str] = ()
    """Regular expressions. A form that matches one of them while its lemma does not is no finite verb."""

    def __post_init__(self) -> None:
        _check_lists(self)
        for pattern in [self.infinitive, *self.participles]:
            regex.compile(pattern)


@dataclass(frozen=True, eq=False)
class RateRules:
    """The `[rate]` table of a language file. The paper's methods ignore it."""

    npis: Sequence[str] = ()
    """In addition to the language's NPIs; so are the `boundaries`."""
    boundaries: Sequence[str] = (":", "(", ")", "—", "–", '"', "“", "”", "„", "«", "»")
    side: str = "left"
    """Where to look for an NPI's licenser: `left`, `right` or `both`."""
    skip: int = 0
    """How many tokens just after an NPI cannot be its licenser: 1 passes over a determiner's own noun."""
    question_marks: Sequence[str] = ("?", "？", "؟")
    complementisers: Sequence[str] = ()
    """The words that open an embedded question. The one that least often does anything else comes first."""
    not_npis: Sequence[NotNpi] = ()
    groups: Mapping[str, Group] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _check_lists(self)
        if type(self.skip) is not int or self.skip < 0:
            raise ValueError("skip must be a whole number, such as 1")
        if self.side not in ("left", "right", "both"):
            raise ValueError(f"side must be left, right or both, not {self.side!r}")

    @classmethod
    def read(cls, table: Mapping[str, Any]) -> "RateRules":
        not_npis = [NotNpi(**use) for use in table.get("not_npis", ())]
        groups = {name: Group(**group) for name, group in table.get("groups", {}).items()}
        return cls(**{**table, "not_npis": not_npis, "groups": groups})


@dataclass(frozen=True, eq=False)
class Language:
    """The keys of a language file. All of them are optional."""

    code: str
    name: str = ""
    npis: Sequence[str] = ()
    seeds: Sequence[str] = ()
    """Where bootstrapping starts. By default, from all of `npis`."""
    well_known: Sequence[str] = ()
    boundaries: Sequence[str] = (",", ";", "，", "；", "、", "،", "؛")
    proclitics: Sequence[str] = ()
    enclitics: Sequence[str] = ()
    abbreviations: Sequence[str] = ()
    letters: Mapping[str, str] = field(default_factory=dict)
    """Letters that count as others, such as ş for ș."""
    variants: Mapping[str, str] = field(default_factory=dict)
    """Whole words that count as others, such as vre-o for vreo."""
    lemmas: Mapping[str, str] = field(default_factory=dict)
    """Forms whose lemma overrides the lemmatiser's."""
    guess_lemmas: bool = True
    """Whether the lemmatiser takes apart the forms that its dictionary lacks, such as compounds."""
    capitalised_nouns: bool = False
    """Whether the lemmatiser is shown capitals, since they tell nouns (*Mangel*) from verbs (*mangel*)."""
    separable: Separable = Separable()
    particles: Sequence[str] = ()
    """The prepositions, particles and complementisers that end a frame or phrase. By default, the commonest words."""
    rate: RateRules = RateRules()
    operators: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For polarity: what each closed-class operator does to its `restrictor`, `body` or `complement`."""
    uses: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)
    """For polarity: the word classes and frames in which a word is an operator, where its label names no frame."""
    word_classes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Unused. Copies of the English file from version 0.1 have it."""
    licensing: Mapping[str, Any] = field(default_factory=dict)
    """How each NPI token gets its environment and licenser. `deoexplore.licensing.rules` reads it."""

    def __post_init__(self) -> None:
        _check_lists(self)

    @cached_property
    def token_pattern(self) -> regex.Pattern[str]:
        return tokeniser.token_pattern(self.proclitics, self.enclitics)

    @property
    def reading_rules(self) -> str:
        """All that bears on how a corpus is cut into tokens and sentences as it is added, as text to be compared."""
        lists = [self.proclitics, self.enclitics, self.abbreviations, self.separable.particles]
        return "\n".join(" ".join(sorted(words)) for words in lists)

    def tokenise(self, text: str) -> list[str]:
        """Cut text into tokens, as written, just as the indexer does."""
        return [token.lstrip() for token in self.token_pattern.findall(tidy(text))]

    def readings(self, phrase: str) -> list[tuple[str, ...]]:
        """The forms that a listed phrase may have in a corpus: by our rules, cut at its spaces, and as one token.

        Alone, French *n'* would be cut in two, although before a word it is one token. And a file may have its own.
        """
        cuts = [self.tokenise(phrase), phrase.split(), [" ".join(phrase.split())]]
        return list(dict.fromkeys(tuple(self.fold_all(cut)) for cut in cuts if cut))

    def forms_among(self, phrase: str, known: Container[str]) -> list[str]:
        """The forms of a phrase that was taken from a text. It is cut only at its spaces, if that gives known forms."""
        as_typed = self.fold_all(phrase.split())
        if all(form in known for form in as_typed):
            return as_typed
        return self.fold_all(self.tokenise(phrase))

    def fold(self, text: str) -> str:
        """The form that stands for every spelling of this word or phrase."""
        return " ".join(self.fold_all(text.split()))

    def fold_all(self, tokens: Sequence[str]) -> list[str]:
        """The form of each token. No token may hold a line break."""
        text = "\n".join(tokens)
        if self.base_code in _DOTLESS_I:
            text = clean(text).replace("I", "ı")
        text = folding.fold(text)
        for letter, standard in self.letters.items():
            text = text.replace(letter, standard)
        return [self.variants.get(form, form) for form in text.split("\n")] if tokens else []

    @property
    def base_code(self) -> str:
        """The code without its region: pt for pt-br."""
        return self.code.partition("-")[0]

    @cached_property
    def _dictionary(self) -> str:
        return _DICTIONARIES.get(self.base_code, self.base_code)

    @cached_property
    def has_lemmatiser(self) -> bool:
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

        return self._dictionary in SUPPORTED_LANGUAGES

    def dictionary_lemma(self, word: str) -> str | None:
        """The lemma of a word as the lemmatiser's dictionary spells it, or None if that lacks the word."""
        from simplemma.strategies import DictionaryLookupStrategy

        return DictionaryLookupStrategy().get_lemma(word, self._dictionary) if self.has_lemmatiser else None

    def lemmatise(self, forms: Iterable[str]) -> list[str]:
        """The folded lemma of each form. Without a lemmatiser, a form is its own lemma."""
        if not self.has_lemmatiser:
            return [self.lemmas.get(form.lower(), form.lower()) for form in forms]
        from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy

        find = (DefaultStrategy() if self.guess_lemmas else DictionaryLookupStrategy()).get_lemma
        lemmas = [self.lemmas.get(form.lower()) or (form and find(form, self._dictionary)) or form for form in forms]
        return self.fold_all(lemmas)


def standard_code(code: str) -> str:
    """A language code in lower case, with a hyphen before its region, and in two letters if the language has such."""
    check_type(code, str, "a language code, such as 'en'")
    code = code.strip().lower().replace("_", "-")
    if not regex.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8})*", code):
        raise DeoError(f"{code!r} is not a language code. Give one such as en, de or pt-br.")
    base, hyphen, region = code.partition("-")
    if len(base) == 3:
        import langcodes

        short = langcodes.Language.get(base).language or base
        base = short if len(short) == 2 else base
    return base + hyphen + region


def language_file(code: str, folder: Path | None) -> Path | None:
    """The file of exactly this code: the user's, else the shipped one."""
    paths = [place / f"{code}.toml" for place in (folder, SHIPPED) if place]
    return next(filter(Path.exists, paths), None)


def load_language(code: str, folder: Path | None = None) -> Language:
    """Read a language's file from the user's folder, else from those shipped. With neither, it has no word lists.

    `eng` and `en-GB` are English. A variety with a file of its own takes from its base language what that leaves out.
    """
    standard = standard_code(code)
    base = standard.partition("-")[0]
    own = language_file(code.strip().lower(), folder) or language_file(standard, folder)
    files = [path for path in dict.fromkeys([language_file(base, folder), own]) if path]
    if not files:
        return _bare(base)
    return _read(tuple((path, path.stat().st_mtime_ns) for path in files))


@lru_cache(maxsize=64)
def _read(files: tuple[tuple[Path, int], ...]) -> Language:
    """A language from its files, each with the time of its last change. The keys of a later file win."""
    table: dict[str, Any] = {}
    for path, _ in files:
        try:
            table = _merged(table, tomllib.loads(path.read_text(encoding="utf-8-sig")))
            language = _language(path.stem, dict(table))
        except (ValueError, TypeError, AttributeError, regex.error) as error:
            raise InputError(path, f"this is not a valid language file ({error}).") from error
    return language


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Tables are merged key by key, and any other value is replaced."""
    merged = dict(base)
    for key, value in changes.items():
        merged[key] = _merged(base.get(key, {}), value) if isinstance(value, dict) else value
    return merged


def _language(code: str, table: dict[str, Any]) -> Language:
    table["rate"] = RateRules.read(table.get("rate", {}))
    table["separable"] = Separable(**table.get("separable", {}))
    return Language(code, **table)


@lru_cache(maxsize=64)
def _bare(code: str) -> Language:
    return Language(code, name=code)
