"""Going back to a backup: one that is uploaded, or one that the workspace has kept."""

from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from deoexplore.errors import DeoError
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import errors_shown, plain

RESTORED = "backups.restored"
"""The key in the session of the files in which this tab's restores have kept what they replaced."""


def offer_restore() -> None:
    """The controls are made anew after each restore, so that a double click restores once."""
    database, replaced = workspace().database, st.session_state.setdefault(RESTORED, [])
    left, right = st.columns(2)
    upload = left.file_uploader("A backup to go back to", key=f"backups.upload {len(replaced)}")
    kept = right.selectbox(
        "Or one that the workspace has kept",
        sorted((path.name for path in database.backups.glob("*.db")), reverse=True),
        index=None,
        key=f"backups.kept {len(replaced)}",
        placeholder="Choose",
        disabled=upload is not None,
    )
    name = upload.name if upload else kept
    if not name:
        if replaced:
            st.success(plain(f"The backup is restored. What it replaced is kept as {replaced[-1].name}."))
        return

    st.caption("This replaces everyone’s labels, pools, frozen versions and saved runs. A copy of them is kept first.")
    if st.button(plain(f"Restore {name}"), f"restore {name} {len(replaced)}", type="primary"):
        with errors_shown():
            replaced.append(_restore_upload(upload) if upload else database.restore(database.backups / name))
            st.rerun()


def _restore_upload(upload: UploadedFile) -> Path:
    with TemporaryDirectory() as folder:
        copy = Path(folder, "backup.db")
        copy.write_bytes(upload.getvalue())
        try:
            return workspace().database.restore(copy)
        except DeoError as error:
            raise DeoError(str(error).replace(str(copy), upload.name)) from error
