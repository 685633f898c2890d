"""What has been said of a word, and the means to change or withdraw one's own part of it."""

from collections.abc import Sequence
from html import escape
from typing import Any

import streamlit as st

from deoexplore.labels.details import ARGUMENTS, STRICTNESS, WORD_CLASSES
from deoexplore.labels.gold import Gold
from deoexplore.labels.judgements import LONGEST_NAME, LONGEST_NOTE, Judgement
from deoexplore.ranking.run import Run
from deoexplore.study.evaluation import lemmas
from deoexplore.study.excerpts import excerpts, sentence_of
from deoexplore.ui import concordance
from deoexplore.ui.annotator import current_annotator
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import errors_shown, plain, visit

TITLES = {"deo": "DEO", "non-deo": "Non-DEO", "other": "Other"}
DETAIL_CHOICES = {
    "word_class": WORD_CLASSES,
    "argument": (*ARGUMENTS, "subject, object", "subject, complement"),
    "strictness": STRICTNESS,
}
DETAIL_TITLES = {"word_class": "Word class", "argument": "Downward in", "strictness": "Strict or Strawson"}
GOLD = (
    "The gold label is the one that counts: an adjudicator's, else the annotators' majority, else a paper's. "
    "DLD09 is Danescu-Niculescu-Mizil, Lee and Ducott (2009), and CP12 is Cheung and Penn (2012)."
)


def speaker(judgement: Judgement) -> str:
    """Who gave a judgement, and in what role."""
    return f"{judgement.annotator} (adjudicating)" if judgement.adjudication else judgement.annotator


def choice_title(choice: str) -> str:
    """A detail's value as it is shown. Strawson is a name."""
    return choice.replace("strawson", "Strawson")


def describe_details(judgement: Judgement) -> str:
    """A judgement's details on one line, as in: verb · downward in its object · strict · “They lack money.”"""
    parts = [
        judgement.word_class,
        judgement.argument and f"downward in its {judgement.argument}",
        choice_title(judgement.strictness),
        judgement.example and f"“{judgement.example}”",
    ]
    return " · ".join(filter(None, parts))


def blind_notice(pool: str | None) -> str:
    return (
        f"Other people's judgements are hidden until you have judged this word for the pool “{pool}”." if pool else ""
    )


def show_judgements(run: Run, word: str, gold: Gold) -> None:
    """A word's gold label, and each judgement behind it. A form also lists those of its lemma, if they cover it."""
    ws, annotator = workspace(), current_annotator()
    language = run.corpus.language.code
    covering = gold.uses_of(word, lemmas(run).get(word))
    if st.session_state.get("judgements.shown") != (word, visit()):
        st.session_state["judgements.shown"] = word, visit()
        st.session_state.pop(concordance.ON_SCREEN, None)  # Those lines were of another word, or on another page.

    words = dict.fromkeys([word, *(use.word for use in covering)])
    judgements = [one for each in words for one in ws.labels.of_word(each, language)]
    name = annotator and ws.labels.name(annotator)
    row = st.container(horizontal=True, vertical_alignment="center")
    if pool := name and ws.pools.awaiting(name, word, language):
        row.caption(plain(blind_notice(pool)))
        judgements = [one for one in judgements if one.annotator == name]
    elif covering:
        uses = [TITLES.get(use.label, use.label) + _as(use.word, use.frame, word) for use in covering]
        row.caption(plain(f"Gold: {'; '.join(uses)}."), help=GOLD, width="content")
    elif not judgements:
        row.caption("Nobody has judged this word.")

    for one in judgements:
        with row.container(horizontal=True, vertical_alignment="center", width="content"):
            st.html(_as_html(one, word), width="content")
            if one.annotator == name:
                _own_buttons(run, one)


def _as(judged: str, frame: str, shown: str) -> str:
    """Names the use that was judged, unless it is just the word on screen."""
    use = f"{judged} + {frame}" if frame else judged
    return "" if use == shown else f" as “{use}”"


def _as_html(judgement: Judgement, word: str) -> str:
    said = f"{escape(speaker(judgement))}: <b>{TITLES[judgement.label]}</b>"
    said += escape(_as(judgement.word, judgement.frame, word))
    if judgement.note:
        said += f" — {escape(judgement.note)}"
    if details := describe_details(judgement):
        said += f"<br><small>{escape(details)}</small>"
    return (
        f'<div class="judgement" style="font-size: 0.9rem; white-space: pre-wrap; overflow-wrap: anywhere">{said}</div>'
    )


def _own_buttons(run: Run, judgement: Judgement) -> None:
    """The keys hold the judgement's token, so a second click or an old tab cannot act on another judgement."""
    hint = "The label, frame and note, and the details of a lexicon's entry"
    if st.button("Change", f"change {judgement.token}", type="tertiary", help=hint):
        _change(judgement, _examples(run, judgement.word))
    with st.popover("Withdraw", type="tertiary", key=f"ask to withdraw {judgement.token}"):
        kind = "adjudication" if judgement.adjudication else "judgement"
        if st.button(
            plain(f"Withdraw your {kind} of “{judgement.use}”"), f"withdraw {judgement.token}", type="primary"
        ):
            with errors_shown():
                workspace().labels.withdraw(judgement.word, judgement.annotator, **_which(judgement))
                _redraw()


def _redraw() -> None:
    """The word stays on screen, even if the table's filter now hides it."""
    word, _ = st.session_state["judgements.shown"]
    st.query_params["word"] = word
    st.rerun()


def _which(judgement: Judgement) -> dict[str, Any]:
    return {"language": judgement.language, "frame": judgement.frame, "adjudication": judgement.adjudication}


def _examples(run: Run, word: str) -> list[str]:
    """The sentences of the lines on screen, or else of those that the card would show."""
    lines = st.session_state.get(concordance.ON_SCREEN) or excerpts(run, word).lines
    return [sentence_of(line) for line in lines]


@st.dialog("Change a judgement", width="medium")
def _change(judgement: Judgement, examples: Sequence[str]) -> None:
    with st.form(f"form {judgement.token}", border=False):
        st.markdown(f"Yours, of **{plain(judgement.word)}**")
        label = st.segmented_control(
            "Label", list(TITLES), default=judgement.label, required=True, format_func=TITLES.__getitem__
        )
        frame = st.text_input("Frame", judgement.frame, max_chars=LONGEST_NAME, placeholder="“out” in “rule out”")
        remarks = {"note": st.text_area("Note", judgement.note, height="content", max_chars=LONGEST_NOTE)}
        for column, (name, choices) in zip(st.columns(3), DETAIL_CHOICES.items(), strict=True):
            with column:
                remarks[name] = _optional(
                    DETAIL_TITLES[name], choices, getattr(judgement, name), format_func=choice_title
                )
        remarks["example"] = _optional("Example", examples, judgement.example, accept_new_options=True)
        if st.form_submit_button("Save", type="primary"):
            with errors_shown():
                changes: dict[str, Any] = {"label": label, "new_frame": frame, **remarks}
                workspace().labels.correct(judgement.word, judgement.annotator, **_which(judgement), **changes)
                _redraw()


def _optional(title: str, choices: Sequence[str], value: str, **looks: Any) -> str:
    """A list from which one thing or nothing is chosen. A value that came from a sheet is among the choices."""
    options = list(dict.fromkeys(["", *choices, value]))
    return st.selectbox(title, options, options.index(value), placeholder="Optional", **looks) or ""
