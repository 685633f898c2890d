"""What an import has read and skipped, in the words that the command and the page both use."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from deoexplore.corpus.readers.common import Reading
from deoexplore.errors import DeoError, InputError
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

    def lines(self) -> list[str]:
        """A line for each way in which files were read, for each kind of part left out, and for each skipped file."""
        alike: dict[tuple[str, str, str | None], list[Reading]] = defaultdict(list)
        left_out: Counter[str] = Counter()
        for reading in self.readings:
            alike[reading.format, reading.encoding, reading.column if reading.columns else None].append(reading)
            left_out.update(reading.left_out)
        lines = []
        for first, *others in alike.values():
            files = f"{first.name} and {len(others):,} more" if others else first.name
            lines.append(f"Read {files}: {describe(next((r for r in (first, *others) if r.accented), first))}")
        lines += [f"Left out: {kind} ({count:,})" for kind, count in left_out.items() if count]
        return lines + [f"Skipped {error}" for error in self.skipped]

    def nothing_read(self, given: str) -> DeoError:
        if len(self.skipped) == 1:
            return self.skipped[0]
        reasons = "".join(f"\n  {error}" for error in self.skipped[:10])
        more = f"\n  and {len(self.skipped) - 10:,} more" if len(self.skipped) > 10 else ""
        return InputError(given, f"no file with text was found{':' if reasons else ''}{reasons}{more}")


def describe(reading: Reading) -> str:
    """Such as `format csv, encoding cp1252 (café, déjà), column text`."""
    sample = f" ({', '.join(reading.accented)})" if reading.accented else ""
    encoding = "" if reading.format == "excel" else f", encoding {reading.encoding}{sample}"
    return f"format {reading.format}{encoding}" + (f", column {reading.column}" if reading.columns else "")


def size(info: "Manifest") -> str:
    words = counted(info.words, "word")
    return f"{words} in {counted(info.sentences, 'sentence')} and {counted(info.documents, 'document')}"


def duplicates(corpus: "Corpus") -> list[str]:
    """A line on the documents that repeat an earlier one, if there are any."""
    if corpus.info.dropped:
        return [f"Dropped {counted(corpus.info.dropped, 'duplicate document')}."]
    if corpus.info.duplicates:
        names = ", ".join(corpus.duplicates()[:5]) + ", …" * (corpus.info.duplicates > 5)
        return [f"Kept {counted(corpus.info.duplicates, 'duplicate document')} ({names}); --dedupe drops them."]
    return []
