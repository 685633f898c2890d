"""Agreement: how far the annotators agree, and the disputes that are left."""

import streamlit as st

from deoexplore.labels.judgements import PUBLISHED
from deoexplore.study.agreement import Agreement
from deoexplore.ui import address
from deoexplore.ui.state import current_corpus, workspace
from deoexplore.ui.widgets import download, show_notices, title_row
from pages.agreement import views
from pages.agreement.lines import show_line_agreement

controls = title_row("Agreement")
judged = controls.segmented_control(
    "On",
    ["Words", "Lines"],
    default="Words",
    required=True,
    key="on",
    bind="query-params",
    label_visibility="collapsed",
)
if judged == "Lines":
    show_line_agreement(controls)
    st.stop()

language = current_corpus().language.code
labels, pools = workspace().labels, workspace().pools
if (linked := st.query_params.get("pool")) in pools.names() and pools[linked].language != language:
    other = workspace().languages[pools[linked].language].name
    show_notices([f"The pool “{linked}” is in {other}. Choose a corpus in that language to see its agreement."])
    st.stop()

with controls:
    everyone = [*labels.annotators(language), *PUBLISHED]
    annotators = st.multiselect(
        "Annotators", everyone, placeholder="All annotators", label_visibility="collapsed", width=220
    )
    name = address.selectbox(
        "Pool",
        [None, *pools.names(language=language)],
        "pool",
        format_func=lambda name: name or "All words",
        placeholder="All words",
        label_visibility="collapsed",
        width=150,
    )
st.caption(
    "An item is a word that two or more annotators have judged. A person's verdict is DEO if any of their uses is. "
    "κ and α are 1 for perfect agreement, and 0 for no more than chance would give."
)

pool, gold = pools[name] if name else None, labels.gold(language)
found = Agreement(gold, annotators or pool.judges(), pool.words) if pool else Agreement(gold, annotators)
scope = f"-{name}" if name else ""
if found.items:
    views.show_figures(found)
show_notices(found.notices)

if found.items:
    pairs = found.pairs()
    left, right = st.columns([2, 3], gap="large")
    with right:
        st.subheader("Each pair", anchor=False)
        views.show_pairs(pairs)
        with st.container(horizontal=True):
            download("Figures", found.summary, f"agreement{scope}.csv", gold=gold, type="tertiary")
            download("Pairs", found.pairs, f"agreement-pairs{scope}.csv", gold=gold, type="tertiary")
    with left:
        st.subheader("Confusion matrix", anchor=False)
        pair = None
        if len(pairs) > 1:
            options = list(zip(pairs["first"], pairs["second"], strict=True))
            pair = st.selectbox(
                "Pair", options, None, " and ".join, placeholder="All pairs, summed", label_visibility="collapsed"
            )
        st.altair_chart(views.confusion_chart(found.confusion(*pair or ())))
else:
    st.page_link(
        "pages/pools/page.py",
        label="Share out words in a pool",
        icon=":material/groups:",
    )

views.show_disputes(gold, pool)
