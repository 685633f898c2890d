"""Polarity: the operators in a typed sentence, their scopes, and the direction of every word."""

import streamlit as st

from deoexplore.semantics.polarity.finding import SOURCES
from deoexplore.semantics.polarity.formats import write
from deoexplore.semantics.polarity.marking import Marker, has_parser
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import title_row
from pages.polarity.marks import operator_table, show_sentences

EXAMPLE = "Every dog barks. She didn't deny singing. They ruled out a tax rise, but no judge doubts the rule of law."
LONGEST = 5000
DOWNLOADS = {"JSON Lines": "jsonl", "CoNLL-U": "conllu"}

title_row("Polarity")
st.caption(
    "A word marked ↑ can give way to a more general one and the sentence stays true; a word marked ↓, to a more "
    "specific one. *No dog↓ barks* entails *no poodle barks*. English only."
)

with st.form("polarity", border=False):
    text = st.text_area("Text", EXAMPLE, max_chars=LONGEST, height=90, label_visibility="collapsed")
    st.form_submit_button("Mark", type="primary")

with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    sources = st.pills(
        "Operators",
        SOURCES,
        default=SOURCES,
        selection_mode="multi",
        format_func=str.capitalize,
        help="The well-known DEOs; your gold list; and the language file's other operators, such as *all* and *if*.",
    )
    parse = st.toggle(
        "Parse with spaCy",
        value=has_parser(),
        disabled=not has_parser(),
        help="Without a parse, scopes come from clause boundaries. Parsing needs spaCy and its model en_core_web_sm.",
    )

marker = Marker(workspace().languages["en"], workspace().labels.gold("en"), sources, parse, workspace().taggers)
with st.spinner("Marking…"):
    sentences = marker.mark(text)
if not sentences:
    st.info("Type a sentence in English, and press Mark.")
    st.stop()

show_sentences(sentences)
table = operator_table(sentences)
if table.empty:
    st.info("No operator was found, so every word is upward. A word that you label a DEO counts here at once.")
else:
    st.dataframe(table, hide_index=True, column_config={"Reverses": st.column_config.TextColumn(width="large")})

with st.container(horizontal=True):
    for label, format in DOWNLOADS.items():
        st.download_button(
            label,
            "".join(write(sentences, format)),
            file_name=f"polarity.{format}",
            on_click="ignore",
            icon=":material/download:",
            type="tertiary",
        )
