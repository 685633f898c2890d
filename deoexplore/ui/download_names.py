"""The names of downloaded files, which say what run and gold list a file rests on."""

import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import PurePath

from deoexplore.labels.gold import Gold
from deoexplore.ranking.run import Run

LONGEST_PART = 60
"""A longer part of a name is cut, and ends in a digest. File systems allow 255 bytes for the whole name."""


def full_name(file_name: str, run: Run | Sequence[Run] = (), gold: Gold | None = None) -> str:
    """A name such as `demo-rate-min_corpus-50-ranking-gold-3fa2c1d0.csv`, for the file `ranking.csv`.

    It has the corpus, the method, each option that was set, and the gold list's version or the start of its hash.
    Several runs are named by the corpus and options of the first, as their table has a column for the method.
    """
    suffix = PurePath(file_name).suffix
    runs = [run] if isinstance(run, Run) else run
    parts = [run_name(runs)] if runs else []
    parts.append(file_name.removesuffix(suffix))
    if gold is not None:
        parts.append(f"gold-{gold.version or gold.hash[:8]}")
    return "-".join(map(_safe, parts)) + suffix


def run_name(runs: Sequence[Run]) -> str:
    """The part of a file's name that tells its runs."""
    first = runs[0]
    words = [first.corpus.name]
    if len(runs) == 1:
        words.append(first.settings.method)
    for name, value in first.recipe.given().items():
        if value is True:
            words.append(name)
        elif name != "method":
            words += [name, *value] if isinstance(value, tuple) else [name, str(value)]
    return "-".join(words)


def _safe(part: str) -> str:
    encoded = re.sub(r"[^\w.-]+", "-", part).encode()
    if len(encoded) <= LONGEST_PART:
        return encoded.decode()
    return f"{encoded[:LONGEST_PART].decode(errors='ignore')}-{sha256(part.encode()).hexdigest()[:6]}"
