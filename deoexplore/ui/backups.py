"""Going back to a backup: one that is uploaded, or one that the workspace has kept."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from deoexplore.errors import DeoError
from deoexplore.labels.restoring import loss_notice
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import errors_shown, plain

RESTORED = "backups.restored"
"""The key in the session of what the user was told after each of this tab's restores."""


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
