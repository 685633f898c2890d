"""What the pages about judgements share: their tables, and the preview of an import."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from deoexplore.io.encodings import ENCODINGS
from deoexplore.labels.exchange import Import
from deoexplore.labels.line_exchange import LineImport
from deoexplore.labels.merging import PASSED_OVER, UNCHANGED
from deoexplore.study.titles import with_titles
from deoexplore.ui.widgets import plain

SHOWN = 300
"""The most rows of a long list that a page shows."""
HEADINGS = {"said": "Who said what", "deos": "DEOs", "in_contexts": "With an NPI"}


def show_table(table: pd.DataFrame, **options: Any) -> None:
    """A table with words for headings, and without the columns that are empty."""
    filled = [name for name, cells in table.items() if (cells.notna() & ~cells.isin(["", False])).any()]
    headings: dict[Any, Any] = {name: HEADINGS.get(name, name.replace("_", " ").capitalize()) for name in table.columns}
    for name in table.select_dtypes("integer"):
        headings[name] = st.column_config.NumberColumn(headings[name], format="localized")
    st.dataframe(with_titles(table[filled]), column_config=headings, hide_index=True, placeholder="", **options)


def choose_table(title: str) -> tuple[UploadedFile | None, str]:
    """Ask for a table of judgements, and for the annotator of its rows that name none."""
    left, right = st.columns([2, 1])
    return left.file_uploader(title), right.text_input("Annotator, for rows that name none")


def offer_import(reader: Callable[..., Import | LineImport], key: str, column: str = "label") -> None:
    """What a file would change, and the button that does it. `reader` takes the `encoding`, and reads `column`."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        encoding = st.selectbox("Encoding", ENCODINGS, None, key=f"encoding {key}", placeholder="Automatic", width=160)
        beside = st.empty()
    with st.spinner("Checking the file…"):
        read = reader(encoding=encoding)
        preview = read.preview()
    if read.accented:
        beside.caption(plain(f"Read as {read.encoding}. Change that if these look wrong: {', '.join(read.accented)}"))

    notable = preview[preview["change"] != UNCHANGED]
    changes = int((notable["change"] != PASSED_OVER).sum())
    if preview.empty:
        st.warning(f"No row of this file is judged. Fill in the column **{column}**.", icon=":material/warning:")
    elif notable.empty:
        st.success(f"Every judgement in this file is in the workspace ({len(preview):,}).", icon=":material/check:")
    elif not changes:
        st.info("This file has nothing more to import.", icon=":material/info:")
    st.text(read.summary(preview))

    if changes and st.button(f"Import {changes:,}", f"import {key}", type="primary", icon=":material/upload:"):
        with st.spinner("Importing…"):
            read.apply()
        st.rerun()
    if len(notable):
        show_table(notable)
