"""The report's sections on judged lines: how often the guesses are right, and how far annotators agree."""

import shlex
from collections.abc import Iterator

import pandas as pd

from deoexplore.labels.line_store import LineLabels
from deoexplore.licensing.catalogue import Licensing
from deoexplore.study.line_agreement import LineAgreement
from deoexplore.study.line_sample import accuracy
from deoexplore.study.line_verdicts import judged_tokens
from deoexplore.study.report_subject import Section, Subject


def judged_lines(subject: Subject) -> Iterator[Section]:
    run = subject.lead
    judged = judged_tokens(LineLabels(subject.labels), run.corpus, subject.gold.version)
    if not judged.standing:
        return

    def command(verb: str, *options: str) -> str:
        return shlex.join(["deoexplore", "lines", verb, run.corpus.name, *options, *subject.frozen_options, "--csv"])

    found = accuracy(Licensing().guesses(run), judged)
    if len(found.table):
        text = f"{found.summary} The annotators saw the guess."
        commands = [command("accuracy", *subject.options(run))]
        yield Section("guesses", "How often the guesses are right", text, found.table, commands)

    agreed = LineAgreement(judged)
    if agreed.items:
        rows = [(name, agreed.items, *map(float, estimate)) for name, estimate in agreed.estimates.items()]
        measures = pd.DataFrame(rows, columns=["measure", "items", "value", "low", "high"])
        text = " ".join(["On the environment of NPI tokens, with 95% jackknife intervals.", *agreed.notices])
        headings = {"raw_with_licenser": "Raw agreement, with the licenser"}
        yield Section("line-agreement", "Agreement on lines", text, measures, [command("agreement")], headings=headings)
