"""The sidebar, where the corpus and the recipe are chosen once for all pages."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from deoexplore.ranking.recipe import Recipe
from deoexplore.ui import address, state
from deoexplore.ui.widgets import plain, visit

LABELS = {
    "min_contexts": "Min. in contexts",
    "min_corpus": "Min. in corpus",
    "npis": "NPIs",
    "well_known": "Well-known DEOs",
    "where": "Documents to use",
    "veto": "Vetoed NPIs",
    "bootstrap": "Bootstrap rounds",
}
HINTS = {
    "method": "How candidates are scored. The first usually ranks best. "
    "Certainty, distillation and baseline are those of Cheung and Penn (2012).",
    "unit": "A **form** is a word as written. A **lemma** counts *deny*, *denies* and *denied* as one.",
    "min_contexts": "A cut-off: how often a candidate must occur in contexts, the words of a clause around an NPI.",
    "min_corpus": "A cut-off: how often a candidate must occur in the whole corpus.",
    "npis": "Negative polarity items: words such as *any* and *ever*, which point to a DEO nearby.",
    "well_known": "DEOs that need no finding, such as *not*. They account for the NPIs near them, and are not ranked.",
}
MAIN = ("method", "iterations", "unit", "min_contexts", "min_corpus")
LISTS = ("npis", "well_known")


def draw(only: Sequence[str] | None = None) -> None:
    """The corpus, and the whole recipe or `only` these fields of it."""
    _follow_address()
    with st.sidebar:
        st.header("DEO Explore", anchor=False)
        st.session_state["sidebar.corpus"] = state.corpus_name()
        st.selectbox("Corpus", state.workspace().corpora.names(), key="sidebar.corpus", on_change=_change_corpus)
        corpus, recipe = state.current_corpus(), state.current_recipe()
        st.caption(plain(f"{corpus.language.name}, {corpus.words:,} words"))
        lists = {"npis": recipe.npis_in(corpus.language), "well_known": corpus.language.well_known}
        values = vars(Recipe()) | lists | recipe.given() | state.current_settings()._asdict()
        if only is None:
            _recipe(values)
        for name in only or ():
            _control(name, values)


def in_sidebar_terms(description: str) -> str:
    """A run's description with each option named as in the sidebar, so that `min_corpus=5` is “Min. in corpus: 5”."""
    option = rf"(^|[,:] )({'|'.join(state.OPTIONS)})="
    return re.sub(option, lambda found: f"{found[1]}{_label(found[2])}: ", description)


def _label(name: str) -> str:
    return LABELS.get(name, name.capitalize())


def _follow_address() -> None:
    """If the address cannot be followed, say so until the user moves on. A page may redraw itself before that."""
    problem = state.follow_url()
    place = visit(), state.corpus_name(), state.current_recipe()
    told_at, told = st.session_state.pop("sidebar.problem", (None, ""))
    if not problem and told_at == place:
        problem = told
    if problem:
        st.session_state["sidebar.problem"] = place, problem
        st.warning(plain(problem), icon=":material/link_off:")


def _recipe(values: dict[str, Any]) -> None:
    _control("method", values)
    for column, name in zip(st.columns(2), ("iterations", "unit"), strict=True):
        with column:
            _control(name, values)
    _control("min_contexts", values)
    _control("min_corpus", values)
    given = state.current_recipe().given()
    for title, names in [
        ("Word lists", LISTS),
        ("More options", [n for n in state.OPTIONS if n not in MAIN + LISTS]),
    ]:
        if any(name in given for name in names):
            st.session_state[f"sidebar.used.{title}"] = True  # So it stays open when its last option is cleared.
        with st.expander(title, expanded=f"sidebar.used.{title}" in st.session_state):
            for name in names:
                _control(name, values)
    if given:
        st.button(
            "Reset to defaults",
            on_click=state.choose,
            args=(state.corpus_name(), Recipe()),
            type="tertiary",
            icon=":material/restart_alt:",
        )


def _control(name: str, values: dict[str, Any]) -> None:
    """The widget for one field of the recipe."""
    rules, key, value = state.OPTIONS[name].metadata, f"sidebar.{name}", values[name]
    widget: Callable[..., Any]
    if "choices" in rules:
        widget, options = st.selectbox, {"options": rules["choices"]}
    elif "range" in rules:
        widget, options = st.number_input, dict(zip(("min_value", "max_value"), rules["range"], strict=True))
    elif isinstance(value, bool):
        widget, options = st.toggle, {}
    else:
        example = "Such as year=1900..1950" if name == "where" else "One a line"
        widget, options, value = st.text_area, {"placeholder": example}, "\n".join(value)
    st.session_state[key] = value
    hint = HINTS.get(name, rules["help"])
    widget(_label(name), key=key, help=hint, on_change=_change, args=(name,), **options)


def _change(name: str) -> None:
    value = st.session_state[f"sidebar.{name}"]
    if "words" in state.OPTIONS[name].metadata:
        value = re.split(r"[,;\t\n]", value)
    elif name == "where":
        value = value.splitlines()
    if name == "method":
        recipe = replace(state.current_recipe(value), iterations=None)
    else:
        recipe = replace(state.current_recipe(), **{name: value})
    state.choose(state.corpus_name(), recipe)


def _change_corpus() -> None:
    """Cut-offs, lists, metadata and a query belong to a corpus, so only the method carries over."""
    address.keep("query", None)
    state.choose(st.session_state["sidebar.corpus"], Recipe(method=state.current_recipe().method))
