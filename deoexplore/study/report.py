"""A study's report: one HTML file that carries its own tables, figures, gold list and commands."""

import mimetypes
import shlex
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from io import BytesIO, StringIO
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZipFile

import altair as alt
import jinja2
import pandas as pd

from deoexplore import charts
from deoexplore.database import now
from deoexplore.errors import DeoError
from deoexplore.labels.gold import COLUMNS, DIFFERS, Gold
from deoexplore.progress import Progress
from deoexplore.ranking.run import Run
from deoexplore.study import figures, report_text
from deoexplore.study.agreement import agreement
from deoexplore.study.curves import PANELS
from deoexplore.study.evaluation import caveats
from deoexplore.tables import to_csv

if TYPE_CHECKING:
    from deoexplore.study.study import Study

TOP_WORDS = 30
_SCORES = ["ap", "ap_low", "ap_high", "ap_chance", "ap_lower_bound", "judged", "coverage", "precision_at_10"]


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
        path.write_bytes(self.zip() if path.suffix.lower() == ".zip" else self.html.encode())
        return path


@dataclass
class Section:
    """A table, with the figures drawn from it and the commands that print it. `shown` picks the columns to print."""

    name: str
    title: str
    text: str
    table: pd.DataFrame
    commands: list[str]
    shown: Sequence[str] | None = None
    charts: dict[str, alt.TopLevelMixin] = field(default_factory=dict)


def write_report(study: "Study", runs: Sequence[Run], gold: Gold, progress: Progress) -> Report:
    """Report on runs of different methods on one corpus. The first is the one that the others are held against."""
    if len({run.corpus.name for run in runs}) > 1 or len({run.settings.method for run in runs}) < len(runs):
        raise DeoError("A report takes one corpus, and one run for each method. Make a report for each of the others.")
    progress("Evaluating", 0)
    files = {"gold.csv": to_csv(gold.provenance()[COLUMNS]), "gold.json": study.frozen.provenance(gold)}
    options = {run: _options(run, files) for run in runs}
    inputs = list(files)
    sections = [*_results(study, options, gold), *_gold_sections(gold)]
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


def _results(study: "Study", options: dict[Run, list[str]], gold: Gold) -> Iterator[Section]:
    runs = lead, *others = list(options)

    def command(verb: str, run: Run, *more: str, scored: bool = True) -> str:
        against_gold = ["--gold", "gold.csv"] if scored and gold.uses else []
        return shlex.join(["deoexplore", verb, run.corpus.name, *options[run], *against_gold, *more, "--csv"])

    scores = study.evaluate(runs, gold, intervals=True)
    defined = scores["gold_deos"].any()
    yield Section(
        "evaluation",
        "Average precision",
        f"Dots are AP, lines are 95% intervals, and orange ticks are chance. {caveats(runs, scores)}",
        scores,
        [command("evaluate", run, "--intervals") for run in runs],
        ["method", *_SCORES],
        {measure: figures.interval_chart(scores, measure) for measure in figures.TITLES if defined},
    )
    if others and defined:
        pairs = {run.settings.method: study.difference(lead, run, gold) for run in others}
        yield Section(
            "differences",
            "Paired differences",
            f"The AP of {lead.settings.method} minus each other method’s, on the same resamples of the gold list. "
            "A 95% interval that holds 0 shows no clear difference. The intervals are not corrected for their number.",
            pd.concat(pairs, names=["against"]).reset_index("against"),
            [command("evaluate", lead, f"--against={shlex.join(options[run])}") for run in others],
        )
    if len(curves := study.precision_recall(runs, gold)):
        yield Section(
            "precision-recall",
            "Precision and recall",
            "The area under a curve is AP, or its lower bound. Recall stops where a method’s candidates end.",
            curves,
            [command("precision-recall", run) for run in runs],
            [],
            {f"precision-recall-{name}": figures.precision_recall_chart(curves, name) for name in figures.TITLES},
        )
    if iterated := {run.settings.method: run for run in runs if len(run.curves) > 1}:
        steps = pd.concat({name: run.curves for name, run in iterated.items()}, names=["method"]).reset_index("method")
        yield Section(
            "curves",
            "Iterations",
            "Log-likelihood and log-certainty at each iteration. "
            "Rate’s are those of another model, and cannot be compared with the published methods’.",
            steps,
            [command("curves", run, scored=False) for run in iterated.values()],
            [],
            {
                f"{y}-{'-'.join(panel['method'].unique())}": charts.line_chart(panel, "iteration", y, "method")
                for methods in PANELS.values()
                if len(panel := steps[steps["method"].isin(methods)])
                for y in ("log_likelihood", "log_certainty")
            },
        )
    yield Section(
        "candidates",
        "Top candidates",
        f"The first {TOP_WORDS} by {lead.settings.method}, with their labels in this report’s gold list.",
        study.labelled(lead, gold).head(TOP_WORDS),
        [command("rank", lead, "--top", str(TOP_WORDS), scored=False)],
        ["rank", "word", "score", "contexts", "corpus_count", "label"],
    )


def _gold_sections(gold: Gold) -> Iterator[Section]:
    source = [f"--frozen={gold.version}"] if gold.version else ["--language", gold.language]
    if len((agreed := agreement(gold)).annotators) > 1:
        named = [f"--annotator={name}" for name in agreed.annotators]
        command = shlex.join(["deoexplore", "agreement", *named, *source, "--csv"])
        measures = pd.DataFrame(
            [(name, agreed.items, *map(float, estimate)) for name, estimate in agreed.estimates.items()],
            columns=["measure", "items", "value", "low", "high"],
        )
        text = f"Raw agreement, {agreed.kappa_name} and Krippendorff’s α, with 95% jackknife intervals."
        yield Section("agreement", "Agreement", " ".join([text, *agreed.notices]), measures, [command])
        if len(pairs := agreed.pairs()) > 1:
            yield Section("pairs", "Each pair of annotators", "With Cohen’s κ.", pairs, [f"{command} --pairs"])
        if agreed.items:
            confusion = agreed.confusion().rename_axis(index="label", columns=None).reset_index()
            text = (
                "Items by one annotator’s label (rows) and the other’s (columns), summed over pairs in order of name."
            )
            yield Section("confusion", "Confusion matrix", text, confusion, [f"{command} --confusion"])
    if differing := gold.find(only=DIFFERS):
        yield Section(
            "against-the-papers",
            "Where gold differs from a paper",
            "",
            gold.provenance(differing).drop(columns="language"),
            [shlex.join(["deoexplore", "gold", "provenance", *source])],
        )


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
