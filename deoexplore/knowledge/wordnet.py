"""Princeton WordNet, read in place from its database files (`index.noun`, `data.noun` and so on; see wndb(5)).

NLTK's reader refuses the folder that Debian installs, and `wn` reads only WN-LMF.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from deoexplore.errors import InputError

_SUFFIX = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}
_CLASS = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}

WORD_CLASSES = tuple(_SUFFIX)
FILES = tuple(f"{kind}.{suffix}" for kind in ("index", "data") for suffix in _SUFFIX.values())

HYPERNYM, INSTANCE_OF, HYPONYM = "@", "@i", "~"
SIMILAR, DERIVED, PERTAINS, VERB_GROUP = "&", "+", "\\", "$"
ANTONYM, ALSO = "!", "^"


@dataclass(frozen=True, slots=True, eq=False)
class Synset:
    """One sense, and the words that have it. A `WordNet` makes each only once."""

    word_class: str
    offset: int
    words: tuple[str, ...]
    """As WordNet capitalises them, with spaces between the parts of a compound."""
    category: int = field(repr=False)
    """The lexicographer file's number, as in lexnames(5): 5 is noun.animal, 6 noun.artifact, 27 noun.substance."""
    pointers: tuple[tuple[str, str, int], ...] = field(repr=False)
    """The symbol, word class and offset of each link."""
    frames: tuple[int, ...] = field(repr=False)
    """A verb's sentence frames: 8 is *Somebody ----s something*."""
    gloss: str = field(repr=False)
    antonyms: tuple[tuple[int, str, int, int], ...] = field(default=(), repr=False)
    """For each antonym: the place of our word, then the word class, offset and place of its opposite."""


class WordNet:
    """A WordNet database folder. Files are read when first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._indexes: dict[str, dict[str, str]] = {}
        self._data: dict[str, bytes] = {}
        self._synsets: dict[tuple[str, int], Synset] = {}
        self._hypernyms: dict[Synset, list[Synset]] = {}

    @cached_property
    def release(self) -> str:
        """The release that the licence at the head of the files names, such as "3.0"."""
        with self._path("index", "noun").open(encoding="utf-8", errors="replace") as file:
            named = re.search(r"Word[Nn]et (\d[\d.]*) Copyright", file.read(4000))
        return named[1] if named else "unknown release"

    def check(self) -> None:
        """Refuse files that are cut short, or whose offsets have been shifted by other line ends."""
        for word_class in WORD_CLASSES:
            for lemma in self.lemmas(word_class)[::500]:
                self.senses(lemma, word_class)

    def lemmas(self, word_class: str = "noun") -> list[str]:
        """Every lemma of the class, in lower case."""
        return [lemma.replace("_", " ") for lemma in self._index(word_class)]

    def attested_senses(self, word_class: str) -> dict[str, int]:
        """For every lemma of the class, how many of its senses were seen in WordNet's sense-tagged texts."""
        entries = zip(self.lemmas(word_class), map(str.split, self._index(word_class).values()), strict=True)
        try:
            return {lemma: int(fields[-int(fields[1]) - 1]) for lemma, fields in entries}
        except (ValueError, IndexError):
            raise self._damaged("index", word_class) from None

    def senses(self, lemma: str, word_class: str = "noun", *, attested: bool = False) -> list[Synset]:
        """The lemma's senses, commonest first. With `attested`, only those seen in WordNet's sense-tagged texts."""
        entry = self._index(word_class).get(lemma.lower().replace(" ", "_"))
        if not entry:
            return []
        try:
            fields = entry.split()
            count = int(fields[1])
            offsets = fields[-count:][: int(fields[-count - 1]) if attested else count]
            return [self._synset(word_class, int(offset)) for offset in offsets]
        except (ValueError, IndexError):
            raise self._damaged("index", word_class) from None

    def related(self, sense: Synset, *symbols: str) -> list[Synset]:
        """The senses that `sense` points to with any of these pointer symbols."""
        return [self._synset(cls, offset) for symbol, cls, offset in sense.pointers if symbol in symbols]

    def antonyms(self, sense: Synset, word: str) -> list[str]:
        """The direct opposites of one of a sense's words: *able* has *unable*."""
        own = [(cls, offset, place) for ours, cls, offset, place in sense.antonyms if sense.words[ours] == word]
        return [self._synset(cls, offset).words[place] for cls, offset, place in own]

    def hypernyms(self, sense: Synset) -> list[Synset]:
        """The senses just above: *rifle* has *firearm*, and *Paris* has *national capital*."""
        if sense not in self._hypernyms:
            self._hypernyms[sense] = self.related(sense, HYPERNYM, INSTANCE_OF)
        return self._hypernyms[sense]

    def hyponyms(self, sense: Synset) -> list[Synset]:
        """The kinds just below. Named instances are left out."""
        return self.related(sense, HYPONYM)

    def ancestors(self, sense: Synset) -> list[Synset]:
        """Every sense above, nearest first."""
        found = [sense]
        for below in found:
            found += [above for above in self.hypernyms(below) if above not in found]
        return found[1:]

    def _path(self, kind: str, word_class: str) -> Path:
        return self.folder / f"{kind}.{_SUFFIX[word_class]}"

    def _damaged(self, kind: str, word_class: str) -> InputError:
        problem = "this is not a sound WordNet database file. Run `deoexplore resource fetch wordnet` for a new copy."
        return InputError(self._path(kind, word_class), problem)

    def _index(self, word_class: str) -> dict[str, str]:
        if word_class not in _SUFFIX:
            return {}
        if word_class not in self._indexes:
            lines = self._path("index", word_class).read_text("utf-8", "replace").splitlines()
            entries = (line.partition(" ") for line in lines)
            self._indexes[word_class] = {lemma: entry for lemma, _, entry in entries if lemma}
        return self._indexes[word_class]

    def _synset(self, word_class: str, offset: int) -> Synset:
        if (word_class, offset) not in self._synsets:
            if word_class not in self._data:
                self._data[word_class] = self._path("data", word_class).read_bytes()
            data = self._data[word_class]
            try:
                line = data[offset : data.index(b"\n", offset)].decode()
                self._synsets[word_class, offset] = _parse(line, word_class, offset)
            except (ValueError, LookupError):
                raise self._damaged("data", word_class) from None
        return self._synsets[word_class, offset]


def _parse(line: str, word_class: str, offset: int) -> Synset:
    """Read `offset category class n (word id)… n (symbol offset class words)… [n (+ frame word)…] | gloss`."""
    head, _, gloss = line.partition("|")
    fields = head.split()
    if int(fields[0]) != offset:
        raise ValueError(offset)
    pointers_at = 5 + 2 * int(fields[3], 16)
    frames_at = pointers_at + 4 * int(fields[pointers_at - 1])
    links = [fields[at : at + 4] for at in range(pointers_at, frames_at, 4)]
    return Synset(
        word_class,
        offset,
        words=tuple(word.partition("(")[0].replace("_", " ") for word in fields[4 : pointers_at - 1 : 2]),
        category=int(fields[1]),
        pointers=tuple((symbol, _CLASS[code], int(target)) for symbol, target, code, _ in links),
        antonyms=tuple(
            (int(places[:2], 16) - 1, _CLASS[code], int(target), int(places[2:], 16) - 1)
            for symbol, target, code, places in links
            if symbol == ANTONYM
        ),
        frames=tuple(int(frame) for frame in fields[frames_at + 2 :: 3]),
        gloss=gloss.strip(),
    )
