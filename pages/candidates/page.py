"""Candidates: the ranking, and beside it the evidence for one word."""

import streamlit as st

from deoexplore.study.evaluation import labelled
from deoexplore.ui.candidate_table import choose_word, show_groups
from deoexplore.ui.judgements import show_judgements
from deoexplore.ui.label_buttons import label_buttons
from deoexplore.ui.state import current_run, workspace
from deoexplore.ui.widgets import download, show_notices, title_row
from pages.candidates.evidence import show_evidence, show_frames

title_row("Candidates")
st.caption(
    "A downward-entailing operator (DEO) reverses entailment, as *denied singing* entails *denied singing in French*, "
    "and gives itself away by standing before negative polarity items (NPIs) such as *any* and *ever*."
)

run = current_run()
show_notices(run.notices)
gold = workspace().labels.gold(run.corpus.language.code)
ranking = labelled(run, gold)

table, evidence = st.columns([13, 14], gap="medium")
with table:
    word = choose_word(run, ranking)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"Candidates: {len(ranking):,}. Contexts: {run.funnel['contexts kept']:,}.", width="stretch")
        download("Ranking", lambda: ranking, f"{run.corpus.name}-{run.settings.method}.csv", type="tertiary")
    show_groups(run, word)

if word:
    with evidence:
        label_buttons(run, word, heading=True)
        with st.container(gap=None):
            show_judgements(run, word, gold)
            show_frames(run, word)
        show_evidence(run, word)
