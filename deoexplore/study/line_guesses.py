"""The guesses with which an annotator starts: the run's own, and the environment that a picked word suggests."""

import numpy as np
import regex

from deoexplore.labels.line_judgements import Reading, Words, places
from deoexplore.language.tokeniser import FINAL_MARKS
from deoexplore.licensing.environments import LEXICAL, LICENSED, QUESTION
from deoexplore.licensing.rules import NO_LICENSER, complete_rules
from deoexplore.licensing.tokens import Tokens
from deoexplore.study.line_passages import WIDTH

CLOSED_CLASSES = set(LICENSED) - {LEXICAL}
SENTENCE_ENDS = set(FINAL_MARKS) - {"…"}


def readings_of(tokens: Tokens) -> list[Reading]:
    """Each token's environment and licenser, as a judgement would give them."""
    corpus, readings = tokens.corpus, []
    columns = ["start", "environment", "licenser", "licenser_start", "licenser_stop"]
    for start, environment, licenser, begin, end in tokens.rows[columns].itertuples(index=False):
        first = max(min(start - WIDTH, begin), 0)
        around = corpus.column_at("tokens", np.arange(first, max(start, end)))
        forms = corpus.forms.words[corpus.forms.of[around]].tolist()
        found = places(forms, start - first, forms[begin - first : end - first])
        place = next((place for place, at in found.items() if at == begin - first), 0)
        readings.append(Reading(environment, licenser, place))
    return readings


def suggested_environments(words: Words) -> list[str]:
    """For each word of a line, the environment that it opens by its language's file, or else the empty string.

    Only the word itself is looked at. If it has several rules, one that asks for no neighbours is preferred.
    """
    rules = [rule for rule in complete_rules(words.language).licensers if rule.environment != NO_LICENSER]
    rules.sort(key=lambda rule: bool(rule.before or rule.after))
    listed = dict.fromkeys(words.language.rate.question_marks, QUESTION)
    for rule in rules:
        for word in rule.words if rule.length == 1 else ():
            listed.setdefault(word, rule.environment)
    by_form = [rule for rule in rules if rule.form and rule.environment != LEXICAL]

    def suggested(form: str) -> str:
        return listed.get(form) or next((rule.environment for rule in by_form if regex.fullmatch(rule.form, form)), "")

    return [suggested(form) for form in words.forms]


def fitting_licensers(words: Words) -> dict[str, int]:
    """For each environment, the nearest word before the NPI in its sentence that always opens it, if there is one."""
    rules = [rule for rule in complete_rules(words.language).licensers if rule.environment in CLOSED_CLASSES]
    always = [rule for rule in rules if not (rule.before or rule.after or rule.earlier or rule.relative)]
    fitting: dict[str, int] = {}
    for at, form in enumerate(words.forms[: words.npi_start]):
        if form in SENTENCE_ENDS:
            fitting.clear()
        fitting |= {rule.environment: at for rule in always if form in rule.words}
    return fitting


def amended(words: Words, start: Reading, environment: str | None, licenser: str | None, place: int = 0) -> Reading:
    """A reading with another environment or licenser. What is not given follows from what is, as on the card."""
    if licenser is None and environment in (None, start.environment):
        return start
    if licenser is None:
        at = fitting_licensers(words).get(str(environment))
        return words.reading(str(environment), range(0) if at is None else range(at, at + 1))

    span = words.span(Reading("", licenser, place))
    if environment is None:
        is_new = span and span != words.span(start)
        environment = (suggested_environments(words)[span[-1]] or LEXICAL) if is_new else start.environment
    typed = Reading(environment, licenser, place or start.place * (licenser == start.licenser))
    return words.checked(typed)
