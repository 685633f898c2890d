"""Adding a corpus in the app: choose files, check how they are read, then index them as a job."""

import io
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from deoexplore.corpus.preview import Preview
from deoexplore.corpus.readers.formats import FORMATS
from deoexplore.corpus.report import duplicates, size
from deoexplore.corpus.sources import Source
from deoexplore.errors import DeoError
from deoexplore.io.decoding import ENCODINGS
from deoexplore.progress import Progress
from deoexplore.ranking.recipe import Recipe
from deoexplore.ui import jobs, state
from deoexplore.ui.widgets import errors_shown, plain, show_error
from pages.corpora.languages import choose_language

JOB = "import"
STYLE = """<style>
.first-sentences { max-height: 15rem; overflow-y: auto; font-size: .9rem; line-height: 1.75; margin: 0 }
.first-sentences span { background: color-mix(in srgb, currentColor 9%, transparent); padding: 1px 3px }
</style>"""


class Added(NamedTuple):
    name: str
    size: str
    report: list[str]


def draw() -> None:
    """While an import runs the form is only hidden, so that it keeps its files in case that fails."""
    with st.container():
        busy = jobs.running(JOB)
        if added := jobs.watch(JOB):
            _show_outcome(added)
            return
        if busy:
            st.caption("You can reload this page or use the others meanwhile.")
            st.html("<style>.st-key-import-form { display: none }</style>")
    with st.container(key="import-form"):
        _form()


def forget_outcome() -> None:
    jobs.jobs().forget(JOB)


def _form() -> None:
    uploads = st.file_uploader("Files", accept_multiple_files=True, on_change=forget_outcome)
    typed = st.text_input("Or the path of a file, folder or archive on this computer", on_change=forget_outcome)
    path = typed.strip().strip("\"'")
    inputs: list[str | io.BytesIO] = [*uploads, *([path] if path else [])]
    if not inputs:
        titles = sorted(known.title for name, known in FORMATS.items() if name not in ("text", "lines"))
        st.caption(f"Plain text, or {', '.join(titles)}. Compressed or zipped is fine.")
        return
    these = repr([path, *(upload.file_id for upload in uploads)])
    first, second = st.columns([2, 3])
    name = first.text_input("Name", Path(uploads[0].name if uploads else path).name.partition(".")[0]).strip()
    how = {option: st.session_state.get(f"{option} {these}") for option in ("format", "encoding", "column")}
    with second:
        language = choose_language(Source(inputs, **how), (these, how))
    preview = _preview(inputs, these, language, how)
    _corrections(preview, these)
    with st.container(horizontal=True):
        add = st.button("Add corpus", type="primary", icon=":material/add:", disabled=bool(preview.problem))
        with st.popover("More options", type="tertiary"):
            dedupe = st.toggle("Drop documents that repeat an earlier one")
            scheduler = st.text_input("Dask scheduler, for billions of words", placeholder="tcp://host:8786").strip()
    _show(preview)
    if add:
        _start(name, Source(inputs, **how), language, dedupe, scheduler or None)


def _preview(inputs: Sequence[str | io.BytesIO], these: str, language: str, how: dict[str, str | None]) -> Preview:
    """A workbook or a large folder is slow to open, so a preview is kept until something about it changes."""
    asked, preview = st.session_state.get("preview", (None, None))
    if asked != (these, language, how) or preview.problem:
        try:
            with st.spinner("Looking at the first file…"):
                preview = Source(inputs, **how).preview(state.workspace().languages[language])
        except DeoError as error:
            preview = Preview(None, [], error)
        st.session_state["preview"] = (these, language, how), preview
    return preview


def _corrections(preview: Preview, these: str) -> None:
    """Each box shows what was found, until something else is chosen in it."""
    reading, (first, second, third) = preview.reading, st.columns([4, 3, 3])
    first.selectbox(
        "Format",
        FORMATS,
        None,
        lambda name: FORMATS[name].title,
        key=f"format {these}",
        placeholder=FORMATS[reading.format].title if reading else "Automatic",
    )
    found = reading.encoding if reading and not preview.problem else "Automatic"
    offered = [*ENCODINGS, "mac-roman"]
    second.selectbox("Encoding", offered, None, key=f"encoding {these}", placeholder=found, accept_new_options=True)
    if reading and reading.columns:
        third.selectbox("Text column", reading.columns, None, key=f"column {these}", placeholder=reading.column)


def _show(preview: Preview) -> None:
    if preview.problem:
        show_error(preview.problem)
    elif preview.reading:
        if preview.reading.accented:
            st.caption(f"If these look wrong, change the encoding: {plain(', '.join(preview.reading.accented))}")
        rows = (" ".join(f"<span>{escape(word)}</span>" for word in words) for words in preview.sentences)
        st.markdown(f"First sentences of {plain(preview.reading.name)}")
        st.html(f'{STYLE}<ol class="first-sentences">{"".join(f"<li>{row}</li>" for row in rows)}</ol>')


def _start(name: str, source: Source, language: str, dedupe: bool, scheduler: str | None) -> None:
    corpora = state.workspace().corpora

    def work(progress: Progress) -> Added:
        corpus = corpora.add(name, source, language=language, dedupe=dedupe, scheduler=scheduler, progress=progress)
        return Added(corpus.name, size(corpus.info), [*duplicates(corpus), *source.report.lines()])

    with errors_shown():
        corpora.check_name(name)
        st.session_state["importing"] = name
        jobs.start(JOB, f"Adding {name}", work)
        st.rerun()


def _show_outcome(added: Added) -> None:
    """The tab that asked for the corpus turns to it."""
    if st.session_state.pop("importing", None) == added.name:
        state.choose(added.name, Recipe())
        st.rerun()
    st.success(f"Added {plain(added.name)}: {added.size}.", icon=":material/check_circle:")
    with st.container(height=320 if len(added.report) > 8 else "content", border=True):
        st.text("\n".join(added.report))
    with st.container(horizontal=True):
        if st.button("See its candidates", type="primary", icon=":material/list:"):
            forget_outcome()
            state.choose(added.name, Recipe())
            st.switch_page("pages/candidates/page.py")
        st.button("Add another", on_click=forget_outcome)
