"""The lexicon: an entry for each gold DEO in each of its frames, to publish as CSV, JSON or a LaTeX table."""

from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from deoexplore.errors import InputError
from deoexplore.io.atomic import check_new, draft_of
from deoexplore.labels.details import DETAILS
from deoexplore.labels.gold import ADJUDICATED, Gold, Use
from deoexplore.labels.judgements import DEO, PUBLISHED
from deoexplore.labels.verdicts import verdicts
from deoexplore.progress import Progress, silent
from deoexplore.ranking.run import Run
from deoexplore.study.entries import attestation, expecting_words
from deoexplore.study.latex import escaped
from deoexplore.tables import to_csv
from deoexplore.work.cache import Cache

COUNTS = ["corpus_count", "frame_count", "in_contexts", "documents"]
COLUMNS = ["language", "word", "frame", *DETAILS, "example_source", *COUNTS, "basis", "support", "said", "gold", "run"]
UNCHECKED = "not checked"

_PRINTED = ["Entry", "Properties", "Count", "With NPI", "Example", "Source"]
_TEXT_WIDTHS = {"Entry": 7, "Properties": 7, "Example": 14, "Source": 6}
"""In LaTeX, the columns of text share the line in these proportions, after room is left for numbers and gaps."""
_SHARE_FOR_TEXT = 0.7
_LATEX_START = r"""% Needs \usepackage{array,booktabs,longtable}, and with pdfLaTeX \usepackage[T1]{fontenc}.
% For scripts other than Latin, use XeLaTeX or LuaLaTeX.
{\footnotesize\setlength{\tabcolsep}{3pt}
"""


@dataclass(frozen=True)
class Lexicon:
    """`table` has a row for each entry.

    Example:
        ws.study.lexicon("demo").save("lexicon.tex")
    """

    table: pd.DataFrame
    caption: str

    def csv(self) -> str:
        return to_csv(self.table)

    def json(self) -> str:
        """A list with an object for each entry."""
        return self.table.to_json(orient="records", force_ascii=False, indent=2)

    def latex(self) -> str:
        """A table that runs over pages. Its first line names the packages that it needs."""
        printed = self.printed()
        style = printed.style.hide().format(escape="latex")
        style = style.format(r"\textit{{{}}}", subset=["Entry"], escape="latex")
        caption = escaped(self.caption)
        columns = _column_format(printed.columns.tolist())
        table = style.to_latex(column_format=columns, environment="longtable", hrules=True, caption=caption)
        return _LATEX_START + table + "}\n"

    def printed(self) -> pd.DataFrame:
        """The entries as a paper shows them: fewer columns, all of them text, and none that is empty."""
        rows = [_printed(entry) for entry in self.table.to_dict("records")]
        table = pd.DataFrame(rows, columns=_PRINTED, dtype="str")
        return table[[name for name in table.columns if name == "Entry" or (table[name] != "").any()]]

    def save(self, file: str | Path) -> None:
        """Write a new `file`, whose name ends in `.csv`, `.json` or `.tex`.

        Example:
            ws.study.lexicon(run).save("lexicon.csv")
        """
        path = Path(file)
        formats = {".csv": self.csv, ".json": self.json, ".tex": self.latex}
        suffix = path.suffix.lower()
        if suffix not in formats:
            raise InputError(path, "end its name in .csv, .json or .tex, to say which format it gets.")
        check_new(path)
        with draft_of(path) as draft:
            # Excel needs the byte-order mark to read UTF-8.
            draft.write_text(formats[suffix](), encoding="utf-8-sig" if suffix == ".csv" else "utf-8", newline="")


def kept_lexicon(cache: Cache, gold: Gold, run: Run | None, progress: Progress = silent) -> Lexicon:
    """The lexicon, from the workspace's cache if it has been made before."""
    return cache.get((lexicon, gold, run), lambda: lexicon(gold, run, progress))


def lexicon(gold: Gold, run: Run | None = None, progress: Progress = silent) -> Lexicon:
    """The lexicon of a gold list. With a run, it has counts, and an example for each entry that was given none."""
    uses = [use for use in gold if use.label == DEO]
    source = {"gold": " ".join(filter(None, [gold.version, gold.hash[:8]])), "run": run.description if run else ""}
    rows: list[dict[str, Any]] = []
    with expecting_words(run, [use.word for use in uses]) if run else nullcontext():
        for use in uses:
            progress("Counting each entry", len(rows) / len(uses))
            rows.append({"language": gold.language, **_entry(use, gold, run), **source})
    table = pd.DataFrame(rows, columns=COLUMNS).astype(dict.fromkeys(COLUMNS, "str") | dict.fromkeys(COUNTS, "Int64"))

    caption = f"Downward-entailing operators (gold list {source['gold']})."
    if run:
        caption += f" Counts are from the corpus {run.corpus.name}, of {run.corpus.words:,} words."
    if table["example_source"].str.endswith(UNCHECKED).any():
        caption += " Examples marked † were chosen automatically."
    return Lexicon(table, caption)


def _entry(use: Use, gold: Gold, run: Run | None) -> dict[str, Any]:
    details = use.details
    choosers = [
        vote.annotator for vote in use.supporters if details.example and vote.details.example == details.example
    ]
    entry = {
        "word": use.word,
        "frame": use.frame,
        **details._asdict(),
        "example_source": f"chosen by {choosers[0]}" if choosers else "",
        "basis": use.basis,
        "support": _support(use, gold),
        "said": use.said,
    }
    if run:
        found = attestation(run, use.word, use.frame)
        entry |= {name: getattr(found, name) for name in COUNTS}
        if found.example and not details.example:
            entry |= {"example": found.example, "example_source": f"{found.example_document}, {UNCHECKED}"}
    return entry


def _support(use: Use, gold: Gold) -> str:
    """Who calls the word a DEO, in brief: *2 of 3 annotators, adjudicated, DLD09*."""
    people = [vote for vote in gold.verdicts(use.word) if not vote.adjudication and vote.annotator not in PUBLISHED]
    parts = []
    if people:
        agreeing = sum(vote.label == DEO for vote in people)
        parts.append(f"{agreeing} of {len(people)} annotator{'s' if len(people) > 1 else ''}")
    if use.basis == ADJUDICATED:
        parts.append(ADJUDICATED)
    parts += [vote.annotator for vote in verdicts(use.supporters) if vote.annotator in PUBLISHED]
    return ", ".join(parts)


def _column_format(names: list[str]) -> str:
    """LaTeX's description of these columns, which makes the table fit the line."""
    unit = _SHARE_FOR_TEXT / sum(_TEXT_WIDTHS.get(name, 0) for name in names)
    columns = [
        rf">{{\raggedright\arraybackslash}}p{{{_TEXT_WIDTHS[name] * unit:.3f}\linewidth}}"
        if name in _TEXT_WIDTHS
        else "r"
        for name in names
    ]
    return "@{}" + "".join(columns) + "@{}"


def _printed(entry: dict[Any, Any]) -> list[str]:
    def number(count: int | None) -> str:
        return "" if pd.isna(count) else f"{count:,}"

    properties = [entry["word_class"], entry["argument"], entry["strictness"].replace("strawson", "Strawson")]
    dagger = " †" if entry["example_source"].endswith(UNCHECKED) else ""
    return [
        f"{entry['word']} ({entry['frame']})" if entry["frame"] else entry["word"],
        "; ".join(filter(None, properties)),
        number(entry["frame_count"]) or number(entry["corpus_count"]),
        number(entry["in_contexts"]),
        " ".join(entry["example"].split()) + dagger,
        entry["support"],
    ]
