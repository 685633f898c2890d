"""Downloading a published file, which is the only use that the product makes of the network."""

import os
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from deoexplore.errors import DeoError

OFFLINE = "DEOEXPLORE_OFFLINE"
PATIENCE = 4.0
"""A download has stalled when so many seconds pass without another `BLOCK` of bytes."""
BLOCK = 1 << 15


class UnavailableError(DeoError):
    """A resource is not here and cannot be had. The `reason` is a clause, such as "fetching is turned off"."""

    def __init__(self, reason: str, advice: str = "") -> None:
        super().__init__(reason, advice=advice)
        self.reason = reason

    @property
    def message(self) -> str:
        return f"{self.reason[0].upper()}{self.reason[1:]}."


class StalledError(UnavailableError):
    """Nothing is coming. The fault is then most often the network's, so another publisher would mean another wait."""


class Download(NamedTuple):
    """A file where it is published, with the size in bytes and the checksum that it must have."""

    url: str
    size: int
    sha256: str

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


def is_forbidden() -> bool:
    """Whether the user has forbidden all fetching."""
    return os.environ.get(OFFLINE, "").strip().lower() not in ("", "0", "false", "no")


def download(file: Download, folder: Path, report: Callable[[int], None]) -> Path:
    """Save a file in a folder and check it. `report` is told how many bytes have come, and may raise to cancel.

    The transfer has a thread of its own, so that it can be given up whatever it is waiting for. A socket's time-out
    does not cover looking up the host, starts afresh for each of the host's addresses, and never ends a trickle.
    """
    transfer = _Transfer(file, folder)
    transfer.start()
    try:
        while transfer.is_alive():
            report(transfer.received)
            if time.monotonic() - transfer.last_heard > PATIENCE:
                raise StalledError(f"{file.host} stopped answering")
            transfer.join(0.1)
    finally:
        transfer.abandoned = True
    if transfer.error:
        raise UnavailableError(_explain(transfer.error, file)) from transfer.error
    return folder / file.name


class _Transfer(threading.Thread):
    """One call to pooch. The transfer is also pooch's progress bar, which is how it learns what has come."""

    def __init__(self, file: Download, folder: Path) -> None:
        import pooch
        import requests  # noqa: F401  Pooch would load it later, and the time would count against the server.

        super().__init__(daemon=True)
        pooch.get_logger().setLevel("ERROR")
        self._pooch, self._file, self._folder = pooch, file, folder
        self.received = 0
        self.last_heard = time.monotonic()
        self.abandoned = False
        self.error: Exception | None = None

    def run(self) -> None:
        file = self._file
        downloader = self._pooch.HTTPDownloader(progressbar=self, chunk_size=BLOCK, timeout=2 * PATIENCE)
        try:
            self._pooch.retrieve(file.url, file.sha256, file.name, self._folder, downloader=downloader)
        except Exception as error:
            self.error = error

    def update(self, size: int) -> None:
        self.received = min(self.received + size, self._file.size)
        self.last_heard = time.monotonic()
        saved = sum(path.stat().st_size for path in self._folder.iterdir())
        if self.abandoned or saved > self._file.size:
            raise ValueError("This is more than was asked for.")

    def reset(self) -> None:
        """All of the file has come."""

    def close(self) -> None:
        """What remains is the checksum, for which the server is not to blame."""
        self.last_heard = float("inf")


def _explain(error: Exception, file: Download) -> str:
    import requests

    if isinstance(error, requests.HTTPError):
        return f"{file.host} answered with error {error.response.status_code}"
    if isinstance(error, requests.exceptions.SSLError):
        return f"the certificate of {file.host} could not be verified"
    if isinstance(error, requests.RequestException):
        return f"the connection to {file.host} failed"
    if isinstance(error, ValueError):
        return f"{file.host} did not send the expected file"
    return f"the download could not be saved: {error}"
