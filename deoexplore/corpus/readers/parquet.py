"""Parquet, as pandas and Hugging Face write it. Each row is a document."""

import datetime
from collections.abc import Iterator
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers import records
from deoexplore.corpus.readers.common import Reading
from deoexplore.errors import InputError
from deoexplore.io.decoding import File
from deoexplore.io.sheets import as_shown

ROWS_AT_A_TIME = 1000
_ROW_NUMBER = "__index_level_0__"
"""What pandas calls an index that has no name."""
_PLAIN_TYPES = pa.string(), pa.large_string(), pa.int32(), pa.int64(), pa.float64(), pa.bool_()


def read(file: File, reading: Reading) -> Iterator[Document]:
    return records.documents(file.name, enumerate(_rows(file), 1), reading, reading.asked)


def _rows(file: File) -> Iterator[dict[str, object]]:
    try:
        with file.seekable() as stream:
            parquet = pq.ParquetFile(stream)
            columns = [name for name in parquet.schema_arrow.names if name != _ROW_NUMBER]
            for batch in parquet.iter_batches(ROWS_AT_A_TIME, columns=columns):
                rows = records.all_flattened(batch.to_pylist())
                is_plain = all(kind in _PLAIN_TYPES for kind in batch.schema.types)
                yield from rows if is_plain else map(_with_dates_as_text, rows)
    except (pa.ArrowException, OSError) as error:
        raise InputError(file.name, f"the file is cut off or damaged ({error}); copy or download it again") from None


def _with_dates_as_text(row: dict[str, object]) -> dict[str, object]:
    """Decimal numbers become text too."""
    return {key: as_shown(value) if isinstance(value, datetime.date | Decimal) else value for key, value in row.items()}
