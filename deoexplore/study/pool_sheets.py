"""Working by file: an annotator's share of a pool goes out as a sheet, and comes back filled in."""

import pandas as pd

from deoexplore.errors import DeoError
from deoexplore.labels.details import DETAILS
from deoexplore.labels.exchange import Import, read_labels
from deoexplore.labels.judgements import Judgement
from deoexplore.labels.merging import IMPORTED
from deoexplore.labels.sources import Source
from deoexplore.progress import Progress, silent
from deoexplore.study.excerpts import as_text
from deoexplore.study.pools import Pool

CONTEXTS = [f"context_{n}" for n in range(1, 7)]


def sheet(pool: Pool, annotator: str) -> pd.DataFrame:
    """The words that an annotator has left, in their order, with contexts and empty cells for the judgement.

    Example:
        save_csv(sheet(ws.pools["round 1"], "Anna"), "anna.csv")
    """
    annotator = pool.labels.name(annotator)
    rows = []
    for word in pool.pending(annotator):
        contexts = dict(zip(CONTEXTS, map(as_text, pool.excerpts(word).lines), strict=False))
        rows.append({"word": word, "annotator": annotator, "language": pool.language, **contexts})
    columns = ["word", "label", "frame", "note", *CONTEXTS, "annotator", "language", *DETAILS]
    return pd.DataFrame(rows, columns=columns, dtype="str").fillna("")


def read_sheet(
    pool: Pool, source: Source, annotator: str = "", *, encoding: str | None = None, progress: Progress = silent
) -> Import:
    """Check a filled sheet. The result can `preview()` its changes, and `apply()` them.

    A corrected sheet replaces what the earlier one said of a word, in whatever frame. A label for a word that its
    annotator was not given is refused: a spreadsheet may have turned the word into a date.

    Args:
        source: A path, an upload or a data frame.
        annotator: Whose sheet it is, if its rows do not say.

    Example:
        read_sheet(ws.pools["round 1"], "anna.csv").apply()
    """
    assigned = {name: set(words) for name, words in pool.assigned.items()}
    owner = annotator and pool.labels.name(annotator)

    def check(made: Judgement) -> None:
        name = made.annotator
        if owner and name != owner:
            raise DeoError(f"This row is {name}'s, not {owner}'s. Name no annotator for the file, or correct the row.")
        if name not in assigned:
            raise DeoError(f"{name!r} is not in the pool {pool.name!r}. It has: {', '.join(assigned)}.")
        if made.word not in assigned[name] or made.language != pool.language:
            raise DeoError(
                f"{made.word[:40]!r} is not one of {name}'s words in {pool.name!r}. Spell it as it was sent."
            )
        if made.adjudication:
            raise DeoError("A pool's sheet holds judgements, not adjudications. Remove the column `adjudication`.")

    return read_labels(
        pool.labels,
        source,
        annotator,
        pool.language,
        encoding=encoding,
        progress=progress,
        origin=f"{IMPORTED}: pool {pool.name}",
        expected=CONTEXTS,
        check=check,
    )
