"""Hypernyms: learn which nouns are kinds of which, and browse the pairs and patterns."""

from functools import partial

import streamlit as st

from deoexplore.lexicon.hypernyms.learned import METHODS
from deoexplore.ui import drafts, jobs
from deoexplore.ui.resources import offer_parsing, offer_resource
from deoexplore.ui.state import current_corpus, current_recipe, workspace
from deoexplore.ui.widgets import plain, title_row
from pages.hypernyms.tabs import show_evaluation, show_pairs, show_patterns

TABS = {"Pairs": show_pairs, "Patterns": show_patterns, "Evaluation": show_evaluation}

ws, corpus = workspace(), current_corpus()
name = corpus.name

title_row("Hypernyms")
st.caption(
    "Which nouns are kinds of which, as *oak* is of *tree*, learned from the dependency paths between them "
    "(Snow, Jurafsky and Ng 2005)."
)

offer_resource("wordnet", corpus)
if not {"tag", "head"} <= set(corpus.columns):
    offer_parsing(corpus)
    st.stop()

key = ("hypernyms", corpus.info.build)
with st.expander("Learn again" if name in ws.hypernyms else "Learn", expanded=name not in ws.hypernyms):
    own = drafts.upload(
        "Your own pairs, in place of WordNet's (optional)",
        "own pairs",
        help="A table with the columns hyponym and hypernym, and label (yes or no) if some pairs are false.",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        method = drafts.kept(
            st.selectbox,
            "Method",
            "hypernym method",
            next(iter(METHODS)),
            options=METHODS,
            format_func=METHODS.__getitem__,
            width=360,
        )
        if st.button("Learn", type="primary", disabled=jobs.running(key)):
            learn = partial(
                ws.hypernyms.learn, name, own.open() if own else None, method=method, where=current_recipe().where
            )
            jobs.start(key, "Learning hypernyms", lambda progress: learn(progress=progress))
jobs.watch(key)

if name in ws.hypernyms:
    learned = ws.hypernyms[name]
    st.caption(plain(learned.summary()))
    for tab, show in zip(
        st.tabs(list(TABS), key="hypernyms_tab", on_change="rerun", bind="query-params"), TABS.values(), strict=True
    ):
        if tab.open:
            with tab:
                show(learned)
