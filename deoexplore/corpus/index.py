"""An indexed corpus. A position is the number of a token, counted from the start of the corpus."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from deoexplore.corpus import filters, storage
from deoexplore.corpus.documents import Sentence
from deoexplore.corpus.encoding import NO_HEAD, SENTENCE_FIELDS
from deoexplore.corpus.metadata import Metadata
from deoexplore.corpus.query import literal, reading
from deoexplore.corpus.query.matching import Matcher
from deoexplore.corpus.shards import Shard, Spans, by_shard, expand_spans
from deoexplore.corpus.token_ids import TokenIds
from deoexplore.corpus.vocabulary import Units, Vocabulary
from deoexplore.language.contractions import JOINED
from deoexplore.language.definition import Language
from deoexplore.work.cache import Cache
from deoexplore.work.workers import workers

T = TypeVar("T")

MOST_THREADS = 4
"""Each thread takes memory for its shard, so a machine with many cores does not use them all."""
MOST_OPEN = 50_000_000
"""A corpus of more tokens than this is never `held_open`. Each takes four bytes of memory meanwhile."""


class _Sightings(NamedTuple):
    """Where some token ids occur, and which of them is at each of those positions."""

    is_covered: np.ndarray
    positions: np.ndarray
    tokens: np.ndarray


class Corpus:
    """Finds words, and gives back what surrounds them. Every method takes and returns whole arrays."""

    def __init__(self, folder: Path, info: storage.Manifest, language: Language, cache: Cache) -> None:
        self.folder, self.info, self.language = folder / info.build, info, language
        self.cache = cache
        self.name, self.columns = info.name, info.columns
        starts = np.cumsum([0, *info.shards]).tolist()
        self._shards = [Shard(self.folder, n, starts[n], size) for n, size in enumerate(info.shards)]
        self.selected: np.ndarray | None = None
        """Which documents count, if `where` has limited them."""
        self._whole: Corpus | None = None
        self._expected: _Sightings | None = None

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}: {self.words:,} words>"

    def exists(self) -> bool:
        """False once the corpus has been removed, or replaced by its parse."""
        return self.folder.exists()

    def follows_its_language(self) -> bool:
        """False if the language's rules for tokens and sentences have changed since the corpus was added."""
        path = self.folder / storage.READING_RULES
        if path.exists():
            return path.read_text(encoding="utf-8") == self.language.reading_rules
        # The index is from version 0.1, in which en-GB and eng had none of the rules of en, and don't could stay whole.
        had_no_rules = self.info.language != self.language.base_code and self.language.reading_rules.strip()
        return not had_no_rules and not pc.any(pc.match_substring_regex(self.forms.texts, JOINED)).as_py()

    @property
    def notices(self) -> list[str]:
        """What anyone who counts in this corpus should know."""
        if self.follows_its_language():
            return []
        return [
            "The language's clitics, abbreviations or separable verbs have changed since this corpus was added, "
            "so some words may not be found. Remove the corpus and add it again. Your labels will stay."
        ]

    def shards(self) -> list[Shard]:
        return self._shards

    def map_shards(self, function: Callable[[Shard], T]) -> list[T]:
        """Apply a function to each shard, a few at a time. NumPy releases the GIL, so threads use several cores."""
        return list(self.each_shard(function))

    def each_shard(self, function: Callable[[Shard], T]) -> Iterator[T]:
        """As `map_shards`, but only a few results are held at once. Use this to add up large ones."""
        with workers(most=MOST_THREADS) as pool:
            yield from pool.map(function, zip(self._shards))

    @contextmanager
    def held_open(self) -> Iterator[None]:
        """Keep the shards mapped while some work passes over the corpus many times. Mapping anew is slow."""
        shards = self._shards if self.info.tokens <= MOST_OPEN else []
        columns = [shard.column(name) for shard in shards for name in ("tokens", "sentences")]
        yield
        columns.clear()

    # Words

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.folder, self.language)

    @cached_property
    def token_counts(self) -> np.ndarray:
        """How often each token id occurs."""
        if self.selected is None:
            return self.vocabulary.counts
        counts = np.zeros_like(self.vocabulary.counts)
        for shard in self._shards:
            counts += np.bincount(shard.tokens[self.is_selected(shard)], minlength=len(counts))
        return counts

    @cached_property
    def forms(self) -> Units:
        return replace(self.vocabulary.forms, token_counts=self.token_counts)

    @cached_property
    def lemmas(self) -> Units:
        return replace(self.vocabulary.lemmas, token_counts=self.token_counts)

    def units(self, unit: str) -> Units:
        return self.lemmas if unit == "lemma" else self.forms

    @property
    def has_lemmas(self) -> bool:
        return self.language.has_lemmatiser or self.vocabulary.given_lemmas is not None

    @property
    def words(self) -> int:
        return self.info.words if self.selected is None else int(self.forms.counts[self.forms.is_word].sum())

    def values(self, column: str) -> np.ndarray:
        """What each number in the column `tag` or `relation` stands for."""
        return storage.read_table(self.folder / f"{column}.arrow")["value"].to_numpy()

    # Documents

    @cached_property
    def _documents(self) -> pa.Table:
        tables = [storage.read_table(storage.shard_file(self.folder, s.number, "documents")) for s in self._shards]
        return pa.concat_tables(
            table.set_column(2, "start", pc.add(table["start"], shard.start))
            for shard, table in zip(self._shards, tables, strict=True)
        )

    @cached_property
    def document_names(self) -> pd.Index:
        return pd.Index(self._documents["name"].to_pandas(), name="document")

    @cached_property
    def document_starts(self) -> np.ndarray:
        """Where each document starts, and then where the last one ends."""
        return np.append(self._documents["start"].to_numpy(), self.info.tokens)

    @cached_property
    def metadata(self) -> Metadata:
        """The values of each key, as numbers, dates or text."""
        return Metadata(self.document_names, self._documents["metadata"].to_pylist())

    @cached_property
    def documents(self) -> pd.DataFrame:
        """A row of metadata for each document as its file had it, indexed by its name."""
        columns = {key: self.metadata.column(key).written.array for key in self.metadata}
        return pd.DataFrame(columns, index=self.document_names)

    @property
    def digests(self) -> np.ndarray:
        """A hash of each document's text."""
        return storage.map_column(self.folder / "digests.npy", dtype=np.uint64)

    def duplicates(self) -> list[str]:
        """The names of the documents whose text repeats an earlier one's."""
        return self.document_names[pd.Index(self.digests).duplicated()].tolist()

    def document_of(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.document_starts, positions, "right") - 1

    @cached_property
    def _token_ids(self) -> TokenIds:
        return TokenIds(self.document_names, self.document_starts)

    def token_ids(self, positions: np.ndarray) -> pd.Index:
        """An id for each position, such as `speech#412`, that stays the same when the files are added again."""
        return self._token_ids.of(positions)

    def positions_of(self, ids: Iterable[str]) -> np.ndarray:
        """The position of each token id, or -1 where the corpus has no such token."""
        return self._token_ids.positions(ids)

    def where(self, *conditions: str) -> "Corpus":
        """The same corpus, with its counts and searches limited to documents such as `year=1990..1999`."""
        if not conditions:
            return self
        chosen = filters.select(self.metadata, conditions)
        part = copy(self)
        part._whole = self.whole
        part.vocabulary, part.selected = self.vocabulary, chosen if self.selected is None else chosen & self.selected
        for counted in ("token_counts", "forms", "lemmas"):
            vars(part).pop(counted, None)
        return part

    @property
    def whole(self) -> "Corpus":
        """The corpus with all of its documents, whatever `where` has limited this one to."""
        return self._whole or self

    def is_selected(self, shard: Shard) -> np.ndarray:
        """For a corpus that `where` has limited: whether each token of a shard counts."""
        assert self.selected is not None
        return np.repeat(self.selected, np.diff(self.document_starts.clip(shard.start, shard.start + shard.size)))

    # Searching

    def find(self, wanted: np.ndarray) -> np.ndarray:
        """The positions of the tokens whose id is flagged in `wanted`, in order."""
        seen, wanted = self._expected, np.asarray(wanted, bool)
        if seen is not None and seen.is_covered[wanted].all():
            return self.only_selected(seen.positions[wanted[seen.tokens]])
        return self._gather(lambda shard: shard.find(wanted))

    @contextmanager
    def expecting(self, wanted: np.ndarray) -> Iterator[None]:
        """Scan once for many token ids, which the block will ask `find` for a few at a time."""
        with self.held_open():
            positions = self.find(wanted)
            self._expected = _Sightings(wanted, positions, self.column_at("tokens", positions))
            try:
                yield
            finally:
                self._expected = None

    def sentence_starts(self) -> np.ndarray:
        return self._gather(lambda shard: shard.sentences[:-1])

    def _gather(self, places: Callable[[Shard], np.ndarray]) -> np.ndarray:
        return np.concatenate(self.map_shards(lambda shard: self.only_selected(places(shard) + shard.start)))

    def only_selected(self, positions: np.ndarray) -> np.ndarray:
        """Those of some positions that are in the documents which count."""
        return positions if self.selected is None else positions[self.selected[self.document_of(positions)]]

    def find_query(self, query: str, unit: str = "form") -> Spans:
        """The starts and stops of a query's matches, in order. No match crosses a sentence, or lies within another."""
        matcher = Matcher(reading.read(query, self.language, unit), self)
        starts, stops = map(np.concatenate, zip(*self.map_shards(matcher.find), strict=True))
        if self.selected is None:
            return starts, stops
        chosen = self.selected[self.document_of(starts)]
        return starts[chosen], stops[chosen]

    def find_phrases(self, phrases: Iterable[str], unit: str = "form") -> Spans:
        """The spans of words, phrases or queries, in order. Of those that start together, the longest is kept."""
        phrases = list(phrases)
        spans = [self.find_query(phrase, unit) for phrase in phrases if reading.is_pattern(phrase)]
        plain = [phrase for phrase in phrases if not reading.is_pattern(phrase)]
        unfused = map(self.vocabulary.unfused_entry, plain)
        spans += literal.find(self, list(dict.fromkeys([*plain, *unfused])), self.units(unit))
        if len(spans) == 1:
            return spans[0]
        starts, stops = np.concatenate([np.empty((2, 0), np.int64), *map(np.array, spans)], axis=1)
        order = np.lexsort((-stops, starts))
        order = order[np.diff(starts[order], prepend=-1) > 0]
        return starts[order], stops[order]

    def occurrences(self, phrase: str, unit: str = "form") -> np.ndarray:
        """Where a word or phrase starts."""
        return self.find_phrases([phrase], unit)[0]

    # What surrounds a position

    def column_at(self, column: str, positions: np.ndarray) -> np.ndarray:
        """The numbers that `tokens`, `tag`, `head` or `relation` has at some positions."""
        values = np.empty(len(positions), np.int32)
        for shard, rows in by_shard(self._shards, positions):
            values[rows] = shard.column(column).take(positions[rows] - shard.start)
        return values

    def sentence_bounds(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The start and stop of the sentence around each position."""
        starts, stops = np.empty((2, len(positions)), np.int64)
        for shard, rows in by_shard(self._shards, positions):
            starts[rows], stops[rows] = shard.start + shard.sentence_bounds(positions[rows] - shard.start)
        return starts, stops

    def window(self, positions: np.ndarray, left: int, right: int, column: str = "tokens") -> np.ndarray:
        """A row for each position, from `left` tokens before it to `right` after, with `EDGE` outside its sentence."""
        values = np.empty((len(positions), left + 1 + right), np.int32)
        for shard, rows in by_shard(self._shards, positions):
            places = positions[rows] - shard.start
            starts, stops = shard.sentence_bounds(places)
            at = places[:, None] + np.arange(-left, right + 1)
            inside = (at >= starts[:, None]) & (at < stops[:, None])
            values[rows] = shard.column(column).take(at, mode="clip") * inside
        return values

    def wordings(self, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
        """A number for each span, which is the same for those with the same words, whatever their case."""
        lengths = stops - starts
        numbers = np.zeros(len(starts), np.int64)
        for offset in range(lengths.max(initial=0)):
            rows = np.flatnonzero(lengths > offset)
            numbers *= len(self.forms)
            numbers[rows] += self.forms.of[self.column_at("tokens", starts[rows] + offset)]
            numbers = pd.factorize(numbers)[0]
        return numbers

    def text(self, starts: np.ndarray, stops: np.ndarray, block: int = 50_000) -> pd.Series:
        """Each span as it was written, with single spaces."""
        texts = []
        for first in range(0, len(starts), block):
            positions, offsets = expand_spans(starts[first : first + block], stops[first : first + block])
            texts.append(self.vocabulary.joined(self.column_at("tokens", positions), offsets))
        return pa.chunked_array(texts, pa.large_string()).to_pandas()

    def sentences(self, positions: Sequence[int] | np.ndarray | None = None) -> Iterator[Sentence]:
        """The sentence around each position, or else every sentence, with all that is known of its words."""
        around = self.sentence_starts() if positions is None else np.asarray(positions, np.int64)
        names = {column: self.values(column) for column in self.columns if column != "head"}
        for first in range(0, len(around), 5000):
            yield from self._sentences(around[first : first + 5000], names)

    def _sentences(self, around: np.ndarray, names: dict[str, np.ndarray]) -> Iterator[Sentence]:
        positions, offsets = expand_spans(*self.sentence_bounds(around))
        tokens, vocabulary = self.column_at("tokens", positions), self.vocabulary
        arrays = {"words": vocabulary.written[tokens], "spaces": np.roll(vocabulary.has_space[tokens], -1)}
        if vocabulary.given_lemmas is not None:
            arrays["lemmas"] = vocabulary.given_lemmas[tokens]
        for column in self.columns:
            numbers = self.column_at(column, positions)
            arrays[SENTENCE_FIELDS[column]] = names[column][numbers] if column in names else numbers
        lists = {name: array.tolist() for name, array in arrays.items()}
        for start, stop in zip(offsets[:-1].tolist(), offsets[1:].tolist(), strict=True):
            sentence = Sentence(**{name: values[start:stop] for name, values in lists.items()})
            if sentence.heads and sentence.heads[0] == NO_HEAD:
                sentence.heads = sentence.relations = None
            yield sentence
