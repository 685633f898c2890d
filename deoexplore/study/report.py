"""A study's report: one HTML file that carries its own tables, figures, gold list and commands."""

import mimetypes
import shlex
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from io import BytesIO, StringIO
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZipFile

import altair as alt
import jinja2
import pandas as pd

from deoexplore.errors import DeoError
from deoexplore.io.atomic import draft_of
from deoexplore.labels.database import now
from deoexplore.labels.gold import COLUMNS, Gold
from deoexplore.progress import Progress
from deoexplore.ranking.run import Run
from deoexplore.study import report_text
from deoexplore.study.report_sections import gold_sections, result_sections
from deoexplore.tables import to_csv

if TYPE_CHECKING:
    from deoexplore.study.study import Study


@dataclass(frozen=True)
class Report:
    """The HTML page, and by name each file that is embedded in it."""

    html: str = field(repr=False)
    files: dict[str, str] = field(repr=False)

    def zip(self) -> bytes:
        """The page, with each table and figure as a file beside it."""
        with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
            for name, text in {"report.html": self.html, **self.files}.items():
                archive.writestr(name, _encoded(name, text))
        return buffer.getvalue()

    def save(self, path: str | Path) -> Path:
        """Write a .html or a .zip file."""
        path = Path(path)
        if path.suffix.lower() not in (".html", ".htm", ".zip"):
            raise DeoError(f"{path}: a report is a .html or a .zip file. Give --output a name that ends so.")
        with draft_of(path) as draft:
            draft.write_bytes(self.zip() if path.suffix.lower() == ".zip" else self.html.encode())
        return path


def write_report(study: "Study", runs: Sequence[Run], gold: Gold, progress: Progress) -> Report:
    """Report on runs of different methods on one corpus. The first is the one that the others are held against."""
    if len({run.corpus.name for run in runs}) > 1 or len({run.settings.method for run in runs}) < len(runs):
        raise DeoError("A report takes one corpus, and one run for each method. Make a report for each of the others.")
    progress("Evaluating", 0)
    files = {"gold.csv": to_csv(gold.provenance()[COLUMNS]), "gold.json": study.frozen.provenance(gold)}
    options = {run: _options(run, files) for run in runs}
    inputs = list(files)
    sections = [*result_sections(study, options, gold), *gold_sections(gold)]
    tables = {}
    for done, section in enumerate(sections):
        progress("Drawing figures", done / len(sections))
        files[f"{section.name}.csv"] = to_csv(section.table)
        if section.shown != []:
            printed = _for_print(section.table[list(section.shown or section.table.columns)])
            files[f"{section.name}.tex"] = printed.to_latex(index=False, escape=True, float_format="%.3f", na_rep="--")
            tables[section.name] = printed.to_html(index=False, border=0, float_format="{:.3f}".format, na_rep="–")
        files |= {f"{name}.svg": _svg(chart) for name, chart in section.charts.items()}
    page = jinja2.Template(Path(__file__).with_name("report.html").read_text(encoding="utf-8"), autoescape=True)
    html = page.render(
        corpus=runs[0].corpus.name,
        info=shlex.join(["deoexplore", "corpus", "info", runs[0].corpus.name]),
        gold=gold,
        time=now(),
        methods=study.methods(runs, gold),
        references=report_text.references(runs),
        sections=sections,
        tables=tables,
        inputs=inputs,
        links={name: _data_uri(name, text) for name, text in files.items()},
    )
    return Report(html, files)


def _options(run: Run, files: dict[str, str]) -> list[str]:
    """The command-line options that give this run, with no setting left to a default. Word lists go into `files`."""
    options = []
    for name, value in (run.settings._asdict() | run.recipe.given()).items():
        flag = f"--{name.replace('_', '-')}"
        if name in ("npis", "well_known", "veto"):
            listed = to_csv(pd.DataFrame({"word": value}, dtype="str"))
            file = f"{name}.csv" if files.get(f"{name}.csv", listed) == listed else f"{name}-{run.settings.method}.csv"
            files[file], value = listed, file
        for one in value if isinstance(value, tuple) else [value]:
            options += [flag] if one is True else [flag, str(one)]
    return options


def _for_print(table: pd.DataFrame) -> pd.DataFrame:
    return table.rename(columns=lambda name: name.replace("_", " ").capitalize().replace("Ap", "AP"))


def _svg(chart: alt.TopLevelMixin) -> str:
    chart.properties(width=340).save(buffer := StringIO(), format="svg")
    return buffer.getvalue()


def _encoded(name: str, text: str) -> bytes:
    return text.encode("utf-8-sig" if name.endswith(".csv") else "utf-8")


def _data_uri(name: str, text: str) -> str:
    return f"data:{mimetypes.guess_type(name)[0] or 'text/plain'};base64,{b64encode(_encoded(name, text)).decode()}"
