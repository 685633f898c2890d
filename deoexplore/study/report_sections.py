"""What a report holds: each table, its figures, and the commands that reproduce it."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import altair as alt
import pandas as pd

from deoexplore import charts
from deoexplore.labels.gold import DIFFERS, Gold
from deoexplore.ranking.run import Run
from deoexplore.study import figures
from deoexplore.study.agreement import agreement
from deoexplore.study.curves import PANELS
from deoexplore.study.evaluation import caveats

if TYPE_CHECKING:
    from deoexplore.study.study import Study

TOP_WORDS = 30
_SCORES = ["ap", "ap_low", "ap_high", "ap_chance", "ap_lower_bound", "judged", "coverage", "precision_at_10"]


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


def result_sections(study: "Study", options: dict[Run, list[str]], gold: Gold) -> Iterator[Section]:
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


def gold_sections(gold: Gold) -> Iterator[Section]:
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
