"""A study's report: one HTML file that carries its own tables, figures, gold list and commands."""

import mimetypes
import shlex
from base64 import b64encode
from dataclasses import dataclass, field
from io import BytesIO, StringIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import altair as alt
import jinja2

from deoexplore.errors import DeoError, InputError
from deoexplore.io.atomic import draft_of
from deoexplore.labels.database import now
from deoexplore.labels.frozen import FrozenGold
from deoexplore.labels.gold import COLUMNS
from deoexplore.progress import Progress
from deoexplore.study import report_text
from deoexplore.study.evaluation import notices
from deoexplore.study.latex import latex_table
from deoexplore.study.provenance import corpus_fingerprint
from deoexplore.study.report_sections import SECTIONS
from deoexplore.study.report_subject import Section, Subject
from deoexplore.study.titles import with_titles
from deoexplore.tables import to_csv

PAGE = "report.html"
HEADINGS = {
    "ap": "AP",
    "ap_low": "95% from",
    "ap_high": "95% to",
    "ap_chance": "Chance",
    "ap_lower_bound": "AP, lower bound",
    "low": "95% from",
    "high": "95% to",
    "raw_agreement": "Raw agreement",
    "kappa": "Kappa",
    "kappa_low": "95% from",
    "kappa_high": "95% to",
    "alpha": "Krippendorff’s alpha",
    "corpus_count": "In the corpus",
    "said": "Who said what",
    "deo": "DEO",
    "non-deo": "Non-DEO",
}
"""What is printed for a column or measure. Any other name is printed as words. The CSV files keep the names."""
_SIGNS = (b"default-src 'none'; img-src data:", b"<title>Downward-entailing operators in ")
"""What the start of every report has held, by which an earlier one is known."""


@dataclass(frozen=True)
class Report:
    """The HTML page, and by name each file that is embedded in it."""

    html: str = field(repr=False)
    files: dict[str, str] = field(repr=False)

    def zip(self) -> bytes:
        """The page, with each table and figure as a file beside it. The same report gives the same bytes."""
        with ZipFile(buffer := BytesIO(), "w") as archive:
            for name, text in {PAGE: self.html, **self.files}.items():
                undated = ZipInfo(name)
                undated.external_attr = 0o644 << 16
                archive.writestr(undated, _encoded(name, text), ZIP_DEFLATED)
        return buffer.getvalue()

    def save(self, path: str | Path, *, overwrite: bool = False) -> Path:
        """Write the report, and return its path.

        Args:
            path: A .html file, or a .zip file that also has each table and figure as a file.
            overwrite: Whether to replace a file that is not a report. An earlier report is always replaced.

        Example:
            ws.study.report("demo").save("report.html")
        """
        path = Path(path)
        check_target(path, overwrite=overwrite)
        with draft_of(path) as draft:
            draft.write_bytes(self.zip() if path.suffix.lower() == ".zip" else self.html.encode())
        return path


def check_target(path: Path, *, overwrite: bool = False) -> None:
    """Refuse a name that does not suit a report, and a file that may be someone's work."""
    if path.suffix.lower() not in (".html", ".htm", ".zip"):
        raise DeoError(f"{path}: a report is a .html or a .zip file. Give a name that ends so.")
    if path.exists() and not overwrite and not _is_report(path):
        raise InputError(path, "this exists and is not a report, so it is not overwritten. Give another name.")


def _is_report(path: Path) -> bool:
    """Whether a file is an earlier report. A ZIP to which someone has added files of their own is not."""
    try:
        if path.suffix.lower() != ".zip":
            with path.open("rb") as file:
                return _starts_a_report(file.read(1000))
        with ZipFile(path) as archive:
            page = archive.read(PAGE)
            others = set(archive.namelist()) - {PAGE}
    except (OSError, BadZipFile, KeyError):
        return False
    return _starts_a_report(page[:1000]) and all(f'download="{name}"'.encode() in page for name in others)


def _starts_a_report(head: bytes) -> bool:
    return all(sign in head for sign in _SIGNS)


def write_report(subject: Subject, progress: Progress) -> Report:
    """Report on runs of different methods on one corpus."""
    runs, gold, corpus = subject.runs, subject.gold, subject.lead.corpus
    if len({run.corpus.name for run in runs}) > 1 or len({run.settings.method for run in runs}) < len(runs):
        raise DeoError("A report takes one corpus, and one run for each method. Make a report for each of the others.")
    inputs = {
        "gold.csv": to_csv(gold.provenance()[COLUMNS]),
        "gold.json": FrozenGold(subject.labels).provenance(gold),
        **subject.word_lists,
    }
    files, sections, tables = dict(inputs), [], {}
    for done, make_sections in enumerate(SECTIONS):
        progress("Making tables and figures", done / len(SECTIONS))
        for section in make_sections(subject):
            sections.append(section)
            files[f"{section.name}.csv"] = to_csv(section.table)
            files |= {f"{name}.svg": _svg(chart) for name, chart in section.charts.items()}
            if section.shown != []:
                tables[section.name], files[f"{section.name}.tex"] = _html_and_latex(section)
    template = jinja2.Template(Path(__file__).with_name(PAGE).read_text(encoding="utf-8"), autoescape=True)
    html = template.render(
        corpus=corpus.name,
        fingerprint=corpus_fingerprint(corpus),
        info=shlex.join(["deoexplore", "corpus", "info", corpus.name]),
        gold=gold,
        time=subject.frozen_at or now(),
        notices=notices(runs),
        methods=report_text.methods(subject),
        references=report_text.references(runs),
        sections=sections,
        tables=tables,
        inputs=inputs,
        links={name: _data_uri(name, text) for name, text in files.items()},
    )
    return Report(html, files)


def _html_and_latex(section: Section) -> tuple[str, str]:
    """A section's table as it is printed, with words in place of code names."""
    headings = HEADINGS | section.headings

    def heading(name: str) -> str:
        return headings.get(name) or name[:1].upper() + name[1:].replace("_", " ")

    table = with_titles(section.table[list(section.shown or section.table.columns)])
    if "measure" in table:
        table = table.assign(measure=table["measure"].map(heading))
    table = table.rename(columns=heading)
    latex = section.latex or latex_table(table)
    counts = table.select_dtypes("Int64").columns  # pandas would print a missing one as <NA>.
    table = table.astype(dict.fromkeys(counts, "str")).fillna(dict.fromkeys(counts, "–"))
    html = table.to_html(index=False, border=0, float_format="{:.3f}".format, na_rep="–")
    return html, latex


def _svg(chart: alt.TopLevelMixin) -> str:
    """A figure takes half of the page, unless it has a width of its own."""
    if chart["width"] is alt.Undefined:
        chart = chart.properties(width=340)
    chart.save(buffer := StringIO(), format="svg")
    return buffer.getvalue()


def _encoded(name: str, text: str) -> bytes:
    return text.encode("utf-8-sig" if name.endswith(".csv") else "utf-8")


def _data_uri(name: str, text: str) -> str:
    media_type = mimetypes.guess_type(name)[0] or "text/plain"
    return f"data:{media_type};base64,{b64encode(_encoded(name, text)).decode()}"
