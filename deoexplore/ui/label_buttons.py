"""The three buttons that label a word, or one use of it."""

from typing import Literal, NamedTuple

import streamlit as st

from deoexplore.labels.judgements import Judgement
from deoexplore.ranking.run import Run
from deoexplore.ui.annotator import current_annotator, name_form, remember_annotator
from deoexplore.ui.judgements import TITLES
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import errors_shown, plain, visit

NAMELESS = "label.nameless"
"""The key in the session of a click by someone who has not given a name yet."""
UNCOVERED = "label.uncovered"
"""The key of the step that came before the one just undone. It gets no Undo button, which a double click would hit."""


class Target(NamedTuple):
    """What a row of buttons labels. Without a frame, not even the empty one, that is the word as a whole."""

    word: str
    frame: str | None
    key: str


def label_buttons(run: Run, word: str, frame: str | None = None, *, heading: bool = False, key: str = "label") -> None:
    """Buttons for the annotator's verdict on a word, or for their label of its use in one `frame`.

    Each button carries its own word, so a click on a stale page cannot land on another.
    """
    target, language = Target(word, frame, key), run.corpus.language.code
    width: Literal["stretch", "content"] = "stretch" if heading else "content"
    row = st.container(horizontal=True, gap="xsmall", vertical_alignment="center", width=width)
    _ask_for_name(run, target)
    remember_annotator()
    if heading:
        row.header(plain(word), anchor=False, width="stretch")
    row = row.container(horizontal=True, gap="xsmall", vertical_alignment="center", width="content", wrap=False)
    step = _step_to_undo(target, language)
    if step and step != st.session_state.get(UNCOVERED):
        row.button("Undo", key=f"{key}.undo.{step.token}", type="tertiary", on_click=_undo, args=[step])
    given = _own_label(target, language)
    for label, title in TITLES.items():
        row.button(
            title,
            key=f"{key}.{word}.{frame}.{label}",
            type="primary" if label == given else "secondary",
            icon=":material/check:" if label == given else None,
            on_click=_judge,
            args=(run, target, label),
        )


def _own_label(target: Target, language: str) -> str:
    labels, annotator = workspace().labels, current_annotator()
    if not annotator:
        return ""
    if target.frame is None:
        return labels.verdict(target.word, annotator, language)
    own = labels.standing(language, annotator, words=[target.word])
    return dict(zip(own["frame"], own["label"], strict=True)).get(target.frame, "")


def _step_to_undo(target: Target, language: str) -> Judgement | None:
    """The annotator's last step on this word, if these are the buttons to undo it."""
    annotator = current_annotator()
    last = workspace().labels.last_step(target.word, annotator, language) if annotator else None
    return last if last and target.frame in (None, last.frame) else None


@errors_shown()
def _judge(run: Run, target: Target, label: str) -> None:
    st.query_params["word"] = target.word  # It stays on screen even if the table's filter now hides it.
    if annotator := current_annotator():
        _record(run, target, label, annotator)
    else:
        st.session_state[NAMELESS] = visit(), target, label


def _ask_for_name(run: Run, target: Target) -> None:
    """A click without a name is saved only by the form that it opened. To go elsewhere abandons it."""
    if NAMELESS not in st.session_state:
        return
    clicked_in, clicked, label = st.session_state[NAMELESS]
    if current_annotator() or clicked_in != visit() or clicked.word != target.word:
        del st.session_state[NAMELESS]
    elif clicked == target and (annotator := name_form(f"Save “{target.word}” as {TITLES[label]}")):
        del st.session_state[NAMELESS]
        with errors_shown():
            _record(run, target, label, annotator)
            st.rerun()


def _record(run: Run, target: Target, label: str, annotator: str) -> None:
    language = run.corpus.language.code
    if label == _own_label(target, language):
        return
    workspace().labels.add(
        target.word,
        label,
        annotator,
        language=language,
        frame=target.frame or "",
        whole_word=target.frame is None,
        run=run.description,
    )


@errors_shown()
def _undo(step: Judgement) -> None:
    workspace().labels.undo(step.annotator, language=step.language, of=step.token, adjudication=step.adjudication)
    st.session_state[UNCOVERED] = workspace().labels.last_step(step.word, step.annotator, step.language)
