"""Everything that decides a ranking, in one frozen value. The app, the command line and the caches all use it."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import Field, dataclass, field, fields
from difflib import get_close_matches
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deoexplore.errors import DeoError
from deoexplore.ranking.methods import DEFAULT, METHODS, Method
from deoexplore.ranking.task import Settings

if TYPE_CHECKING:
    from deoexplore.language.definition import Language

UNITS = ("form", "lemma")
MAX_ITERATIONS = 200
MAX_ROUNDS = 50
ROUNDS = 11
"""How many rounds bootstrapping has if no number is given."""
LIST_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods", ".lst", ".list")
"""Text with one of these endings, given in place of a list of words, is the name of a file."""


def _option(description: str, default: Any = None, **rules: Any) -> Any:
    return field(default=default, metadata={"help": description, **rules})


@dataclass(frozen=True)
class Recipe:
    """How to rank. What is left as None takes the method's default, or the language's.

    The arguments are the fields below. A list of words may also be one word, or the path of a file that lists them.

    Example:
        recipe = Recipe(method="certainty", npis=["any", "ever"], where="year=1900..1950")
        ws.run("demo", recipe)
    """

    method: str | None = _option("How to score candidates.", choices=tuple(METHODS))
    iterations: int | None = _option("How many times the method refines its scores.", range=(0, MAX_ITERATIONS))
    unit: str | None = _option("Rank word forms, or lemmas.", choices=UNITS)
    min_contexts: int | None = _option("How often a candidate must occur in NPI contexts.", range=(0, None))
    min_corpus: int | None = _option("How often a candidate must occur in the corpus.", range=(1, None))
    npis: tuple[str, ...] | None = _option("Negative polarity items, in place of the language's.", words=True)
    well_known: tuple[str, ...] | None = _option("Well-known DEOs, in place of the language's.", words=True)
    where: tuple[str, ...] = _option("Use only documents such as year=1990..1999 or country=FRA,DEU.", default=())
    phrases: bool = _option("Let phrases such as “rule out” be candidates where they beat their words.", default=False)
    bootstrap: int = _option(
        "Learn NPIs for this many rounds, from the language's seeds or the NPIs given.", 0, range=(0, MAX_ROUNDS)
    )
    veto: tuple[str, ...] = _option("NPIs that bootstrapping must not learn.", default=(), words=True)

    def __post_init__(self) -> None:
        for option in fields(self):
            object.__setattr__(self, option.name, _checked(option, getattr(self, option.name)))

    def with_options(self, **options: Any) -> "Recipe":
        """This recipe with some options changed."""
        names = [option.name for option in fields(self)]
        for unknown in options.keys() - names:
            likely = get_close_matches(unknown, names) or names
            raise DeoError(f"There is no option named {unknown!r}. Try: {', '.join(likely)}.")
        return Recipe(**self.given() | options)

    @property
    def settings(self) -> Settings:
        """The values given, and the method's defaults for the rest."""
        return self.settings_for(METHODS[self.method] if self.method else DEFAULT)

    def settings_for(self, method: Method, words: int | None = None) -> Settings:
        """The same for the method that really runs, which may be the default's fallback, on so many `words`."""
        given = {name: value for name, value in self.given().items() if name in Settings._fields}
        if given.get("min_contexts") == 0 and method.defaults.min_contexts:
            given["min_contexts"] = 1  # This method can say nothing of a word that is in no context.
        return method.defaults_for(words)._replace(**given)._replace(method=method.name)

    def npis_in(self, language: "Language", method: Method | None = None) -> tuple[str, ...]:
        """The NPIs to start from: those given, else the language's seeds if bootstrapping, else its whole list."""
        if self.npis is not None:
            return self.npis
        if self.bootstrap:
            return tuple(language.seeds or language.npis)
        further = language.rate.npis if (method or METHODS[self.settings.method]).further_npis else ()
        return tuple(dict.fromkeys([*language.npis, *further]))

    def given(self) -> dict[str, Any]:
        """The options that were set. `Recipe(**recipe.given())` is the same recipe, also after a trip through JSON."""
        return {f.name: getattr(self, f.name) for f in fields(self) if getattr(self, f.name) != f.default}


def _checked(option: Field, value: Any) -> Any:
    """An option's value in its one proper form, so that recipes which mean the same are equal."""
    rules = option.metadata
    if value is None:
        return option.default
    if "choices" in rules:
        if value not in rules["choices"]:
            raise DeoError(f"{option.name} must be one of {', '.join(rules['choices'])}, not {value!r}.")
        return value
    if "range" in rules:
        return _whole_number(option.name, value, *rules["range"])
    if isinstance(option.default, bool):
        return bool(value)
    if "words" in rules and _is_file_name(value):
        from deoexplore.tables import read_words

        value = read_words(Path(value).expanduser(), may_be_empty=option.name != "npis")
    if option.name == "where" and isinstance(value, Mapping):
        value = [f"{key}={wanted}" for key, wanted in value.items()]
    return _texts(option.name, value)


def _whole_number(name: str, value: Any, least: int, most: int | None) -> int:
    is_whole = isinstance(value, Real) and float(value).is_integer()
    if not is_whole or value < least or (most and value > most):
        limits = f"from {least} to {most}" if most else f"of {least} or more"
        raise DeoError(f"{name} must be a whole number {limits}, not {value!r}.")
    return int(value)


def _is_file_name(value: Any) -> bool:
    return isinstance(value, os.PathLike) or (isinstance(value, str) and value.lower().endswith(LIST_SUFFIXES))


def _texts(name: str, value: Any) -> tuple[str, ...]:
    """Some texts with single spaces, less those that are empty or repeated. A set is put in order."""
    if hasattr(value, "columns"):
        raise DeoError(f"{name} must be one column of a table, not the whole table.")
    items = [value] if isinstance(value, str) or not isinstance(value, Iterable) else list(value)
    for item in items:
        if not isinstance(item, str):
            raise DeoError(f"{name} must be text, or a list of texts, but it has {item!r}.")
    if isinstance(value, set | frozenset):
        items.sort()
    tidied = (" ".join(item.split()) for item in items)
    return tuple(dict.fromkeys(filter(None, tidied)))


def describe(options: Mapping[str, Any]) -> str:
    """Options on one line, such as `unit=form, npis=any|ever`."""
    return ", ".join(f"{k}={'|'.join(v) if isinstance(v, tuple | list) else v}" for k, v in options.items())
