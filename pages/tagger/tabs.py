"""The tabs of the Tagger page. `version` stands for the model in the keys of jobs."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import streamlit as st

from deoexplore.lexicon.tagger import evaluation, reading, untagged
from deoexplore.lexicon.tagger.model import Tagger
from deoexplore.ui import drafts, jobs
from deoexplore.ui.state import corpus_name, current_corpus
from deoexplore.ui.widgets import download, plain
from pages.tagger.training import TAGGED

EXAMPLE = "The court cleared him of any crime under a clear sky."
LONGEST = 5000
SHARES = {
    "accuracy": "Accuracy",
    "unknown_accuracy": "On unknown words",
    "precision": "Type precision",
    "recall": "Type recall",
    "f": "Type F",
}


def show_tagging(tagger: Tagger, version: Hashable) -> None:
    hint = "A sentence a line. In a language that is written without spaces, put spaces between the words."
    example = EXAMPLE if tagger.language.code == "en" else ""
    text = drafts.kept(st.text_area, "Text", "text to tag", example, height=80, help=hint)
    st.button("Tag", type="primary")  # Pressing it sends what has been typed.
    if len(text) > LONGEST:
        st.warning(f"This text has {len(text):,} characters, and the box takes {LONGEST:,}. Give it as a file, below.")
    elif len(table := tagger.with_alternatives([tagger.tokenise(line) for line in text.splitlines()])):
        st.dataframe(
            table[["word", "tag", "probability", "alternatives"]].rename(columns=str.capitalize),
            hide_index=True,
            width=900,
            height="content" if len(table) < 20 else 500,
            column_config={"Probability": _bar("Probability")},
        )
    if uploaded := drafts.upload("Or tag a file of running text, or of a token a line", "upload to tag"):
        key = "tag", version, uploaded.version
        read = partial(untagged.read_text, uploaded.open(), tagger)
        tagged = jobs.on_request(key, "Tag the file", "Tagging", lambda progress: tagger.tag(read(), progress))
        if tagged is not None:
            download(f"{len(tagged):,} tagged tokens", lambda: tagged, "tagged.csv", key="tagged")


def show_evaluation(tagger: Tagger, version: Hashable) -> None:
    if not (uploaded := drafts.upload(f"Sentences that the model was not trained on. {TAGGED}", "upload to evaluate")):
        return
    key, file = ("evaluate tagger", version, uploaded.version), uploaded.open()
    table = jobs.on_request(
        key, "Evaluate", "Evaluating", lambda p: evaluation.evaluate(tagger, reading.read_tagged(file), p)
    )
    if table is None:
        return
    columns = {name: st.column_config.NumberColumn(title, format="%.3f") for name, title in SHARES.items()}
    st.dataframe(table[["method", *SHARES]], hide_index=True, width=900, column_config={"method": "Method", **columns})
    counts = table.iloc[0]
    st.caption(
        f"Tokens: {counts['tokens']:,}, of which unknown: {counts['unknown_tokens']:,}. The type scores are for the "
        f"{counts['unknown_entries']:,} lexical entries (a lexeme with a tag) that the training data lacked. "
        f"The CRF proposes those with a confidence of {evaluation.MIN_CONFIDENCE} or more. "
        "The unigram baseline gives each word its commonest tag."
    )
    download("Scores", lambda: table, "tagger-scores.csv", type="tertiary")


def show_entries(tagger: Tagger, version: Hashable) -> None:
    st.caption("A new lexical entry is a lexeme with a tag that it never had in the training data.")
    uploaded = drafts.upload(
        f"Running text, or a token a line. Without a file, a sample of {plain(corpus_name())} is read.",
        "upload to search",
    )
    if uploaded:
        source, text = uploaded.version, partial(untagged.read_text, uploaded.open(), tagger)
    elif (corpus := current_corpus()).language.code == tagger.language.code:
        source, text = corpus.info.build, partial(reading.sample, corpus, evaluation.SAMPLE)
    else:
        st.info("The model and the corpus are of different languages. Choose another corpus, or give a file.")
        return
    key = "entries", version, source
    table = jobs.on_request(
        key, "Find entries", "Finding entries", lambda p: evaluation.new_entries(tagger, text(), p, min_confidence=0)
    )
    if table is None:
        return
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        least = st.slider("Least confidence", 0.0, 1.0, evaluation.MIN_CONFIDENCE, 0.05, width=260)
        shown = table[table["confidence"] >= least]
        label = f"{len(shown):,} of {len(table):,} entries"
        download(label, lambda: shown, "new-entries.csv", key="entries", type="tertiary")
    titles = {name: name.replace("_", " ").capitalize() for name in table.columns}
    st.dataframe(shown, hide_index=True, column_config=titles | {"confidence": _bar("Confidence")})


def _bar(title: str) -> Any:
    return st.column_config.ProgressColumn(title, format="%.2f", min_value=0, max_value=1, width=130)
