"""Small things that many pages need."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from mimetypes import guess_type
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from deoexplore.errors import DeoError
from deoexplore.tables import to_csv


def plain(text: object) -> str:
    """Text that Markdown will show as it is. Use it for anything of the user's in a label, caption or message."""
    unjoined = re.sub(r"(:(?=[\w+-]+[:/])|(?<=\s)[-<>~](?=[-=>]+\s))", "\\1\u2060", str(text))  # No emoji or arrows.
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(unjoined.split()))


def title_row(title: str) -> DeltaGenerator:
    """A page's title, at the same height on every page, in a row that has room for controls on the right."""
    row = st.container(horizontal=True, wrap=False)
    row.title(title, anchor=False, width="stretch")
    return row


def show_error(error: Exception) -> bool:
    """Show a failure as a message, never as a traceback."""
    if isinstance(error, DeoError | OSError):
        st.error(plain(error), icon=":material/error:")
    else:
        st.error("Something went wrong. Your labels are safe. The terminal that runs the app has the details.")
    return True


@contextmanager
def errors_shown() -> Iterator[None]:
    """Show a failure and carry on. As a decorator it suits callbacks, whose failure would leave the page blank."""
    try:
        yield
    except (DeoError, OSError) as error:
        show_error(error)


def show_notices(notices: Iterable[str]) -> None:
    """What the user should know about a result, each thing once."""
    for notice in dict.fromkeys(notices):
        st.info(plain(notice), icon=":material/info:")


def upload(label: str, key: str, **options: Any) -> tuple[str, BytesIO] | None:
    """An uploaded file's id, and a copy of it that a job can read while the page runs on."""
    if not (file := st.file_uploader(label, key=key, **options)):
        return None
    copy = BytesIO(file.getvalue())
    copy.name = file.name
    return file.file_id, copy


def download(label: str, table: Callable[[], pd.DataFrame], file_name: str, **options: Any) -> None:
    """A button that downloads a table as CSV. The table is made only when the button is pressed."""
    # Excel needs the byte-order mark to read UTF-8.
    download_file(label, lambda: to_csv(table()).encode("utf-8-sig"), file_name, **options)


def download_file(label: str, data: Callable[[], str | bytes], file_name: str, **options: Any) -> None:
    """A button that downloads what `data` makes when it is pressed."""
    name = re.sub(r"[^\w.-]+", "-", file_name)
    st.download_button(label, data, name, guess_type(name)[0], on_click="ignore", icon=":material/download:", **options)
