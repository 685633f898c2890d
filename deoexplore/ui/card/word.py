"""The card for words: what it shows of each, beside `word.html`, `word.css` and `word.js`."""

from collections.abc import Iterable
from html import escape
from typing import Any

import streamlit as st

from deoexplore.io.paths import ANNOTATIONS
from deoexplore.labels.judgements import Judgement
from deoexplore.study.excerpts import sentence_of
from deoexplore.study.queue import Turn
from deoexplore.study.queue_words import WordQueue, fields_of, handle
from deoexplore.ui import concordance
from deoexplore.ui.card.card import Card, source
from deoexplore.ui.judgements import DETAIL_CHOICES, blind_notice, choice_title, describe_details, speaker
from deoexplore.ui.state import workspace
from deoexplore.workspace import Workspace


def guidelines() -> None:
    """A button that opens the annotators' guidelines."""
    with st.popover("Guidelines", icon=":material/menu_book:"):
        st.markdown((ANNOTATIONS / "guidelines.md").read_text(encoding="utf-8"))


def _content(queue: WordQueue, turn: Turn) -> dict[str, Any]:
    word = turn.item
    about = [queue.about(word), "You skipped this earlier" if turn.skipped else ""]
    return {
        "about": " · ".join(filter(None, about)),
        "sides": [_side(one, queue.is_own(one)) for one in queue.judgements(word)],
        "blind": "" if queue.is_blind else blind_notice(queue.blinding_pool(word)),
        **_evidence(workspace(), queue, word, turn.fields.get("frame", "")),
    }


def _side(judgement: Judgement, is_mine: bool) -> dict[str, Any]:
    return {
        "who": speaker(judgement),
        "label": judgement.label,
        "fields": fields_of(judgement),
        "details": describe_details(judgement),
        "is_mine": is_mine,
        "handle": handle(judgement),
    }


def _evidence(ws: Workspace, queue: WordQueue, word: str, frame: str = "") -> dict[str, Any]:
    """The word's lines as HTML, and its entailment test."""

    def find() -> tuple[str, str]:
        corpus, lines = queue.excerpts(word)
        marks = dict.fromkeys(name for line in lines for _, names in line.passage for name in names)
        buttons = [_example_button(sentence_of(line)) for line in lines]
        html = concordance.lines_html(lines, marks, buttons) if lines else "This word does not occur in this corpus."
        return corpus, html

    corpus, lines = ws.cache.get(("card", queue, word), find)
    return {"lines": lines, **ws.entailment.card(corpus, word, frame)}


def _example_button(sentence: str) -> str:
    return f'<button class="pick" value="{escape(sentence)}" title="Use this sentence as the example">Example</button>'


def _options(choices: Iterable[str]) -> str:
    return "".join(f'<option value="{choice}">{choice_title(choice)}</option>' for choice in ["", *choices])


WORD_CARD = Card[WordQueue](
    "word",
    html=source("word.html").format(**{name: _options(choices) for name, choices in DETAIL_CHOICES.items()}),
    css=concordance.STYLE + source("word.css"),
    script=source("word.js"),
    content=_content,
    fetch_ahead=_evidence,
)
