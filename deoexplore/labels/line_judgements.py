"""What a line is, and what an annotator can say of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from deoexplore.errors import DeoError
from deoexplore.labels.judgements import WITHDRAWN
from deoexplore.language.definition import Language
from deoexplore.language.folding import fold
from deoexplore.licensing.environments import UNLICENSED, checked_environment

LARGEST_SEED = 999_999_999


class Line(NamedTuple):
    """An NPI token with the text around it. It needs no corpus to be read and judged.

    The `key` is made from the text of its document, so no change of names alters it. The `id` is the one that the
    token had at the time. A line is `repeated` if its corpus had the same passage elsewhere too.
    """

    key: str
    id: str
    language: str
    left: str
    npi: str
    right: str
    repeated: bool = False

    @property
    def document(self) -> str:
        return self.id.rpartition("#")[0]


class Reading(NamedTuple):
    """An environment and a licenser, guessed or judged.

    The licenser's words may occur several times in a line, and `place` says which is meant: -1 is the nearest before
    the NPI, -2 the next, and 1 the nearest after it. With no licenser it is 0.
    """

    environment: str
    licenser: str = ""
    place: int = 0

    def __str__(self) -> str:
        return f"{self.environment} ({self.licenser})" if self.licenser else self.environment

    def folded(self) -> "Reading":
        """What two readings that say the same have in common."""
        return self._replace(licenser=squeezed(self.licenser))


@dataclass(frozen=True, slots=True)
class LineJudgement:
    """One annotator's reading of one line. `seed` is that of the random sample in which it was made, if any."""

    line: Line
    reading: Reading
    annotator: str
    note: str = ""
    time: str = ""
    adjudication: bool = False
    seed: int | None = None
    token: str = ""
    imported: bool = False

    @property
    def is_withdrawal(self) -> bool:
        return self.reading.environment == WITHDRAWN


def squeezed(text: str) -> str:
    """Text as two passages are compared: folded, and without the spaces that depend on how it was cut into tokens."""
    return "".join(fold(text).split())


def places(forms: Sequence[str], npi_at: int, wanted: Sequence[str]) -> dict[int, int]:
    """Where some words occur among the forms of a line, by place. The nearest before the NPI comes first."""
    starts = [at for at, form in enumerate(forms) if [form] == wanted[:1] and forms[at : at + len(wanted)] == wanted]
    before = [at for at in reversed(starts) if at < npi_at]
    after = [at for at in starts if at >= npi_at]
    return {-number: at for number, at in enumerate(before, 1)} | dict(enumerate(after, 1))


class Words:
    """The words of a line, among which a licenser is picked. The NPI's run from `npi_start` up to `npi_stop`."""

    def __init__(self, line: Line, language: Language) -> None:
        self.line, self.language = line, language
        space = " " if line.right[:1].isalnum() else ""
        left, npi, right = map(language.token_pattern.findall, (line.left, f" {line.npi}", space + line.right))
        if language.fold("".join(left[-2:])) in language.well_known:
            left[-2:] = ["".join(left[-2:])]  # Without the NPI after it, an elided *senz'* has been cut in two.
        self.spaced: list[str] = [*left, *npi, *right]
        """Each word as it is written, with the space before it if it has one."""
        self.forms = language.fold_all([word.strip() for word in self.spaced])
        self.npi_start, self.npi_stop = len(left), len(left) + len(npi)

    def span(self, reading: Reading) -> range:
        """The words that are a reading's licenser. If the line has none at that place, the nearest are taken."""
        wanted = self.language.forms_among(reading.licenser, self.forms)
        found = places(self.forms, self.npi_start, wanted)
        if not found:
            return range(0)
        start = found.get(reading.place, next(iter(found.values())))
        return range(start, start + len(wanted))

    def reading(self, environment: str, span: range) -> Reading:
        """The reading whose licenser is these words."""
        environment = checked_environment(environment)
        if not span:
            return Reading(environment)
        licenser = "".join(self.spaced[span.start : span.stop]).strip()
        if environment in UNLICENSED:
            raise DeoError(f"A token that is {environment} has no licenser. Leave “{licenser}” out.")
        found = places(self.forms, self.npi_start, self.forms[span.start : span.stop])
        return Reading(environment, licenser, next(place for place, at in found.items() if at == span.start))

    def checked(self, typed: Reading) -> Reading:
        """A reading as it was typed, with its licenser found in the line and spelled as it is there.

        A corpus that came in tokens may have a guess that is only part of a word here, as *not* is of *cannot*.
        """
        span = self.span(typed)
        if span or not typed.licenser.strip():
            return self.reading(typed.environment, span)
        if self._has_part(squeezed(typed.licenser)):
            return typed._replace(environment=checked_environment(typed.environment))
        raise DeoError(f"“{typed.licenser[:40]}” is not in the line {self.line.id}. Give the licenser as it is spelt.")

    def _has_part(self, text: str) -> bool:
        """Whether some text ends a word of the line, or comes before a hyphen."""
        return f"{text}-" in "".join(self.forms) or any(start.endswith(text) for start in accumulate(self.forms))


def checked_seed(seed: object) -> int:
    """The seed of a random sample."""
    text = str(seed)
    if not text.isdecimal() or len(text) > len(str(LARGEST_SEED)):
        raise DeoError(f"A seed is a whole number from 0 to {LARGEST_SEED:,}, not {text[:40]!r}.")
    return int(text)
