"""Types: learn the lexical types of new words from a seed lexicon."""

import streamlit as st

from deoexplore.lexicon.types.entries import read_lexicon
from deoexplore.ui import drafts
from deoexplore.ui.resources import offer_parsing, offer_resource
from deoexplore.ui.state import current_corpus, workspace
from deoexplore.ui.widgets import plain, title_row
from pages.types import tabs

EXAMPLE = "deny\tverb\ttransitive\ndeny\tverb\tthat-clause\nsleep\tverb\tintransitive\nadvice\tnoun\tmass"
TABS = {"Predict": tabs.show_predictions, "Evaluate": tabs.show_evaluation, "Corpus size": tabs.show_curve}

title_row("Types")
st.caption(
    "From a seed lexicon, learn the lexical types of new words, such as *mass noun* or *verb that takes a clause*. "
    "The evidence is their spelling, their use in a corpus, WordNet and CatVar."
)

uploaded = drafts.upload(
    "Seed lexicon: a table of lemma, word class and type, with a row for each type", "seed lexicon"
)
if uploaded is None:
    st.caption("For example:")
    st.code(EXAMPLE, language=None)
    st.stop()

version = uploaded.version
file = uploaded.open()
lexicon = workspace().cache.get((read_lexicon, version), lambda: read_lexicon(file))
corpus = current_corpus()
with st.container(horizontal=True, vertical_alignment="center"):
    st.caption(
        f"{len(lexicon):,} entries, {lexicon['key'].nunique():,} lemmas, {lexicon['type'].nunique():,} types",
        width="stretch",
    )
    uses_corpus = drafts.kept(st.toggle, f"Use the corpus {plain(corpus.name)}", "uses corpus", True)

chosen = corpus.name if uses_corpus else None
sources = workspace().lexicon.sources(chosen)
if uses_corpus:
    offer_parsing(corpus)
for resource in ("wordnet", "catvar"):
    offer_resource(resource, corpus if uses_corpus else None)

task = tabs.Task(lexicon, chosen, sources, (version, uses_corpus and corpus.info.build, *sources))
shown = st.tabs(list(TABS), key="types_tab", on_change="rerun", bind="query-params")
for tab, view in zip(shown, TABS.values(), strict=True):
    with tab:
        view(task)
