"""A word's entailment test, as the label card asks it."""

from html import escape

import streamlit as st

from deoexplore.knowledge.catalogue import is_english
from deoexplore.labels.gold import Gold
from deoexplore.ranking.run import Run
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import download, plain, with_bar


def show_test(run: Run, word: str, gold: Gold) -> None:
    """One direction is always shown. The other, the test's origin and the export open on a click."""
    if not is_english(run.corpus.language):
        return
    tests, name = workspace().entailment, run.corpus.name
    test = tests.card(name, word)
    forward, backward = (
        f"<p>{escape(test['opening'])} <q>{escape(premise)}</q> entail <q>{escape(conclusion)}</q>? {meaning}</p>"
        for premise, conclusion, meaning in test["questions"]
    )
    row = st.container(horizontal=True, gap="xsmall", wrap=False)
    row.html(forward)
    with row.popover("More", type="tertiary"):
        st.html(backward)
        st.caption(plain(test["origin"]))
        label = "Tests of all judged words, as an inference data set"
        download(label, lambda: with_bar(tests.data_set, name, gold), "inference.csv", gold=gold, type="tertiary")
