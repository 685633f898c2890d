"""The sections of a report. To add one, write a function like those here and put it in `SECTIONS`."""

import shlex
from collections.abc import Callable, Iterable, Iterator

import altair as alt
import pandas as pd

from deoexplore import charts
from deoexplore.labels.gold import DIFFERS
from deoexplore.study import figures, scores
from deoexplore.study.agreement import Agreement
from deoexplore.study.curves import families
from deoexplore.study.evaluation import caveats, labelled
from deoexplore.study.lexicon import kept_lexicon
from deoexplore.study.line_report import judged_lines
from deoexplore.study.report_licensing import licensing_profiles
from deoexplore.study.report_subject import Section, Subject

TOP_WORDS = 30


def average_precision(subject: Subject) -> Iterator[Section]:
    table = scores.score_table(subject.runs, subject.gold, intervals=True)
    is_defined = table["gold_deos"].any()
    yield Section(
        "evaluation",
        "Average precision",
        f"Dots are AP, lines are 95% intervals, and orange ticks are chance. {caveats(subject.runs, table)}",
        table,
        [subject.command("evaluate", run, "--intervals", scored=True) for run in subject.runs],
        ["method", "ap", "ap_low", "ap_high", "ap_chance", "ap_lower_bound", "judged", "coverage", "precision_at_10"],
        {_file(measure): figures.interval_chart(table, measure) for measure in figures.TITLES if is_defined},
    )


def paired_differences(subject: Subject) -> Iterator[Section]:
    lead, *others = subject.runs
    if not others:
        return
    pairs = {run.settings.method: scores.difference(lead, run, subject.gold) for run in others}
    table = pd.concat(pairs, names=["against"]).reset_index("against")
    if table["difference"].isna().all():
        return
    yield Section(
        "differences",
        "Paired differences",
        f"The AP of {lead.settings.method} minus each other method’s, on the same resamples of the gold list. "
        "A 95% interval that holds 0 shows no clear difference. The intervals are not corrected for their number.",
        table,
        [
            subject.command("evaluate", lead, f"--against={shlex.join(subject.options(run))}", scored=True)
            for run in others
        ],
    )


def precision_and_recall(subject: Subject) -> Iterator[Section]:
    curves = scores.precision_recall(subject.runs, subject.gold)
    if curves.empty:
        return
    yield Section(
        "precision-recall",
        "Precision and recall",
        "The area under a curve is AP, or its lower bound. Recall stops where a method’s candidates end.",
        curves,
        [subject.command("precision-recall", run, scored=True) for run in subject.runs],
        [],
        {_file("precision-recall", name): figures.precision_recall_chart(curves, name) for name in figures.TITLES},
    )


def iterations(subject: Subject) -> Iterator[Section]:
    iterated = {run.settings.method: run for run in subject.runs if len(run.curves) > 1}
    if not iterated:
        return
    curves = {method: run.curves for method, run in iterated.items()}
    steps = pd.concat(curves, names=["method"]).reset_index("method")
    drawn: dict[str, alt.TopLevelMixin] = {}
    for methods in families().values():
        family = steps[steps["method"].isin(methods)]
        for measure in ("log_likelihood", "log_certainty") if len(family) else ():
            name = _file(measure, *family["method"].unique())
            drawn[name] = charts.line_chart(family, "iteration", measure, "method")
    yield Section(
        "curves",
        "Iterations",
        "Log-likelihood and log-certainty at each iteration. Methods share a chart only if they share a model, "
        "as the likelihoods of different models cannot be compared.",
        steps,
        [subject.command("curves", run) for run in iterated.values()],
        [],
        drawn,
    )


def top_candidates(subject: Subject) -> Iterator[Section]:
    yield Section(
        "candidates",
        "Top candidates",
        f"The first {TOP_WORDS} by {subject.lead.settings.method}, with their labels in this report’s gold list.",
        labelled(subject.lead, subject.gold).head(TOP_WORDS),
        [subject.command("rank", subject.lead, "--top", str(TOP_WORDS), scored=True)],
        ["rank", "word", "score", "contexts", "corpus_count", "label"],
    )


def annotator_agreement(subject: Subject) -> Iterator[Section]:
    """Agreement on the chosen pool's words among its annotators, or else among everyone on all words."""
    pool, gold = subject.pool, subject.gold
    if pool:
        judges = pool.judges(gold)
        if len(judges) < 2:
            return
        agreed = Agreement(gold, judges, tuple(pool.words))
        scope, pool_option = f"on the words of the pool “{pool.name}”", [f"--pool={pool.name}"]
    else:
        agreed = Agreement(gold)
        scope, pool_option = "on all words that two or more annotators judged", []
    if len(agreed.annotators) < 2:
        return
    named = [f"--annotator={name}" for name in agreed.annotators]
    version = subject.frozen_options or ["--language", gold.language]
    command = shlex.join(["deoexplore", "agreement", *named, *pool_option, *version, "--csv"])
    measures = pd.DataFrame(
        [(name, agreed.items, *map(float, estimate)) for name, estimate in agreed.estimates.items()],
        columns=["measure", "items", "value", "low", "high"],
    )
    text = f"Raw agreement, {agreed.kappa_name} and Krippendorff’s α {scope}, with 95% jackknife intervals."
    yield Section("agreement", "Agreement", " ".join([text, *agreed.notices]), measures, [command])
    pairs = agreed.pairs()
    if len(pairs) > 1:
        yield Section("pairs", "Each pair of annotators", "With Cohen’s κ.", pairs, [f"{command} --pairs"])
    if agreed.items:
        confusion = agreed.confusion().rename_axis(index="label", columns=None).reset_index()
        text = "Items by one annotator’s label (rows) and the other’s (columns), summed over pairs in order of name."
        yield Section("confusion", "Confusion matrix", text, confusion, [f"{command} --confusion"])


def against_the_papers(subject: Subject) -> Iterator[Section]:
    if differing := subject.gold.find(only=DIFFERS):
        yield Section(
            "against-the-papers",
            "Where gold differs from a paper",
            "",
            subject.gold.provenance(differing).drop(columns="language"),
            [shlex.join(["deoexplore", "gold", "provenance", *subject.gold_options])],
        )


def lexicon_entries(subject: Subject) -> Iterator[Section]:
    lexicon = kept_lexicon(subject.labels.cache, subject.gold, subject.lead)
    entries = lexicon.table
    if len(entries):
        options = [*subject.options(subject.lead), *subject.gold_options]
        details = [name for name in ("word_class", "argument", "strictness") if (entries[name] != "").any()]
        counts = ["corpus_count", "frame_count", "in_contexts"]
        yield Section(
            "lexicon",
            "Lexicon",
            "Each gold DEO in each of its frames. The count with an NPI is that of the frame, where there is one.",
            entries,
            [shlex.join(["deoexplore", "gold", "lexicon", subject.lead.corpus.name, *options, "--csv"])],
            ["word", "frame", *details, *counts, "example", "example_source", "support"],
            headings={"frame_count": "In the frame", "in_contexts": "With an NPI"},
            latex=lexicon.latex(),
        )


def _file(*parts: str) -> str:
    """The name of a figure's file, which the report prints."""
    return "-".join(parts).replace("_", "-")


SECTIONS: list[Callable[[Subject], Iterable[Section]]] = [
    average_precision,
    paired_differences,
    precision_and_recall,
    iterations,
    top_candidates,
    licensing_profiles,
    judged_lines,
    annotator_agreement,
    against_the_papers,
    lexicon_entries,
]
"""In the report's order. Each function gives any number of sections, and none if it has nothing to say."""
