"""The form that adds a tagger to the workspace: trained from a file or a corpus, or uploaded."""

from pathlib import Path

import streamlit as st

from deoexplore.lexicon.tagger import reading, storage
from deoexplore.lexicon.tagger.features import FEATURE_SETS
from deoexplore.lexicon.tagger.model import MAX_TOKENS, Tagger
from deoexplore.progress import Progress
from deoexplore.ui import drafts, jobs
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import errors_shown, plain

JOB, ADDED = "train tagger", "tagger.added"
FILE, CORPUS, MODEL = "Tagged file", "Tagged corpus", "Trained model"
TAGGED = "A token, a TAB and its tag on each line, with a blank line after each sentence; or CoNLL-U"


def add_model() -> None:
    _form()
    if name := jobs.watch(JOB):
        jobs.jobs().forget(JOB)
        st.session_state[ADDED] = name
        st.rerun()  # This closes the form, if it was open only because there was no model.
    if name := st.session_state.pop(ADDED, None):
        st.toast(f"Added {plain(name)}.")


def _form() -> None:
    taggers, corpora, languages = workspace().taggers, workspace().corpora, workspace().languages
    kind = drafts.kept(st.segmented_control, "From", "model from", FILE, options=[FILE, CORPUS, MODEL], required=True)
    corpus, file = None, None
    if kind == CORPUS:
        tagged = [info.name for info in corpora.manifests() if "tag" in info.columns]
        if not (chosen := st.selectbox("Corpus", tagged, placeholder="No corpus has tags", width=320)):
            return
        corpus = corpora[chosen]
    elif uploaded := drafts.upload(TAGGED if kind == FILE else "A model's file", f"upload {kind}"):
        file = uploaded.open()
    else:
        return
    row = st.container(horizontal=True, vertical_alignment="bottom")
    name = row.text_input("Name", corpus.name if corpus else Path(getattr(file, "name", "")).stem, width=240).strip()
    if kind != MODEL:
        code = row.text_input("Language", corpus.language.code if corpus else "en", width=100)
        features = row.selectbox("Features", FEATURE_SETS, width=160, help="The published ones, or those and more.")

    def work(progress: Progress) -> str:
        if file and kind == MODEL:
            tagger = storage.load(file)
        else:
            progress("Reading", 0)
            sentences = reading.sample(corpus, MAX_TOKENS, tagged=True) if corpus else reading.read_tagged(file or "")
            tagger = Tagger.train(sentences, languages[code], features, progress)
        taggers.add(name, tagger)
        return name

    if row.button("Add" if kind == MODEL else "Train", type="primary", disabled=jobs.running(JOB)):
        with errors_shown():
            taggers.check_name(name)
            jobs.start(JOB, f"Adding {name}", work)
