"""The gold list on a page: choosing a version, reading it, exporting, importing and freezing."""

from collections.abc import Callable
from datetime import date
from functools import partial

import pandas as pd
import streamlit as st

from deoexplore.io.decoding import ENCODINGS
from deoexplore.labels.exchange import UNCHANGED, Import
from deoexplore.labels.gold import DIFFERS, Gold
from deoexplore.labels.judgements import DEO, DISPUTED, NON_DEO, OTHER
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import download, download_file, plain

SHOWN = 300
HEADINGS = {"said": "Who said what", "differs_from": "Differs from"}
GROUPS = {"All": None, "DEOs": DEO, "Disputed": DISPUTED, "Against a paper": DIFFERS}


def choose_gold(language: str) -> Gold:
    """The gold list to evaluate against. With none frozen there is no choice."""
    version = None
    if versions := workspace().study.frozen.table(language)["name"].tolist():
        options = [None, *reversed(versions)]
        version = st.selectbox(
            "Gold list",
            options,
            format_func=lambda name: f"Frozen gold: {name}" if name else "Gold list as it is now",
            label_visibility="collapsed",
            width=240,
        )
    return workspace().study.gold(language, frozen=version)


def show_gold(gold: Gold) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        search = st.text_input("Search", placeholder="Search", label_visibility="collapsed", width=200)
        group = st.pills("Show", list(GROUPS), default="All", required=True, label_visibility="collapsed")
        st.space("stretch")
        _exports(gold)
    uses = gold.find(workspace().labels.language(gold.language).fold(search), GROUPS[group], SHOWN)
    if uses:
        show_table(gold.provenance(uses).drop(columns="language"))
    else:
        st.info("No word matches." if gold.uses else "Nothing is judged yet. Label words, or import a list.")
    counts = gold.counts
    st.caption(
        f"{counts[DEO]:,} DEOs, {counts[NON_DEO]:,} non-DEOs, {counts[OTHER]:,} other, {len(gold.disputed):,} disputed."
        + (f" The latest {SHOWN} are shown; search or export for the rest." if len(uses) == SHOWN else "")
    )


def _exports(gold: Gold) -> None:
    study, name = workspace().study, f"gold-{gold.version or gold.language}"
    download("Gold list", gold.table, f"{name}.csv", type="primary")
    with st.popover("More"):
        download("Everyone's judgements, with notes", workspace().labels.standing, "judgements.csv", width="stretch")
        for label, data, suffix in [
            ("Gold with provenance (JSON)", lambda: study.frozen.provenance(gold), "json"),
            ("DEOs as a word list", gold.word_list, "txt"),
        ]:
            download_file(label, data, f"{name}.{suffix}", width="stretch")


def show_import(language: str) -> None:
    st.caption(
        "A CSV or Excel table with the columns **word** and **label**, and if you like frame, annotator, note, "
        "language and time. You see what would change before anything does."
    )
    left, right = st.columns([2, 1])
    file = left.file_uploader("Table of judgements")
    annotator = right.text_input("Annotator, for rows that name none")
    if file:
        offer_import(partial(workspace().study.read_labels, file, annotator, language), file.file_id)


def offer_import(reader: Callable[..., Import], key: str) -> None:
    """What a file would change, and the button that does it. `reader` takes the `encoding`."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        encoding = st.selectbox("Encoding", ENCODINGS, None, key=f"encoding {key}", placeholder="Automatic", width=160)
        beside = st.empty()
    with st.spinner("Checking the file…"):
        read = reader(encoding=encoding)
        preview = read.preview()
    if read.accented:
        beside.caption(plain(f"Read as {read.encoding}. Change that if these look wrong: {', '.join(read.accented)}"))
    changing = preview[preview["change"] != UNCHANGED]
    if preview.empty:
        st.warning("No row of this file has a label. Fill in the column **label**.", icon=":material/warning:")
    elif changing.empty:
        st.success(f"Every judgement in this file is in the workspace ({len(preview):,}).", icon=":material/check:")
    else:
        st.text(read.summary(preview))
        if st.button(f"Import {len(changing):,}", type="primary", icon=":material/upload:"):
            with st.spinner("Importing…"):
                read.apply()
            st.rerun()
        show_table(changing)


def show_versions(language: str) -> None:
    frozen = workspace().study.frozen
    st.caption("Freeze the gold list before you report figures. Later labels never change a frozen version.")
    with st.form("freeze", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name, note = st.text_input("Name of the version"), st.text_input("Note")
        if st.form_submit_button("Freeze", icon=":material/ac_unit:"):
            frozen.freeze(name, language, note=note)
            st.rerun()
    versions = frozen.table(language)
    if versions.empty:
        return
    show_table(versions.drop(columns="language").rename(columns={"deos": "DEOs"}))
    names = versions["name"].tolist()
    with st.container(horizontal=True):
        before = st.selectbox("What changed from", names, index=len(names) - 1)
        after = st.selectbox("to", names, index=None, placeholder="The gold list now")
    changes = frozen.diff(before, after)
    if changes.empty:
        st.caption("Nothing changed.")
    else:
        show_table(changes.drop(columns="language"))


def show_backup() -> None:
    st.caption("One file with all labels and frozen versions. `deoexplore restore FILE` goes back to it.")
    database = workspace().database
    download_file("Backup", lambda: database.backup().read_bytes(), f"deoexplore-{date.today()}.db")


def show_table(table: pd.DataFrame) -> None:
    headings = {name: HEADINGS.get(name, name[0].upper() + name[1:]) for name in table.columns}
    st.dataframe(table, column_config=headings, hide_index=True)
