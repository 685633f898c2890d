"""The ways of choosing lines to judge. A choice can be written into an address, and read back."""

import json
from dataclasses import astuple, dataclass, fields

from deoexplore.errors import DeoError
from deoexplore.labels.line_judgements import LARGEST_SEED
from deoexplore.licensing.catalogue import Licensing, Ranked
from deoexplore.licensing.tokens import Tokens
from deoexplore.study.line_sample import SEED, SIZE, random_order
from deoexplore.study.titles import title_of


@dataclass(frozen=True)
class Sample:
    """A random sample of a run's NPI tokens. A larger one with the same seed begins with the same lines."""

    seed: int = SEED
    size: int = SIZE

    def __str__(self) -> str:
        return f"A random sample of {self.size:,} lines, with the seed {self.seed}"

    def tokens(self, licensing: Licensing, run: Ranked) -> Tokens:
        if type(self.size) is not int or self.size < 1:
            raise DeoError(f"A sample has one line or more, not {self.size!r}.")
        every_token = licensing.tokens(run)
        return every_token[random_order(every_token, self.seed)[: self.size]]


@dataclass(frozen=True)
class Cell:
    """The lines behind one cell of a profile, such as `Cell("ever", "environment", "question")`."""

    npi: str
    by: str
    value: str

    def __str__(self) -> str:
        value = title_of(self.value) if self.by == "environment" else self.value
        return f"“{self.npi}” with " + (f"the {self.by} “{value}”" if value else f"no {self.by}")

    def tokens(self, licensing: Licensing, run: Ranked) -> Tokens:
        from deoexplore.licensing.profile import cell

        return cell(licensing.tokens(run), self.npi, self.by, self.value)


@dataclass(frozen=True)
class Point:
    """The lines behind one point of a trend, such as `Point("prevent", "year", "1990")`."""

    word: str
    by: str
    value: str
    bins: int | None = None

    def __str__(self) -> str:
        return f"The NPIs that “{self.word}” licenses where {self.by} is {self.value}"

    def tokens(self, licensing: Licensing, run: Ranked) -> Tokens:
        return licensing.trend(run, self.word, self.by, self.bins).tokens(self.value)


@dataclass(frozen=True)
class Licensed:
    """The lines in which a word licenses any NPI, or one of them."""

    word: str
    npi: str | None = None

    def __str__(self) -> str:
        return f"Where “{self.word}” licenses " + (f"“{self.npi}”" if self.npi else "an NPI")

    def tokens(self, licensing: Licensing, run: Ranked) -> Tokens:
        return licensing.of_word(run, self.word).tokens.where(npi=self.npi)


@dataclass(frozen=True)
class Matching:
    """The lines of one NPI, in one environment or with one licenser, as `tokens` lists them. With none, all lines."""

    npi: str | None = None
    environment: str | None = None
    licenser: str | None = None

    def __str__(self) -> str:
        given = [f"the {name} “{value}”" for name, value in vars(self).items() if value is not None]
        return f"The lines with {' and '.join(given).replace('the npi', 'the NPI')}" if given else "All lines"

    def tokens(self, licensing: Licensing, run: Ranked) -> Tokens:
        return licensing.tokens(run).where(self.npi, self.environment, self.licenser)


Choice = Sample | Cell | Point | Licensed | Matching
_KINDS = {kind.__name__.lower(): kind for kind in (Sample, Cell, Point, Licensed, Matching)}


def guesses_behind(choice: Choice, run: Ranked) -> Tokens:
    """All of a run's tokens, uncorrected. A word that chooses lines is tried as a licenser, as in its counts."""
    if isinstance(choice, Point | Licensed):
        return Licensing().of_word(run, choice.word).every_token
    return Licensing().guesses(run)


def written(choice: Choice) -> str:
    """A choice as an address holds it."""
    return json.dumps([type(choice).__name__.lower(), *astuple(choice)], ensure_ascii=False, separators=(",", ":"))


def read_choice(text: str) -> Choice:
    """The choice that `written` wrote."""
    problem = DeoError("The link does not say which lines it means. It may have been cut off.")
    try:
        kind, *values = json.loads(text)
        choice: Choice = _KINDS[kind](*values)
    except (ValueError, TypeError, KeyError) as error:
        raise problem from error
    if not all(isinstance(getattr(choice, field.name), field.type) for field in fields(choice)):  # type: ignore[arg-type]
        raise problem
    if isinstance(choice, Sample) and not (0 <= choice.seed <= LARGEST_SEED and choice.size > 0):
        raise problem
    return choice
