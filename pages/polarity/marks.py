"""Marked sentences on a page: an arrow on each word, and under the sentence a bar for each operator's scope."""

from collections.abc import Sequence
from html import escape

import pandas as pd
import streamlit as st

from deoexplore.semantics.polarity.scopes import DOWN, NONE, UNKNOWN, Marked

STYLE = """
.polarity { font-size: 1.25rem; }
.polarity .sentence { display: flex; flex-wrap: wrap; row-gap: 0.7rem; padding: 0.7rem 0; }
.polarity .token { display: flex; flex-direction: column; gap: 3px; white-space: pre; }
.polarity .word { padding: 0.1em 0.3em; margin: 0 1px; border-radius: 0.25em; }
.polarity .operator { font-weight: 700; background: rgb(60 150 220 / 0.22); }
.polarity .down { background: rgb(213 94 0 / 0.22); }
.polarity .none { background: rgb(128 128 128 / 0.22); }
.polarity .unknown { outline: 1px dashed rgb(128 128 128 / 0.8); outline-offset: -1px; }
.polarity .arrow { padding-left: 0.1em; font-weight: 700; }
.polarity .up .arrow { opacity: 0.5; font-weight: 400; }
.polarity i { height: 3px; }
.polarity i.own { background: rgb(60 150 220); }
.polarity i.scope { background: rgb(204 121 167); }
.polarity .legend { font-size: 0.85rem; display: flex; flex-wrap: wrap; gap: 0.6em; align-items: center; }
"""
LEGEND = (
    '<div class="legend"><span class="word operator">operator</span><span class="word up">↑ upward</span>'
    '<span class="word down">↓ downward</span><span class="word none">= neither way</span>'
    '<span class="word unknown">↕ cannot be told</span>'
    "<span>Each bar joins an operator to its scope.</span></div>"
)
EFFECTS = {DOWN: "Reverses", NONE: "Blocks", UNKNOWN: "Leaves unknown"}
BASES = {"dependencies": "spaCy", "clauses": "built-in grammar"}


def show_sentences(sentences: Sequence[Marked]) -> None:
    """All of the text is escaped."""
    st.html(f'<style>{STYLE}</style><div class="polarity">{LEGEND}{"".join(map(_sentence, sentences))}</div>')


def _sentence(marked: Marked) -> str:
    operators = {at for operator in marked.operators for at in operator.tokens}
    tokens, lanes = [], _lanes(marked)
    for at, (word, arrow) in enumerate(zip(marked.sentence.words, marked.arrows, strict=True)):
        kind = "operator" if at in operators else marked.polarity[at]
        bars = "".join(f'<i class="{lane.get(at, "")}"></i>' for lane in lanes)
        shown = f'<span class="word {kind}">{escape(word)}<span class="arrow">{arrow}</span></span>'
        tokens.append(f'<span class="token">{shown}{bars}</span>')
    return f'<div class="sentence">{"".join(tokens)}</div>'


def _lanes(marked: Marked) -> list[dict[int, str]]:
    """Rows of bars. Each operator takes the first row that is free from where its bar begins."""
    lanes: list[dict[int, str]] = []
    for one in marked.operators:
        bar = dict.fromkeys(one.scope, "scope") | dict.fromkeys(one.tokens, "own")
        if free := next((lane for lane in lanes if max(lane) < min(bar)), None):
            free.update(bar)
        else:
            lanes.append(bar)
    return lanes


def operator_table(sentences: Sequence[Marked]) -> pd.DataFrame:
    """A row for each operator and each ambiguity. The column of an effect appears only where some row has it."""
    rows = []
    for number, marked in enumerate(sentences, 1):
        for operator in marked.operators:
            row = {"Sentence": number, "Operator": marked.quote(operator.tokens)}
            for effect, column in EFFECTS.items():
                row[column] = marked.quote([at for at, own in operator.scope.items() if own == effect])
            rows.append(row | {"List": operator.source, "Scope from": BASES[marked.basis]})
        for ambiguity in marked.ambiguities:
            row = {"Sentence": number, "Operator": f"({ambiguity.reason})", **dict.fromkeys(EFFECTS.values(), "")}
            row[EFFECTS[UNKNOWN]] = marked.quote(ambiguity.tokens)
            rows.append(row | {"List": "", "Scope from": BASES[marked.basis]})
    table = pd.DataFrame(rows)
    return table.drop(columns=[column for column in EFFECTS.values() if rows and not any(table[column])])
