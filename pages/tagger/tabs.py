"""The tabs of the Tagger page. `version` stands for the model in the keys of jobs."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import streamlit as st

from deoexplore.lexicon.tagger import evaluation, reading
from deoexplore.lexicon.tagger.model import Tagger
from deoexplore.ui import jobs
from deoexplore.ui.state import corpus_name, current_corpus, workspace
from deoexplore.ui.widgets import download, plain, upload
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
    language = workspace().languages[tagger.language.code]
    hint = "A sentence a line. In a language that is written without spaces, put spaces between the words."
    with st.form("tag", border=False):
        text = st.text_area("Text", EXAMPLE * (language.code == "en"), max_chars=LONGEST, height=80, help=hint)
        st.form_submit_button("Tag", type="primary")
    if len(table := tagger.with_alternatives([language.tokenise(line) for line in text.splitlines()])):
        st.dataframe(
            table[["word", "tag", "probability", "alternatives"]].rename(columns=str.capitalize),
            hide_index=True,
            height="content" if len(table) < 20 else 500,
            column_config={"Probability": _bar("Probability")},
        )
    if uploaded := upload("Or tag a file: a token a line, with a blank line after each sentence", "upload to tag"):
        key, file = ("tag", version, uploaded[0]), uploaded[1]
        tagged = jobs.on_request(key, "Tag the file", "Tagging", lambda p: tagger.tag(reading.read_text(file), p))
        if tagged is not None:
            download(f"{len(tagged):,} tagged tokens", lambda: tagged, "tagged.csv", key="tagged")


def show_evaluation(tagger: Tagger, version: Hashable) -> None:
    if not (uploaded := upload(f"Sentences that the model was not trained on. {TAGGED}", "upload to evaluate")):
        return
    key, file = ("evaluate tagger", version, uploaded[0]), uploaded[1]
    table = jobs.on_request(
        key, "Evaluate", "Evaluating", lambda p: evaluation.evaluate(tagger, reading.read_tagged(file), p)
    )
    if table is None:
        return
    columns = {name: st.column_config.NumberColumn(title, format="%.3f") for name, title in SHARES.items()}
    st.dataframe(table[["method", *SHARES]], hide_index=True, column_config={"method": "Method", **columns})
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
    uploaded = upload(
        f"A token a line. Without a file, a sample of {plain(corpus_name())} is read.", "upload to search"
    )
    if uploaded:
        source, text = uploaded[0], partial(reading.read_text, uploaded[1])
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
