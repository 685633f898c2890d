"""Working by file: an annotator's share of a pool goes out as a sheet, and comes back filled in."""

import pandas as pd

from deoexplore.errors import DeoError, InputError
from deoexplore.labels.exchange import REQUIRED, Import, judgements_in
from deoexplore.labels.judgements import parse_name
from deoexplore.progress import Progress, silent
from deoexplore.study.excerpts import as_text
from deoexplore.study.pools import Pool
from deoexplore.tables import UserFile, read_table

CONTEXTS = [f"context_{n}" for n in range(1, 7)]


def sheet(pool: Pool, annotator: str) -> pd.DataFrame:
    """The words that an annotator has left, in their order, with contexts and empty `label`, `frame` and `note`."""
    rows = [
        {"word": word, "annotator": annotator, "language": pool.language}
        | dict(zip(CONTEXTS, map(as_text, pool.excerpts(word).lines), strict=False))
        for word in pool.pending(annotator)
    ]
    columns = ["word", "label", "frame", "note", *CONTEXTS, "annotator", "language"]
    return pd.DataFrame(rows, columns=columns, dtype="str").fillna("")


def read_sheet(
    pool: Pool, source: UserFile, annotator: str = "", *, encoding: str | None = None, progress: Progress = silent
) -> Import:
    """Check a filled sheet. The result can `preview()` its changes, and `apply()` them.

    A label for a word that its annotator was not given is refused: a spreadsheet may have turned the word into a date.
    """
    table, fold = read_table(source, REQUIRED, encoding=encoding), pool.labels.language(pool.language).fold
    assigned = {name: set(words) for name, words in pool.assigned.items()}
    rows = table[table["label"] != ""].reindex(columns=["word", "annotator"], fill_value="")
    for line, word, named in rows.itertuples():
        try:
            if not (named or annotator):
                raise DeoError("No annotator is named. Fill in the column `annotator`, or give one with --annotator.")
            name = parse_name(named or annotator)
            if annotator and name != parse_name(annotator):
                raise DeoError(f"This row is {name}'s, not {annotator}'s. Leave out --annotator, or correct the row.")
            if name not in assigned:
                raise DeoError(f"{name!r} is not in the pool {pool.name!r}. It has: {', '.join(assigned)}.")
            if fold(word).strip() not in assigned[name]:
                raise DeoError(f"{word[:40]!r} is not one of {name}'s words in {pool.name!r}. Spell it as it was sent.")
        except DeoError as error:
            raise InputError(table.attrs["name"], str(error), line) from error
    return judgements_in(table, pool.labels, annotator, pool.language, progress)
