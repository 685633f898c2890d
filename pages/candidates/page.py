"""Candidates: the ranking, and beside it the evidence for one word."""

from pathlib import Path

import streamlit as st

from deoexplore.study.evaluation import labelled
from deoexplore.ui.judgements import show_judgements
from deoexplore.ui.label_buttons import label_buttons
from deoexplore.ui.resources import offer_knowledge
from deoexplore.ui.state import current_run, workspace
from deoexplore.ui.widgets import show_notices, title_row
from pages.candidates.entailment import show_test
from pages.candidates.evidence import show_evidence, show_grounds
from pages.candidates.table import choose_word, show_groups

st.html(Path(__file__).with_suffix(".css"))
title_row("Candidates")
st.caption(
    "Likely downward-entailing operators (DEOs), best first. Choose a word, read its lines and label it.",
    help="A DEO reverses entailment: *denied singing* entails *denied singing in French*. "
    "It gives itself away by standing before negative polarity items (NPIs) such as *any* and *ever*. "
    "The clause around an NPI is a **context**, and the word in it that most likely licenses the NPI is **credited**.",
)

run = current_run()
show_notices(run.notices)
offer_knowledge(run)
gold = workspace().labels.gold(run.corpus.language.code)
ranking = labelled(run, gold)

with st.container(key="candidates"):
    table, evidence = st.columns(2)
with table, st.container(key="ranking", gap="xsmall"):
    word = choose_word(run, ranking, gold)
    show_groups(run, word)

if word:
    with evidence, st.container(key="evidence", gap="xsmall"):
        with st.container(border=True, gap="xsmall"):
            label_buttons(run, word, heading=True)
            show_test(run, word, gold)
            show_judgements(run, word, gold)
        show_grounds(run, word)
        show_evidence(run, word)
