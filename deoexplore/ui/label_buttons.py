"""The three buttons that label a word, and what has been said of it so far."""

import streamlit as st

from deoexplore.labels.gold import Gold
from deoexplore.ranking.run import Run
from deoexplore.study.evaluation import lemmas
from deoexplore.ui.annotator import ask_annotator, current_annotator
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import errors_shown, plain

TITLES = {"deo": "DEO", "non-deo": "Non-DEO", "other": "Other"}
PENDING = "pending-judgement"
GOLD = (
    "The gold label is the one that counts: an adjudicator's, else the annotators' majority, else a paper's. "
    "DLD09 is Danescu-Niculescu-Mizil, Lee and Ducott (2009), and CP12 is Cheung and Penn (2012)."
)


def label_buttons(run: Run, word: str, frame: str = "", *, heading: bool = False, key: str = "label") -> None:
    """Each button carries its own word, so a click on a stale page cannot land on another.

    A click by someone who has not given a name waits until they have.
    """
    labels, language = workspace().labels, run.corpus.language.code
    row = st.container(horizontal=True, gap="xsmall", vertical_alignment="center")
    waiting = st.session_state.get(PENDING, (None,))[0] == (key, word, frame)
    annotator = ask_annotator() if waiting or current_annotator() else None
    if waiting and annotator:
        _record(run, word, frame, st.session_state.pop(PENDING)[1], annotator)
        st.rerun()
    own = (
        labels.standing(language, annotator, words=[word])[["frame", "label"]].to_numpy().tolist() if annotator else []
    )
    if heading:
        row.header(plain(word), anchor=False, width="stretch")
    if own and own[-1][0] == frame:
        row.button("Undo", key=f"{key}.{word}.{frame}.undo", type="tertiary", on_click=_undo, args=(language, word))
    for label, title in TITLES.items():
        chosen = [frame, label] in own
        row.button(
            title,
            key=f"{key}.{word}.{frame}.{label}",
            type="primary" if chosen else "secondary",
            icon=":material/check:" if chosen else None,
            on_click=None if chosen else _judge,
            args=(run, key, word, frame, label),
        )


@errors_shown()
def _judge(run: Run, key: str, word: str, frame: str, label: str) -> None:
    st.query_params["word"] = word  # It stays on screen, and can be undone, even if the table's filter now hides it.
    if annotator := current_annotator():
        _record(run, word, frame, label, annotator)
    else:
        st.session_state[PENDING] = (key, word, frame), label


def _record(run: Run, word: str, frame: str, label: str, annotator: str) -> None:
    workspace().labels.add(word, label, annotator, language=run.corpus.language.code, frame=frame, run=run.description)


@errors_shown()
def _undo(language: str, word: str) -> None:
    if annotator := current_annotator():
        workspace().labels.undo(annotator, language=language, word=word)


def show_judgements(run: Run, word: str, gold: Gold) -> None:
    """Each judged use of the word, with who said what."""
    said = []
    for use in gold.uses_of(word, lemmas(run).get(word)):
        judged = f"{use.word} {use.frame}".strip()
        said.append(TITLES.get(use.label, use.label) + f" as “{judged}”" * (judged != word) + f" ({use.said})")
    st.caption(
        plain(f"Gold: {'; '.join(said)}." if said else "Nobody has judged this word."), help=GOLD if said else None
    )
