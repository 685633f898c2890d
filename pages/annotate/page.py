"""Annotate: one word at a time, by keyboard."""

import streamlit as st

from deoexplore.ui.annotator import ask_annotator, change_annotator
from deoexplore.ui.card.word import guidelines
from deoexplore.ui.queue_choice import choose_queue
from deoexplore.ui.widgets import title_row

with title_row("Annotate"):
    chooser = st.container(width="content", horizontal=True)
    guidelines()
    change_annotator()

if annotator := ask_annotator():
    choose_queue(annotator, chooser)
else:
    st.caption(
        "You will see one candidate at a time with its contexts, and label it with a single key. "
        "Each label is saved at once, and you can stop and go on whenever you like."
    )
