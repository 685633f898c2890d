"""Everything that decides a ranking, in one frozen value. The app, the command line and the caches all use it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, NamedTuple

from deoexplore.errors import DeoError

if TYPE_CHECKING:
    import numpy as np

    from deoexplore.language.definition import Language


class Settings(NamedTuple):
    """A method and the values that it runs with."""

    method: str
    iterations: int
    unit: str
    min_contexts: int
    min_corpus: int

    def passes(self, inside: "np.ndarray", overall: "np.ndarray") -> "np.ndarray":
        """Whether each word passes the cut-offs, given its counts in contexts and in the corpus."""
        return (inside >= self.min_contexts) & (overall >= self.min_corpus)


METHODS = {
    defaults.method: defaults
    for defaults in [
        Settings("rate", iterations=10, unit="lemma", min_contexts=1, min_corpus=10),
        Settings("certainty", iterations=5, unit="form", min_contexts=10, min_corpus=150),
        Settings("distillation", iterations=1, unit="form", min_contexts=10, min_corpus=150),
        Settings("baseline", iterations=0, unit="form", min_contexts=10, min_corpus=150),
    ]
}
"""Each method's defaults. The first is the default method, and each has a module of its name in this package."""

UNITS = ("form", "lemma")
MAX_ITERATIONS = 200
MAX_ROUNDS = 50


def _option(description: str, default: Any = None, **rules: Any) -> Any:
    return field(default=default, metadata={"help": description, **rules})


@dataclass(frozen=True)
class Recipe:
    """How to rank. What is left as None takes the method's default, or the language's."""

    method: str | None = _option("How to score candidates.", choices=tuple(METHODS))
    iterations: int | None = _option("How many times the method refines its scores.", range=(0, MAX_ITERATIONS))
    unit: str | None = _option("Rank word forms, or lemmas.", choices=UNITS)
    min_contexts: int | None = _option("How often a candidate must occur in NPI contexts.", range=(1, None))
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
            value, rules = getattr(self, option.name), option.metadata
            if value is None:
                continue
            if "choices" in rules and value not in rules["choices"]:
                raise DeoError(f"{option.name} must be one of {', '.join(rules['choices'])}, not {value!r}.")
            if "range" in rules:
                least, most = rules["range"]
                if value != int(value) or value < least or (most and value > most):
                    limits = f"from {least} to {most}" if most else f"of {least} or more"
                    raise DeoError(f"{option.name} must be a whole number {limits}, not {value!r}.")
                object.__setattr__(self, option.name, int(value))
            if "words" in rules or option.name == "where":
                items = (" ".join(item.split()) for item in ([value] if isinstance(value, str) else value))
                object.__setattr__(self, option.name, tuple(dict.fromkeys(filter(None, items))))

    @property
    def settings(self) -> Settings:
        """The values given, and the method's defaults for the rest."""
        defaults = METHODS[self.method or next(iter(METHODS))]
        given = self.given()
        return defaults._replace(**{name: given[name] for name in Settings._fields if name in given})

    def npis_in(self, language: "Language") -> tuple[str, ...]:
        """The NPIs to start from: those given, else the language's seeds if bootstrapping, else its whole list."""
        if self.npis is not None:
            return self.npis
        return tuple(language.seeds or language.npis) if self.bootstrap else language.npis_for(self.settings.method)

    def given(self) -> dict[str, Any]:
        """The options that were set. `Recipe(**recipe.given())` is the same recipe, also after a trip through JSON."""
        return {f.name: getattr(self, f.name) for f in fields(self) if getattr(self, f.name) != f.default}


def describe(options: Mapping[str, Any]) -> str:
    """Options on one line, such as `unit=form, npis=any|ever`."""
    return ", ".join(f"{k}={'|'.join(v) if isinstance(v, tuple | list) else v}" for k, v in options.items())
