"""Adding a corpus in the app: choose files, check how they are read, then index them as a job."""

import io
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from deoexplore.corpus.preview import Preview
from deoexplore.corpus.readers.formats import FORMATS
from deoexplore.corpus.report import duplicates, size
from deoexplore.corpus.sources import Source
from deoexplore.errors import DeoError
from deoexplore.io.encodings import ENCODINGS
from deoexplore.progress import Progress
from deoexplore.ranking.recipe import Recipe
from deoexplore.ui import jobs, state
from deoexplore.ui.widgets import errors_shown, plain, show_error
from pages.corpora.languages import choose_language, explain_language, forget_language

JOB = "import"
KEPT = NAME, FORMAT, ENCODING, COLUMN = "import.name", "import.format", "import.encoding", "import.column"
SUGGESTED_NAME = "import.suggested name"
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
    for key in KEPT:  # Streamlit would forget a box's value while there are no files and it is not drawn.
        if key in st.session_state:
            st.session_state[key] = st.session_state[key]
    uploads = st.file_uploader("Files", accept_multiple_files=True, on_change=forget_outcome)
    typed = st.text_input("Or the path of a file, folder or archive on this computer", on_change=forget_outcome)
    path = typed.strip().strip("\"'")
    inputs: list[str | io.BytesIO] = [*uploads, *([path] if path else [])]
    if not inputs:
        titles = [known.title for name, known in FORMATS.items() if name not in ("text", "lines")]
        st.caption(f"Plain text, or {', '.join(titles)}. Compressed or zipped is fine.")
        return
    how = {option: st.session_state.get(f"import.{option}") or None for option in ("format", "encoding", "column")}
    asked = repr([path, [upload.file_id for upload in uploads], how])
    first, second = st.columns([2, 3])
    with first:
        name = _name_box(Path(uploads[0].name if uploads else path).name.partition(".")[0])
    with second:
        language = choose_language(lambda: Source(inputs, **how).guess_language(), asked)
    preview = _preview(inputs, asked, language or "en", how)
    if not preview.problem:
        explain_language(language)
    _corrections(preview)
    with st.container(horizontal=True):
        is_ready = bool(language) and not preview.problem
        add = st.button("Add corpus", type="primary", icon=":material/add:", disabled=not is_ready)
        with st.popover("More options", type="tertiary"):
            dedupe = st.toggle("Drop documents that repeat an earlier one")
            scheduler = st.text_input("Dask scheduler, for billions of words", placeholder="tcp://host:8786").strip()
    _show(preview)
    if add and language:
        _start(name, Source(inputs, **how), language, dedupe, scheduler or None)


def _name_box(suggestion: str) -> str:
    """The name follows the first file's until the user types one."""
    if st.session_state.get(NAME, "") in ("", st.session_state.get(SUGGESTED_NAME)):
        st.session_state[NAME] = st.session_state[SUGGESTED_NAME] = suggestion
    return st.text_input("Name", key=NAME).strip()


def _preview(inputs: Sequence[str | io.BytesIO], asked: str, language: str, how: dict[str, Any]) -> Preview:
    """A workbook or a large folder is slow to open, so a preview is kept until something about it changes."""
    made_for, preview = st.session_state.get("preview", (None, None))
    if made_for != (asked, language) or preview.problem:
        try:
            with st.spinner("Looking at the first file…"):
                preview = Source(inputs, **how).preview(state.workspace().languages[language])
        except DeoError as error:
            preview = Preview(None, [], error)
        st.session_state["preview"] = (asked, language), preview
    return preview


def _corrections(preview: Preview) -> None:
    """Each box shows what was found, until something else is chosen in it."""
    reading = preview.reading
    found = FORMATS[reading.format] if reading else None
    first, second = st.columns(2)
    first.selectbox(
        "Format",
        FORMATS,
        index=None,
        format_func=lambda name: FORMATS[name].title,
        key=FORMAT,
        placeholder=found.title if found else "Automatic",
    )
    second.selectbox(
        "Encoding",
        [*ENCODINGS, "mac-roman"],
        index=None,
        key=ENCODING,
        placeholder=reading.encoding if reading and found and not found.is_packaged else "Automatic",
        accept_new_options=True,
    )
    columns = dict.fromkeys([*(reading.columns if reading else ()), *st.session_state.get(COLUMN, ())])
    if columns:
        placeholder = (reading and reading.column) or "Choose one or more"
        st.multiselect("Text column", columns, key=COLUMN, placeholder=placeholder)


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
        for key in KEPT:
            st.session_state.pop(key, None)
        forget_language()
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
