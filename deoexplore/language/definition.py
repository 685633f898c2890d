"""A language is a data file: its NPIs, well-known DEOs, and rules for tokens, spelling and lemmas."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import regex

from deoexplore.errors import DeoError, InputError
from deoexplore.io.cleaning import tidy
from deoexplore.io.paths import ANNOTATIONS
from deoexplore.language import folding, tokeniser

SHIPPED = ANNOTATIONS / "languages"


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

    def __post_init__(self) -> None:
        _check_lists(self)
        regex.compile(self.inflection)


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
    boundaries: Sequence[str] = (",", ";")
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
    particles: Sequence[str] = ()
    """The prepositions, particles and complementisers that end a frame or phrase. By default, the commonest words."""
    rate: RateRules = RateRules()
    operators: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For polarity: what each closed-class operator does to its `restrictor`, `body` or `complement`."""
    word_classes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For polarity: the closed classes from which clause boundaries are found."""

    def __post_init__(self) -> None:
        _check_lists(self)

    def npis_for(self, method: str) -> tuple[str, ...]:
        """The NPIs that a method uses unless it is given others."""
        return tuple(dict.fromkeys([*self.npis, *(self.rate.npis if method == "rate" else ())]))

    @cached_property
    def token_pattern(self) -> regex.Pattern[str]:
        return tokeniser.token_pattern(self.proclitics, self.enclitics)

    def tokenise(self, text: str) -> list[str]:
        """Cut text into tokens, as written, just as the indexer does."""
        return [token.lstrip() for token in self.token_pattern.findall(tidy(text))]

    def fold(self, text: str) -> str:
        """The form that stands for every spelling of this word or phrase."""
        return " ".join(self.fold_all(text.split()))

    def fold_all(self, tokens: Sequence[str]) -> list[str]:
        """The form of each token. No token may hold a line break."""
        text = folding.fold("\n".join(tokens))
        for letter, standard in self.letters.items():
            text = text.replace(letter, standard)
        return [self.variants.get(form, form) for form in text.split("\n")] if tokens else []

    @property
    def _base_code(self) -> str:
        """The code without its region: pt for pt-br."""
        return self.code.partition("-")[0]

    @cached_property
    def has_lemmatiser(self) -> bool:
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

        return self._base_code in SUPPORTED_LANGUAGES

    def lemmatise(self, forms: Iterable[str]) -> list[str]:
        """The lemma of each folded form. Without a lemmatiser, a form is its own lemma."""
        if not self.has_lemmatiser:
            return [self.lemmas.get(form, form) for form in forms]
        from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy

        find = (DefaultStrategy() if self.guess_lemmas else DictionaryLookupStrategy()).get_lemma
        code = self._base_code
        return self.fold_all([self.lemmas.get(form) or (form and find(form, code)) or form for form in forms])


def load_language(code: str, folder: Path | None = None) -> Language:
    """Read a language's file from the user's folder, else from those shipped. With neither, it has no word lists."""
    code = code.strip().lower()
    if not regex.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8})*", code):
        raise DeoError(f"{code!r} is not a language code. Give one such as en, de or pt-br.")
    for path in [place / f"{code}.toml" for place in (folder, SHIPPED) if place]:
        if path.exists():
            return _read(path, path.stat().st_mtime_ns)
    return _bare(code)


@lru_cache(maxsize=64)
def _read(path: Path, modified: int) -> Language:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        return Language(path.stem, rate=RateRules.read(table.pop("rate", {})), **table)
    except (ValueError, TypeError, AttributeError, regex.error) as error:
        raise InputError(path, f"this is not a valid language file ({error}).") from error


@lru_cache(maxsize=64)
def _bare(code: str) -> Language:
    return Language(code, name=code)
