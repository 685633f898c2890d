"""What a judgement is, and how what people type becomes one."""

import csv
import re
from dataclasses import dataclass
from functools import cache

from deoexplore.errors import DeoError
from deoexplore.io.cleaning import tidy
from deoexplore.io.paths import ANNOTATIONS
from deoexplore.language.definition import Language
from deoexplore.language.folding import fold

DEO, NON_DEO, OTHER = LABELS = ("deo", "non-deo", "other")
DISPUTED = "disputed"
PUBLISHED = {"DLD09": "2009", "CP12": "2012"}
"""The read-only annotators that stand for the papers, with their years."""

COLUMNS = ["language", "word", "frame", "label", "annotator", "note", "time"]
LONGEST_NAME, LONGEST_NOTE = 200, 10_000

_SPELLINGS = {label.replace("-", ""): label for label in LABELS}


@dataclass(frozen=True, slots=True)
class Judgement:
    """One annotator's label for one use of a word. `run` names the run that was on screen."""

    language: str
    word: str
    frame: str
    label: str
    annotator: str
    note: str = ""
    time: str = ""
    run: str = ""
    token: str = ""


def judgement(
    language: Language, word: str, frame: str, label: str, annotator: str, note: str = "", **rest: str
) -> Judgement:
    """Check and normalise a judgement as it was typed."""
    word, frame = parse_use(language, word, frame)
    return Judgement(language.code, word, frame, parse_label(label), parse_name(annotator), parse_note(note), **rest)


def parse_use(language: Language, word: str, frame: str) -> tuple[str, str]:
    """A word and its frame, spelled as the corpus index spells them."""
    if not (word := language.fold(word).strip()):
        raise DeoError("The word is empty. Give the word that is judged.")
    return _within(word, "word", LONGEST_NAME), _within(language.fold(frame).strip(), "frame", LONGEST_NAME)


def parse_label(text: str) -> str:
    """One of the three labels, whatever its case and however *non-deo* is joined."""
    if label := _SPELLINGS.get(re.sub(r"[-\s_–—]", "", fold(text))):
        return label
    raise DeoError(f"{text[:40]!r} is not a label. Use deo, non-deo or other.")


def parse_name(text: str, what: str = "annotator") -> str:
    """A name with its case kept and its spaces tidied."""
    if not (name := tidy(text)):
        raise DeoError(f"The {what} has no name. Give one.")
    return _within(name, f"{what}'s name", LONGEST_NAME)


def parse_note(text: str) -> str:
    """A note as it was written, but for its line ends and the space around it."""
    return _within(re.sub("\r\n?", "\n", text).strip(), "note", LONGEST_NOTE)


def check_writable(annotator: str) -> None:
    """Refuse to write in the name of a paper."""
    if annotator.upper() in PUBLISHED:
        raise DeoError(f"{annotator} stands for a published list, which is read-only. Use a name of your own.")


@cache
def published(language: str) -> tuple[Judgement, ...]:
    """The judgements that papers have printed for a language, the earliest paper first."""
    file = next((file for file in (ANNOTATIONS / "judgements").glob("*.csv") if file.stem == language), None)
    rows = csv.DictReader(file.read_text(encoding="utf-8").splitlines() if file else [])
    printed = (Judgement(language, time=PUBLISHED[row["annotator"]], **row) for row in rows)
    return tuple(sorted(printed, key=lambda one: one.time))


def _within(text: str, what: str, limit: int) -> str:
    if len(text) > limit:
        raise DeoError(f"The {what} has {len(text):,} characters. Shorten it to {limit:,} or fewer.")
    if re.search("[\0\ud800-\udfff]", text):
        raise DeoError(f"The {what} holds bytes that are not text. Type it again, in UTF-8.")
    return text
