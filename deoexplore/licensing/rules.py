"""The `[licensing]` table of a language file: uses of NPIs that need no licenser, and the closed-class licensers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import regex

from deoexplore.errors import DeoError
from deoexplore.language.definition import Language
from deoexplore.licensing.environments import NOT_NPI, UNLICENSED


@dataclass(frozen=True)
class Pattern:
    """What must stand around a word. Each item is a regular expression for one whole form, in the order of the text.

    Beyond the edge of the sentence, the form is empty.
    """

    before: Sequence[str] = ()
    after: Sequence[str] = ()

    def __post_init__(self) -> None:
        for side in ("before", "after"):
            given = getattr(self, side)
            expressions = (given,) if isinstance(given, str) else tuple(given)
            for expression in expressions:
                regex.compile(expression)
            object.__setattr__(self, side, expressions)


@dataclass(frozen=True)
class Use(Pattern):
    """A use of an NPI that needs no licenser, whatever else is in its sentence: *for ever*, *at any rate*."""

    npi: str = ".*"
    environment: str = NOT_NPI

    def __post_init__(self) -> None:
        super().__post_init__()
        regex.compile(self.npi)
        _check_choice("environment", self.environment, UNLICENSED)


@dataclass(frozen=True)
class Rules:
    """The keys of the `[licensing]` table. All of them are optional."""

    uses: Sequence[Use] = field(default_factory=tuple)


def rules_of(language: Language) -> Rules:
    """Read a language's `[licensing]` table."""
    try:
        return _read(language.licensing)
    except (ValueError, TypeError, AttributeError, regex.error) as error:
        raise DeoError(
            f"The [licensing] table of the language file {language.code}.toml is not valid ({error})."
        ) from error


def _read(table: Mapping[str, Any]) -> Rules:
    uses = [Use(**use) for use in table.get("uses", ())]
    return Rules(**{**table, "uses": uses})


def _check_choice(key: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise ValueError(f"{key} must be one of {', '.join(choices)}, not {value!r}")
