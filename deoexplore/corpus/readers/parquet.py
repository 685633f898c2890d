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


def read(file: File, reading: Reading) -> Iterator[Document]:
    return records.documents(file.name, enumerate(_rows(file), 1), reading, reading.asked)


def _rows(file: File) -> Iterator[dict[str, object]]:
    try:
        with file.seekable() as stream:
            for batch in pq.ParquetFile(stream).iter_batches(ROWS_AT_A_TIME):
                for row in batch.to_pylist():
                    row.pop(_ROW_NUMBER, None)
                    yield {key: _plain(value) for key, value in records.flattened(row).items()}
    except (pa.ArrowException, OSError) as error:
        raise InputError(file.name, f"the file is cut off or damaged ({error}); copy or download it again") from None


def _plain(value: object) -> object:
    return as_shown(value) if isinstance(value, datetime.date | Decimal) else value
