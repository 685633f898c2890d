"""What a judgement is, and how what people type becomes one."""

import csv
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from deoexplore.errors import DeoError, check_type
from deoexplore.io.cleaning import tidy
from deoexplore.io.paths import ANNOTATIONS
from deoexplore.labels.details import DETAILS, parse_argument, parse_strictness, parse_word_class
from deoexplore.language.definition import Language
from deoexplore.language.folding import fold

DEO, NON_DEO, OTHER = LABELS = ("deo", "non-deo", "other")
DISPUTED = "disputed"
WITHDRAWN = "withdrawn"
"""In the log, the label of a row that takes an annotator's judgement of a use away."""
PUBLISHED = {"DLD09": "2009", "CP12": "2012"}
"""The read-only annotators that stand for the papers, with their years."""

COLUMNS = ["language", "word", "frame", "label", "annotator", "note", "time", *DETAILS, "adjudication"]
"""The columns of an export."""
REMARKS = ("note", *DETAILS)
"""What a correction keeps, unless it gives its own."""
LONGEST_NAME, LONGEST_NOTE = 200, 10_000

_SPELLINGS = {label.replace("-", ""): label for label in LABELS}


@dataclass(frozen=True, slots=True)
class Judgement:
    """One annotator's label for one use of a word. `run` names what was on screen, and `token` identifies the row.

    An `adjudication` settles the gold label, and is no vote. The four fields before it are the `Details`.
    """

    language: str
    word: str
    frame: str
    label: str
    annotator: str
    note: str = ""
    time: str = ""
    run: str = ""
    token: str = ""
    word_class: str = ""
    argument: str = ""
    strictness: str = ""
    example: str = ""
    adjudication: bool = False

    @property
    def use(self) -> str:
        """The word with its frame, as in *rule + out*."""
        return f"{self.word} + {self.frame}" if self.frame else self.word


def judgement(language: Language, word: str, frame: str, label: str, annotator: str, note: str = "") -> Judgement:
    """Check and normalise a judgement as it was typed."""
    word, frame = parse_use(language, word, frame)
    return Judgement(language.code, word, frame, parse_label(label), parse_name(annotator), parse_note(note))


def annotated(made: Judgement, earlier: Judgement | None, typed: Mapping[str, Any]) -> Judgement:
    """A judgement with the note and details that were typed. Where one is None or missing, it is the earlier one's."""
    values: dict[str, Any] = {}
    for name, parse in _REMARK_PARSERS.items():
        text = typed.get(name)
        if text is not None:
            values[name] = parse(text) if text else ""
        elif earlier:
            values[name] = getattr(earlier, name)
    return replace(made, **values)


def parse_use(language: Language, word: str, frame: str) -> tuple[str, str]:
    """A word and its frame, spelled as the corpus index spells them."""
    check_type(word, str, "one word or phrase as text")
    word, frame = language.fold(word).strip(), language.fold(frame or "").strip()
    if not word:
        raise DeoError("The word is empty. Give the word that is judged.")
    return _within(word, "word", LONGEST_NAME), _within(frame, "frame", LONGEST_NAME)


def parse_label(text: str) -> str:
    """One of the three labels, whatever its case and however *non-deo* is joined."""
    check_type(text, str, "the label as 'deo', 'non-deo' or 'other'")
    if label := _SPELLINGS.get(re.sub(r"[-\s_–—]", "", fold(text))):
        return label
    raise DeoError(f"{text[:40]!r} is not a label. Use deo, non-deo or other.")


def parse_name(text: str, what: str = "annotator") -> str:
    """A name with its case kept and its spaces tidied."""
    if not (name := tidy(text or "")):
        raise DeoError(f"The {what} has no name. Give one.")
    return _within(name, f"{what}'s name", LONGEST_NAME)


def parse_note(text: str | None, what: str = "note") -> str:
    """A note as it was written, but for its line ends and the space around it."""
    return _within(re.sub("\r\n?", "\n", text or "").strip(), what, LONGEST_NOTE)


def check_writable(annotator: str) -> None:
    """Refuse to write in the name of a paper."""
    if annotator.upper() in PUBLISHED:
        raise DeoError(f"{annotator} stands for a published list, which is read-only. Use a name of your own.")


@cache
def published(language: str) -> tuple[Judgement, ...]:
    """The judgements that papers have printed for a language, the earliest paper first."""
    file = ANNOTATIONS / "judgements" / f"{language}.csv"
    if not file.exists():
        return ()
    printed = [
        Judgement(language, row["word"], row["frame"], row["label"], row["annotator"], time=PUBLISHED[row["annotator"]])
        for row in csv.DictReader(file.read_text(encoding="utf-8").splitlines())
    ]
    return tuple(sorted(printed, key=lambda one: one.time))


def _within(text: str, what: str, limit: int) -> str:
    if len(text) > limit:
        raise DeoError(f"The {what} has {len(text):,} characters. Shorten it to {limit:,} or fewer.")
    if re.search("[\0\ud800-\udfff]", text):
        raise DeoError(f"The {what} holds bytes that are not text. Type it again, in UTF-8.")
    return text


_REMARK_PARSERS: dict[str, Callable[[str], str]] = {
    "note": parse_note,
    "word_class": lambda text: _within(parse_word_class(text), "word class", LONGEST_NAME),
    "argument": parse_argument,
    "strictness": parse_strictness,
    "example": lambda text: parse_note(text, "example"),
}
