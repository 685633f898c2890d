"""Write an index. Workers encode shards on their own; then one vocabulary is agreed and the shards are renumbered."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from deoexplore.corpus import encoding, separable, storage
from deoexplore.corpus.batches import Batch, Batcher
from deoexplore.corpus.documents import Document, Sentences
from deoexplore.corpus.mending_hyphens import settled
from deoexplore.errors import DeoError
from deoexplore.language.definition import Language
from deoexplore.progress import Progress
from deoexplore.work.workers import Workers


@dataclass
class _Shard:
    sentences: int
    counts: np.ndarray
    values: dict[str, pa.Array | None]
    """The columns that the shard has, and what their numbers stand for, if they are coded."""
    fused: dict[str, str]


def write_index(
    folder: Path,
    name: str,
    documents: Iterable[Document],
    language: Language,
    dedupe: bool,
    pool: Workers,
    progress: Progress,
) -> storage.Manifest:
    """Fill an empty folder, whose name identifies the build, and describe the result."""
    batcher = Batcher(documents, dedupe)
    shards = list(pool.map(_write_shard, ((folder, n, batch, language) for n, batch in enumerate(batcher))))
    columns = sorted({column for shard in shards for column in shard.values})
    renumbering: list[tuple[Path, np.ndarray]] = []
    words = 0
    for column in set(columns) & set(storage.CODED_COLUMNS):
        local = {n: shard.values[column] for n, shard in enumerate(shards) if column in shard.values}
        values, numbers = _merge(local)
        renumbering += [(storage.shard_file(folder, n, column), numbers[n]) for n in local]
        table = pa.table({"value": values})
        if column == "tokens":
            counts = np.zeros(len(values), np.int64)
            for n, shard in enumerate(shards):
                np.add.at(counts, numbers[n], shard.counts)
            words = int(counts[storage.is_word(storage.texts_of(values))].sum())
            table = pa.table({"value": settled(values, counts, language), "count": counts})
        storage.write_table(folder / f"{column}.arrow", table)
    if not words:
        raise DeoError("No words were found, so there is nothing to index. Check the files and their format.")
    for done, _ in enumerate(pool.map(_renumber, renumbering), 1):
        progress("Writing the index", done / len(renumbering))
    if language.separable.particles:
        separable.join_verbs(folder, len(shards), language)
    (folder / storage.READING_RULES).write_text(language.reading_rules, encoding="utf-8")
    if fused := {language.fold(word): parts for shard in shards for word, parts in shard.fused.items()}:
        storage.write_table(folder / storage.FUSED, pa.table({"word": list(fused), "parts": list(fused.values())}))
    digests = np.array(batcher.digests, np.uint64)
    np.save(folder / "digests.npy", digests)
    sizes = [int(shard.counts.sum()) for shard in shards]
    return storage.Manifest(
        name=name,
        language=language.code,
        build=folder.name,
        documents=len(digests),
        sentences=sum(shard.sentences for shard in shards),
        tokens=sum(sizes),
        words=words,
        duplicates=int(np.count_nonzero(np.diff(np.sort(digests)) == 0)),
        dropped=batcher.dropped,
        columns=[column for column in columns if column != "tokens"],
        shards=sizes,
    )


def _write_shard(folder: Path, number: int, batch: Batch, language: Language) -> _Shard:
    parts = [
        encoding.encode_sentences(list(pieces.values()))
        if kind == "tokens"
        else encoding.encode_text(list(pieces.values()), language, sentence_per_line=kind == "lines")
        for kind, pieces in batch.pieces.items()
    ]
    encoded = encoding.interleave(parts, [list(pieces) for pieces in batch.pieces.values()])
    arrays = {"tokens": encoded.tokens, "sentences": encoded.sentences}
    values = {"tokens": encoded.spellings}
    for name, column in encoded.columns.items():
        coded = column.dictionary_encode() if name in storage.CODED_COLUMNS else None
        arrays[name], values[name] = (
            (coded.indices.to_numpy(), coded.dictionary) if coded else (column.to_numpy(), None)
        )
    for name, array in arrays.items():
        np.save(storage.shard_file(folder, number, name), array.astype(np.int32, copy=False))
    documents = {
        "name": pa.array(list(batch.names.values()), pa.string()),
        "metadata": pa.array(bytes(batch.metadata).splitlines(), pa.binary()),
        "start": pa.array(encoded.pieces[list(batch.names)], pa.int64()),
    }
    storage.write_table(storage.shard_file(folder, number, "documents"), pa.table(documents))
    counts = np.bincount(encoded.tokens, minlength=len(encoded.spellings))
    tables = {piece.table for piece in batch.pieces.get("tokens", {}).values() if isinstance(piece, Sentences)}
    fused = dict(sorted(pair for table in tables for pair in table.fused.items()))
    return _Shard(len(encoded.sentences), counts, values, fused)


def _merge(local: dict[int, pa.Array]) -> tuple[pa.Array, dict[int, np.ndarray]]:
    """The distinct values of all shards, with the empty one first, and the new number of each shard's values."""
    merged = pa.chunked_array([pa.array([""]), *local.values()]).dictionary_encode()
    numbers = np.concatenate([chunk.indices.to_numpy() for chunk in merged.chunks])[1:]
    ends = np.cumsum([len(values) for values in local.values()])
    return merged.chunks[-1].dictionary, dict(zip(local, np.split(numbers, ends[:-1]), strict=True))


def _renumber(path: Path, numbers: np.ndarray) -> None:
    column = storage.map_column(path, "r+")
    column[:] = numbers.take(column)
