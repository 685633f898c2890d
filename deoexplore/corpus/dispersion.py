"""How concordance lines are spread over documents and their metadata."""

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Lines


def by_document(lines: Lines) -> pd.DataFrame:
    """Each `document` that has any of the lines, with how many `lines`; the most first."""
    documents, counts = np.unique(lines.corpus.document_of(lines.starts), return_counts=True)
    table = pd.DataFrame({"document": lines.corpus.document_names[documents], "lines": counts})
    return table.sort_values("lines", ascending=False, kind="stable", ignore_index=True)


def by_metadata(lines: Lines, key: str) -> pd.DataFrame:
    """For each `value` of a metadata key, its `tokens`, `lines` and lines `per_million` tokens. Dates go by year."""
    corpus = lines.corpus
    values = corpus.documents[key]
    if values.dropna().str.match(r"\d{4}\b").all():
        values = pd.to_numeric(values.str.extract(r"^\s*(\d+)", expand=False)).astype("Int64")
    counts = np.bincount(corpus.document_of(lines.starts), minlength=len(values))
    table = pd.DataFrame({"value": values.array, "tokens": np.diff(corpus.document_starts), "lines": counts})
    table = (table if corpus.selected is None else table[corpus.selected]).groupby("value").sum().reset_index()
    return table.assign(per_million=table["lines"] / table["tokens"] * 1e6)
