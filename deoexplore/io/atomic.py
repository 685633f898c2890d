"""Writing files: whole or not at all, and with a message if the disk refuses."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from deoexplore.errors import InputError


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Explain a failure of the disk."""
    try:
        yield
    except OSError as error:
        problem = f"it could not be written ({error.strerror}). Check its folder's name, permissions and free space."
        raise InputError(path, problem) from error


def make_folder(folder: Path) -> None:
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A hidden file to write, which takes the place of `path` if the block ends well, and else is deleted."""
    draft = path.with_name(f".{uuid4().hex}.partial")
    try:
        with writing_to(path):
            yield draft
            draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def check_new(path: Path) -> None:
    """Refuse to overwrite what may be someone's work."""
    if path.exists():
        raise InputError(path, "this exists already, and is not overwritten. Give a new file name.")
    if not path.parent.is_dir():
        raise InputError(path, "its folder does not exist. Make the folder, or give another.")
