"""Candidates: the ranking, and beside it the evidence for one word."""

import streamlit as st

from deoexplore.study.evaluation import labelled
from deoexplore.ui.judgements import show_judgements
from deoexplore.ui.label_buttons import label_buttons
from deoexplore.ui.resources import offer_knowledge
from deoexplore.ui.state import current_run, workspace
from deoexplore.ui.widgets import show_notices, title_row
from pages.candidates.entailment import show_test
from pages.candidates.evidence import show_evidence, show_frames, show_grounds
from pages.candidates.table import choose_word, show_groups

title_row("Candidates")
st.caption(
    "A downward-entailing operator (DEO) reverses entailment, as *denied singing* entails *denied singing in French*, "
    "and gives itself away by standing before negative polarity items (NPIs) such as *any* and *ever*."
)

run = current_run()
show_notices(run.notices)
offer_knowledge(run)
gold = workspace().labels.gold(run.corpus.language.code)
ranking = labelled(run, gold)

table, evidence = st.columns([13, 14], gap="small")
with table:
    word = choose_word(run, ranking, gold)
    show_groups(run, word)

if word:
    with evidence:
        label_buttons(run, word, heading=True)
        with st.container(gap=None):
            show_judgements(run, word, gold)
            show_grounds(run, word)
            show_frames(run, word)
        show_test(run, word, gold)
        show_evidence(run, word)
