"""Going back to a backup, which is uploaded or which the workspace has kept, and telling the other tabs of it."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from deoexplore.errors import DeoError
from deoexplore.labels.restoring import loss_notice
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import errors_shown, plain, visit

RESTORED = "backups.restored"
"""The key in the session of what the user was told after each of this tab's restores."""
EDITION, TOLD_IN = "backups.edition", "backups.told_in"
"""The keys of the database's edition when this tab was last drawn, and of the visit in which that changed."""
RESTORED_ELSEWHERE = (
    "A backup was restored while this tab was open. "
    "Judgements made after that backup are no longer in the workspace, but a copy of them is kept."
)


def was_restored() -> bool:
    """Whether a backup has been restored, in another tab or by command, since this tab was last drawn."""
    edition = _edition()
    return edition is not None and edition != st.session_state.setdefault(EDITION, edition)


def tell_of_restore() -> None:
    """If a backup has been restored elsewhere, say so until the user reloads or goes to another page."""
    if was_restored():
        st.session_state[EDITION] = _edition()
        st.session_state[TOLD_IN] = visit()
    if st.session_state.get(TOLD_IN) == visit():
        st.warning(RESTORED_ELSEWHERE, icon=":material/history:")


def _edition() -> int | None:
    """A number that SQLite raises with each restore, and no ordinary write does. None if the file cannot be read."""
    query = "SELECT schema_version FROM pragma_schema_version, pragma_database_list WHERE file != ''"
    with suppress(DeoError, OSError), workspace().database.read() as db:
        return next((edition for (edition,) in db.execute(query)), None)
    return None


def offer_restore() -> None:
    """The controls are made anew after each restore, so that a double click restores once."""
    database, reports = workspace().database, st.session_state.setdefault(RESTORED, [])
    left, right = st.columns(2)
    upload = left.file_uploader("A backup to go back to", key=f"backups.upload {len(reports)}")
    kept = right.selectbox(
        "Or one that the workspace has kept",
        sorted((path.name for path in database.backups.glob("*.db")), reverse=True),
        index=None,
        key=f"backups.kept {len(reports)}",
        placeholder="Choose",
        disabled=upload is not None,
    )
    name = upload.name if upload else kept
    if not name:
        if reports:
            st.success(plain(reports[-1]))
        return

    with errors_shown(), _as_file(upload) if upload else nullcontext(database.backups / name) as backup:
        if loss := loss_notice(backup, database):
            st.warning(plain(loss), icon=":material/history:")
        st.caption("This replaces everyone’s labels, pools, frozen versions and saved runs. A copy is kept first.")
        if st.button(plain(f"Restore {name}"), f"restore {name} {len(reports)}", type="primary"):
            replaced = database.restore(backup)
            st.session_state[EDITION] = _edition()
            reports.append(f"The backup is restored. What it replaced is kept as {replaced.name}. {loss}")
            st.rerun()


@contextmanager
def _as_file(upload: UploadedFile) -> Iterator[Path]:
    """A copy of an upload on disk. A message about it gives the name that the user knows."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, "backup.db")
        copy.write_bytes(upload.getvalue())
        try:
            yield copy
        except DeoError as error:
            raise DeoError(error.message.replace(str(copy), upload.name)) from error
