"""Agreement on the lines of the chosen corpus, and the disputes over them."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from deoexplore.study.line_agreement import LineAgreement
from deoexplore.study.line_choices import Sample
from deoexplore.ui.gold import SHOWN, show_table
from deoexplore.ui.line_links import LINE_DISPUTES, correct_button
from deoexplore.ui.state import corpus_name, workspace
from deoexplore.ui.widgets import download, show_notices
from pages.agreement import views

TITLES = {
    "raw_agreement": "Raw agreement",
    "kappa": "Cohen's κ",
    "alpha": "Krippendorff's α",
    "raw_with_licenser": "With the licenser",
}


def show_line_agreement(controls: DeltaGenerator) -> None:
    study, corpus = workspace().lines, corpus_name()
    everyone = study.judged(corpus).annotators
    annotators = controls.multiselect(
        "Annotators", everyone, placeholder="All annotators", label_visibility="collapsed", width=340
    )
    st.caption(
        "An item is an NPI token of this corpus that two or more annotators have judged. The first three figures are "
        "for its environment, and the last is raw agreement on its licenser too. "
        "κ and α are 1 for perfect agreement, and 0 for no more than chance would give."
    )
    found = study.agreement(corpus, annotators)
    if found.items:
        views.show_estimates(found.items, found.estimates, TITLES)
    show_notices(found.notices)
    if found.items:
        _show_details(found)
    else:
        correct_button(Sample(), "sample", "Judge a random sample, or hand it out")
    _show_disputes(corpus)


def _show_details(found: LineAgreement) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Confusion matrix", anchor=False)
        st.altair_chart(views.confusion_chart(found.confusion()))
    with right:
        st.subheader("Each pair", anchor=False)
        views.show_pairs(found.pairs())
        with st.container(horizontal=True):
            download("Figures", found.summary, "line-agreement.csv", type="tertiary")
            download("Pairs", found.pairs, "line-agreement-pairs.csv", type="tertiary")


def _show_disputes(corpus: str) -> None:
    study = workspace().lines
    count = len(study.judged(corpus).disputed)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Disputes", anchor=False, width="stretch")
        if count:
            download("Disputes", partial(study.disputes, corpus), "line-disputes.csv", type="tertiary")
            if st.button(f"Adjudicate {count:,}", "adjudicate lines", type="primary", icon=":material/gavel:"):
                st.switch_page("pages/annotate/page.py", query_params={"queue": LINE_DISPUTES})
    if not count:
        st.caption("None. Every judged line has a majority, or has been adjudicated.")
        return
    table = study.disputes(corpus)
    st.caption(
        "No reading has a majority. Until you decide, counts keep the guess, unless most agree on another environment. "
        "A decision changes nobody's judgement, and so none of the figures above."
        + (f" The first {SHOWN} judgements are shown." if len(table) > SHOWN else "")
    )
    shown = table.head(SHOWN)
    line = "…" + shown["left"].str[-32:] + " [" + shown["npi"] + "] " + shown["right"].str[:14] + "…"
    show_table(shown.assign(line=line)[["line", "annotator", "environment", "licenser", "note", "id"]])
