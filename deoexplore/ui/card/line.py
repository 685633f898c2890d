"""The card for lines: what it shows of each, beside `line.html`, `line.css` and `line.js`."""

from html import escape
from typing import Any

from deoexplore.labels.line_judgements import Reading, Words
from deoexplore.licensing import environments
from deoexplore.licensing.environments import DESCRIPTIONS, UNLICENSED
from deoexplore.study.line_guesses import SENTENCE_ENDS, fitting_licensers, suggested_environments
from deoexplore.study.line_queues import LineQueue, fields_of
from deoexplore.study.queue import Turn
from deoexplore.study.titles import title_of
from deoexplore.ui.card.card import Card, source
from deoexplore.ui.state import workspace
from deoexplore.workspace import Workspace

KEYS = {
    environments.NEGATION: "N",
    environments.NEGATIVE: "V",
    environments.WEAK: "W",
    environments.LEXICAL: "L",
    environments.CONDITIONAL: "I",
    environments.QUESTION: "Q",
    environments.COMPARATIVE: "C",
    environments.SUPERLATIVE: "P",
    environments.UNIVERSAL: "E",
    environments.FREE_CHOICE: "F",
    environments.NOT_NPI: "X",
}


def _content(queue: LineQueue, turn: Turn) -> dict[str, Any]:
    item = turn.item
    words, own = queue.words(item), queue.own(item)
    about = [queue.about(item), "You skipped this earlier" if turn.skipped else ""]
    sides = [
        {
            "who": f"{one.annotator} (adjudication)" if one.adjudication else one.annotator,
            "said": _in_words(one.reading),
            "note": one.note,
            "fields": fields_of(words, one.reading),
        }
        for one in queue.sides(item)
    ]
    return {
        "about": " · ".join(filter(None, about)),
        **_passage(workspace(), queue, item),
        "guess": fields_of(words, queue.guess(item)),
        "is_guess": not sides,
        "own": _in_words(own.reading) if own else "",
        "sides": sides,
    }


def _passage(ws: Workspace, queue: LineQueue, item: str) -> dict[str, Any]:
    """A line's words, and what each would be as its licenser. No judgement changes these."""

    def describe() -> dict[str, Any]:
        words = queue.words(item)
        return {
            "words": words.spaced,
            "npi": [words.npi_start, words.npi_stop],
            "sentence": _sentence(words),
            "suggested": [name or environments.LEXICAL for name in suggested_environments(words)],
            "fitting": fitting_licensers(words),
        }

    return ws.cache.get(("card", queue, item), describe)


def _in_words(reading: Reading) -> str:
    return str(reading._replace(environment=title_of(reading.environment)))


def _sentence(words: Words) -> list[int]:
    """Roughly where the NPI's sentence starts and stops. The words outside it are fainter."""
    ends = [at + 1 for at, form in enumerate(words.forms) if form in SENTENCE_ENDS]
    start = max((end for end in ends if end <= words.npi_start), default=0)
    return [start, min((end for end in ends if end > words.npi_start), default=len(words.forms))]


def _button(environment: str, key: str) -> str:
    unlicensed = " data-unlicensed" * (environment in UNLICENSED)
    return (
        f'<button value="{environment}" aria-keyshortcuts="{key}" title="{escape(DESCRIPTIONS[environment])}"'
        f'{unlicensed}><kbd aria-hidden="true">{key}</kbd>{title_of(environment)}</button>'
    )


LINE_CARD = Card[LineQueue](
    "line",
    html=source("line.html").format(environments="".join(_button(*pair) for pair in KEYS.items())),
    css=source("line.css"),
    script=source("line.js"),
    content=_content,
    fetch_ahead=_passage,
)
