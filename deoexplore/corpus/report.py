"""What an import has read and skipped, in the words that the command and the page both use."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from deoexplore.corpus.readers.common import Reading
from deoexplore.corpus.readers.formats import FORMATS
from deoexplore.errors import DeoError, InputError
from deoexplore.io.accents import accented_words
from deoexplore.io.decoding import File
from deoexplore.io.wording import counted

if TYPE_CHECKING:
    from deoexplore.corpus.index import Corpus
    from deoexplore.corpus.storage import Manifest


@dataclass
class Report:
    readings: list[Reading] = field(default_factory=list)
    """The files that gave documents."""
    skipped: list[InputError] = field(default_factory=list)
    current: Reading | None = None
    """The file that was opened last, even if it then failed."""
    _shown: set[tuple[str, str]] = field(default_factory=set)

    def add(self, reading: Reading, file: File) -> None:
        """Note a file that has given a document. One file of each format and encoding shows its accented words."""
        self.readings.append(reading)
        kind = reading.format, reading.encoding
        if kind not in self._shown and not FORMATS[reading.format].is_packaged:
            reading.accented = accented_words(file)
            if reading.accented:
                self._shown.add(kind)

    def lines(self, explain: Callable[[DeoError], str] = str) -> list[str]:
        """A line for each way in which files were read, for what was mended or left out, and for each skipped file.

        Args:
            explain: Puts into words the error for which a file was skipped.

        Example:
            source.report.lines()
        """
        alike: dict[tuple[str, str, str | None], list[Reading]] = defaultdict(list)
        left_out: Counter[str] = Counter()
        mended: Counter[str] = Counter()
        for reading in self.readings:
            alike[reading.format, reading.encoding, reading.column].append(reading)
            left_out.update(reading.left_out)
            mended.update(reading.mended)
        lines = []
        for readings in alike.values():
            files = readings[0].name + (f" and {len(readings) - 1:,} more" if len(readings) > 1 else "")
            telling = next((reading for reading in readings if reading.accented), readings[0])
            lines.append(f"Read {files}: {describe(telling)}")
        lines += [f"Mended: {kind} ({count:,})" for kind, count in mended.items() if count]
        lines += [f"Left out: {kind} ({count:,})" for kind, count in left_out.items() if count]
        return lines + [f"Skipped {explain(error)}" for error in self.skipped]

    def nothing_read(self, given: str) -> DeoError:
        if len(self.skipped) == 1:
            return self.skipped[0]
        reasons = "".join(f"\n  {error}" for error in self.skipped[:10])
        more = f"\n  and {len(self.skipped) - 10:,} more" if len(self.skipped) > 10 else ""
        return InputError(given, f"no file with text was found{':' if reasons else ''}{reasons}{more}")


def describe(reading: Reading) -> str:
    """Such as `format csv, encoding cp1252 (café, déjà), column text`."""
    sample = f" ({', '.join(reading.accented)})" if reading.accented else ""
    encoding = "" if FORMATS[reading.format].is_packaged else f", encoding {reading.encoding}{sample}"
    return f"format {reading.format}{encoding}" + (f", column {reading.column}" if reading.column else "")


def size(info: "Manifest") -> str:
    words = counted(info.words, "word")
    return f"{words} in {counted(info.sentences, 'sentence')} and {counted(info.documents, 'document')}"


def duplicates(corpus: "Corpus", setting: str = "a choice under More options") -> list[str]:
    """A line on the documents that repeat an earlier one, if there are any. `setting` says what would drop them."""
    if corpus.info.dropped:
        return [f"Dropped {counted(corpus.info.dropped, 'duplicate document')}."]
    if corpus.info.duplicates:
        names = ", ".join(corpus.duplicates()[:5]) + ", …" * (corpus.info.duplicates > 5)
        return [f"Kept {counted(corpus.info.duplicates, 'duplicate document')} ({names}); {setting} leaves them out."]
    return []
