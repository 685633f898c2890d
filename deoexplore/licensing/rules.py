"""The `[licensing]` table of a language file: closed-class licensers, uses that need none, and signs of clauses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import chain
from typing import Any

import regex

from deoexplore.errors import DeoError
from deoexplore.language.definition import Language, load_language
from deoexplore.licensing import environments
from deoexplore.licensing.environments import LICENSED, NOT_NPI, QUESTION, UNLICENSED

REACH = 45
"""No licenser is looked for further than so many tokens from its NPI."""
FOLLOWING_REACH = 8
"""How many tokens may lie between an NPI and a licenser that follows it."""

NO_LICENSER = "none"
"""The environment of a phrase that only looks like a licenser, such as *a few*."""

_RATE_GROUPS = {
    "conditionals": environments.CONDITIONAL,
    "comparatives": environments.COMPARATIVE,
    "superlatives": environments.SUPERLATIVE,
}


def _check_environment(value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise ValueError(f"environment must be one of {', '.join(choices)}, not {value!r}")


def _check_words(key: str, value: Sequence[str]) -> None:
    if isinstance(value, str) or not all(isinstance(word, str) for word in value):
        raise ValueError(f'{key} must be a list of words, such as ["one", "two"]')


@dataclass(frozen=True)
class Pattern:
    """What must stand around a word. Each item is a regular expression for one whole form, in the order of the text.

    Beyond the edge of the sentence, the form is empty.
    """

    before: Sequence[str] = ()
    after: Sequence[str] = ()
    npi: str = ".*"
    """A regular expression for the NPIs that the pattern is about."""

    def __post_init__(self) -> None:
        regex.compile(self.npi)
        for side in ("before", "after"):
            given = getattr(self, side)
            expressions = (given,) if isinstance(given, str) else tuple(given)
            for expression in expressions:
                regex.compile(expression)
            object.__setattr__(self, side, expressions)


@dataclass(frozen=True)
class Use(Pattern):
    """A use of an NPI that needs no licenser, whatever else is in its sentence: *for ever*, *at any rate*.

    It may also be a question that no word or mark shows: *anyone know why*.
    """

    environment: str = NOT_NPI
    unless_earlier: str = ""
    """A regular expression. The pattern fails if a form or lemma before the NPI in its clause matches."""
    unless_later: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        regex.compile(self.unless_earlier)
        regex.compile(self.unless_later)
        _check_environment(self.environment, (*UNLICENSED, QUESTION))


@dataclass(frozen=True)
class Licenser(Pattern):
    """Words that open one environment. A token follows the first such rule that it fits."""

    environment: str = NO_LICENSER
    words: Sequence[str] = ()
    form: str = ""
    """A regular expression for further words, such as superlatives."""
    earlier: str = ""
    """A regular expression for a form that must come shortly before, as the first *as* of *as good as* does."""
    reach: int = REACH
    """How many tokens may lie between the licenser and its NPI."""
    relative: str = ""
    """A regular expression for the NPIs that it licenses only inside a relative clause, as in *all who have any*."""
    follows: bool = False
    """Whether it may also come after its NPI, in the same clause."""
    in_questions: bool = True
    """Whether it licenses in a question too, as an inverted auxiliary does not."""
    length: int = 1
    """How many tokens the licenser has. A phrase is found by its last word, with the others as `before`."""

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_environment(self.environment, (*LICENSED, NO_LICENSER))
        _check_words("words", self.words)
        for expression in (self.form, self.earlier, self.relative):
            regex.compile(expression)
        if type(self.reach) is not int or not 0 <= self.reach <= REACH:
            raise ValueError(f"reach must be a whole number from 0 to {REACH}")


@dataclass(frozen=True)
class ClauseWords:
    """The words from which the extent of a clause is guessed."""

    stops: Sequence[str] = ()
    """No licenser reaches past one of these."""
    commas: Sequence[str] = ()
    """A licenser reaches past these only over an aside or along a list."""
    opening_brackets: Sequence[str] = ()
    closing_brackets: Sequence[str] = ()
    """A licenser reaches into brackets and past them, but not out of them."""
    coordinators: Sequence[str] = ()
    subordinators: Sequence[str] = ()
    subjects: Sequence[str] = ()
    nominatives: Sequence[str] = ()
    """Those of the `subjects` that are never anything else."""
    embedders: Sequence[str] = ()
    """A clause that follows one of these is inside it, even with no subordinator: *think we have any*."""
    finite: Sequence[str] = ()
    """Verb forms that are always finite."""
    continuers: Sequence[str] = ()
    """After a comma, these carry the clause on."""

    def __post_init__(self) -> None:
        for key in fields(self):
            _check_words(key.name, getattr(self, key.name))


@dataclass(frozen=True)
class Rules:
    """The keys of the `[licensing]` table. All of them are optional."""

    uses: Sequence[Use] = ()
    licensers: Sequence[Licenser] = ()
    clauses: ClauseWords = ClauseWords()
    free_choice: Sequence[str] = ()
    """The NPIs that are free-choice where nothing licenses them. Any other is then no NPI."""
    not_lexical: Sequence[str] = ()
    """Words that are never taken from a run as licensers, since it is free choice that follows them."""
    only_in: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For an NPI that has other uses, the only environments that are taken to license it."""
    compounds: Sequence[str] = ()
    """The NPIs that are also listed, as no NPI, where they begin a hyphenated word such as *ever-changing*."""

    def __post_init__(self) -> None:
        for key in ("free_choice", "not_lexical", "compounds"):
            _check_words(key, getattr(self, key))
        for environment in chain.from_iterable(self.only_in.values()):
            _check_environment(environment, LICENSED)


def rules_of(language: Language) -> Rules:
    """Read a language's `[licensing]` table. It is empty if the file has none."""
    try:
        return _read(language.licensing, language)
    except (ValueError, TypeError, AttributeError, regex.error) as error:
        raise DeoError(
            f"The [licensing] table of the language file {language.code}.toml is not valid ({error})."
        ) from error


def uses_of(language: Language) -> Sequence[Use]:
    """The `uses` of a language's `[licensing]` table. A ranking needs no more of it, and the rest is slow to read."""
    return rules_of(replace(language, licensing={"uses": language.licensing.get("uses", ())})).uses


def table_for(language: Language) -> dict[str, Any]:
    """A language's `[licensing]` table. Keys that a user's file lacks come from the shipped file that it replaces."""
    return {**load_language(language.code).licensing, **language.licensing}


def complete_rules(language: Language) -> Rules:
    """A language's rules, with what `table_for` lacks made up from the file's other tables."""
    table = table_for(language)
    rules = rules_of(replace(language, licensing=table))
    if "uses" not in table:
        rules = replace(rules, uses=dropped_by_rate(language))
    if "licensers" not in table:
        rules = replace(rules, licensers=_licensers_from_lists(language))
    if "clauses" not in table:
        rules = replace(rules, clauses=ClauseWords(stops=[*language.boundaries, *language.rate.boundaries]))
    return rules


def is_closed_class(language: Language, word: str) -> bool:
    """Whether the language's rules make a folded word, or the last word of a phrase, a licenser."""
    licensers = [rule for rule in complete_rules(language).licensers if rule.environment != NO_LICENSER]
    *first, last = word.split()
    is_listed = any(last in rule.words and rule.length == len(first) + 1 for rule in licensers)
    return is_listed or word in language.rate.question_marks


def dropped_by_rate(language: Language) -> list[Use]:
    """The language's `[rate] not_npis`."""
    return [Use(before=use.before, after=use.after, npi=use.npi) for use in language.rate.not_npis]


def _licensers_from_lists(language: Language) -> list[Licenser]:
    """The well-known DEOs as negation, and those groups of `[rate]` that are environments."""
    follows = language.rate.side != "left"
    licensers = _by_last_word(Licenser(environment=environments.NEGATION, words=language.well_known), language)
    licensers = [replace(licenser, follows=follows) for licenser in licensers]
    for name, group in language.rate.groups.items():
        if name in _RATE_GROUPS:
            licensers += _by_last_word(Licenser(environment=_RATE_GROUPS[name], words=group.words), language)
    return licensers


def _read(table: Mapping[str, Any], language: Language) -> Rules:
    uses = [Use(**use) for use in table.get("uses", ())]
    listed = [Licenser(**licenser) for licenser in table.get("licensers", ())]
    licensers = [part for licenser in listed for part in _by_last_word(licenser, language)]
    clauses = ClauseWords(**table.get("clauses", {}))
    return Rules(**{**table, "uses": uses, "licensers": licensers, "clauses": clauses})


def _by_last_word(licenser: Licenser, language: Language) -> list[Licenser]:
    """Part a rule into one for each of its phrases, and one for its single words. All the words are folded."""
    parts, single_words = [], []
    for *first, last in chain.from_iterable(map(language.readings, filter(str.strip, licenser.words))):
        if first:
            before = [*licenser.before, *map(regex.escape, first)]
            parts.append(replace(licenser, words=[last], form="", before=before, length=len(first) + 1))
        else:
            single_words.append(last)
    return [*parts, replace(licenser, words=single_words)]
