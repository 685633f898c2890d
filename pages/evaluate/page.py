"""Evaluate: every method's AP against the gold list, and the gold list itself."""

import streamlit as st

from deoexplore.ui import evaluation
from deoexplore.ui.state import current_corpus
from deoexplore.ui.widgets import title_row
from pages.evaluate import gold as gold_list
from pages.evaluate import views

language = current_corpus().language.code

with title_row("Evaluate"):
    gold = evaluation.choose_gold(language)
st.caption(
    "Average precision (AP) is 1 when a method ranks every gold DEO above every non-DEO. "
    "The gold list is your labels, and the published ones for words that you have not judged."
)

runs = evaluation.method_runs()
evaluation.show_scores(runs, gold)

tabs = {
    "Gold list": lambda: gold_list.show_gold(gold),
    "Judge next": lambda: views.show_unjudged(gold),
    "Intervals": lambda: views.show_intervals(runs, gold),
    "Precision and recall": lambda: views.show_precision_recall(runs, gold),
    "Lexicon": lambda: gold_list.show_lexicon(gold),
    "Import": lambda: gold_list.show_import(language),
    "Versions": lambda: gold_list.show_versions(language),
    "Backup": gold_list.show_backup,
}
for tab, show in zip(
    st.tabs(list(tabs), key="tab", on_change="rerun", bind="query-params"), tabs.values(), strict=True
):
    if tab.open:
        with tab:
            show()
