"""The report's sections on what licenses each NPI."""

from collections.abc import Iterator

from deoexplore.licensing.figures import COLOURS, heat_map
from deoexplore.licensing.profile import profile
from deoexplore.licensing.tokens import GUESS
from deoexplore.study.lines import licensing_for
from deoexplore.study.report_subject import Section, Subject

HEADINGS = {"npi": "NPI", "count": "Tokens", "low": "95% from", "high": "95% to"}


def licensing_profiles(subject: Subject) -> Iterator[Section]:
    tokens = licensing_for(subject.labels, subject.gold.version).tokens(subject.lead)
    if not len(tokens):
        return
    judged = (tokens.rows["source"] != GUESS).sum()
    basis = (
        f"Annotators judged {judged:,} of the {len(tokens):,} tokens. The rest are guesses, from rules and from the "
        f"best words by {subject.lead.settings.method}. The 95% intervals allow for tokens that share a document."
    )
    texts = {
        "environment": " ".join(
            [f"The share of each NPI’s tokens in each environment. {COLOURS}", basis, *tokens.notices]
        ),
        "strength": "The same tokens, with the environments grouped. Strong NPIs keep to the first two groups.",
        "licenser": "The figure has the commonest licensers. The file has all, and so tells which NPIs each licenses.",
    }
    for by, text in texts.items():
        table = profile(tokens, by)
        is_printed = by == "strength"
        yield Section(
            f"profile-by-{by}",
            f"NPIs by {by}",
            text,
            table,
            [subject.command("profile", subject.lead, "--by", by, *subject.frozen_options)],
            None if is_printed else [],
            {} if is_printed else {f"profile-by-{by}": heat_map(table).properties(width=640)},
            HEADINGS,
        )
