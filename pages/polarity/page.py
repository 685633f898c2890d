"""Polarity: the operators in a typed sentence, their scopes, and the direction of every word."""

from functools import partial

import streamlit as st

from deoexplore.semantics.polarity.finding import SOURCES
from deoexplore.semantics.polarity.formats import write
from deoexplore.semantics.polarity.marking import Marker, has_parser
from deoexplore.ui import drafts
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import download_file, title_row
from pages.polarity.marks import operator_table, show_sentences

EXAMPLE = "Every dog barks. She didn't deny singing. They ruled out a tax rise, but no judge doubts the rule of law."
LONGEST = 100_000
SHOWN = 200
DOWNLOADS = {"JSON Lines": "jsonl", "CoNLL-U": "conllu"}

title_row("Polarity")
st.caption(
    "A word marked ↑ can give way to a more general one and the sentence stays true; a word marked ↓, to a more "
    "specific one. *No dog↓ barks* entails *no poodle barks*. English only."
)

# A box with `max_chars` would drop a longer paste in silence.
text = drafts.kept(st.text_area, "Text", "polarity.text", EXAMPLE, height=120, label_visibility="collapsed")

with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    st.button("Mark", type="primary")  # Leaving the box is what sends its text.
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
        help="Otherwise a built-in grammar finds the scopes. This needs spaCy and its model en_core_web_sm.",
    )

if len(text) > LONGEST:
    st.error(f"This text has {len(text):,} characters, and the page marks at most {LONGEST:,}. Mark it in parts.")
    st.stop()

gold = workspace().labels.gold("en")
marker = Marker(workspace().languages["en"], gold, sources, parse, workspace().taggers)
with st.spinner("Marking…"):
    sentences = marker.mark(text)
if not sentences:
    st.info("Type a sentence in English, and press Mark.")
    st.stop()

show_sentences(sentences[:SHOWN])
if len(sentences) > SHOWN:
    st.caption(f"These are the first {SHOWN} of {len(sentences):,} sentences. The table and downloads have them all.")
table = operator_table(sentences)
if table.empty:
    st.info("No operator was found, so every word is upward. A word that you label a DEO counts here at once.")
else:
    st.dataframe(table, hide_index=True, width="content")

with st.container(horizontal=True):
    for label, format in DOWNLOADS.items():
        contents = partial("".join, write(sentences, format))
        download_file(label, contents, f"polarity.{format}", gold=gold, type="tertiary")
