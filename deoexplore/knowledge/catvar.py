"""CatVar (Habash and Dorr 2003): clusters of English words that are derived from one another."""

import re
from collections import defaultdict
from pathlib import Path

from deoexplore.errors import InputError

FILE = "catvar21.signed"

_CLASS = {"N": "noun", "V": "verb", "AJ": "adjective", "AV": "adverb"}
_ENTRY = re.compile(r"([^#\s]+)_(N|V|AJ|AV)%\d+")

Lexeme = tuple[str, str]
"""A lemma and its word class."""


class CatVar:
    """The clusters in a folder's `catvar21.signed`: one a line, as `deny_V%63#denial_N%31`."""

    def __init__(self, folder: Path) -> None:
        self._clusters: defaultdict[str, list[list[Lexeme]]] = defaultdict(list)
        for line in (folder / FILE).read_text("utf-8", "replace").splitlines():
            cluster = [(lemma, _CLASS[code]) for lemma, code in _ENTRY.findall(line)]
            for lemma in dict(cluster):
                self._clusters[lemma].append(cluster)

    def check(self) -> None:
        """Refuse a file of some other kind."""
        if not self._clusters:
            raise InputError(FILE, "no line looks like CatVar's `deny_V%63#denial_N%31`. Choose CatVar's own file.")

    def sisters(self, lemma: str, word_class: str | None = None) -> list[Lexeme]:
        """The other members of the lexeme's clusters. Without a class, those of every lexeme with that lemma."""
        own = (lemma, word_class)
        clusters = [cluster for cluster in self._clusters.get(lemma, ()) if word_class is None or own in cluster]
        return [sister for cluster in clusters for sister in cluster if sister != own]

    def rules(self, lemma: str, word_class: str) -> list[str]:
        """The affix rule that leads to each sister: from *admission* to *admissive*, `noun -on$ → adjective +ve$`."""
        rules = ((_affixes(lemma, sister), cls) for sister, cls in self.sisters(lemma, word_class))
        return [f"{word_class} -{affixes[0]} → {cls} +{affixes[1]}" for affixes, cls in rules if affixes]


def _affixes(lemma: str, sister: str) -> tuple[str, str] | None:
    """What is dropped and what is added, at the end ($) or the start (^), around the longer shared stem."""
    start, end = _shared(lemma, sister), _shared(lemma[::-1], sister[::-1])
    if max(start, end) < 2:
        return None
    return (f"{lemma[start:]}$", f"{sister[start:]}$") if start >= end else (f"^{lemma[:-end]}", f"^{sister[:-end]}")


def _shared(first: str, second: str) -> int:
    """How many letters two words start with in common."""
    shortest = min(len(first), len(second))
    return next((at for at in range(shortest) if first[at] != second[at]), shortest)
