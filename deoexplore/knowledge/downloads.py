"""Getting all the files of a resource, from its first publisher or else from the spare one."""

import sys
from pathlib import Path
from tempfile import mkdtemp

from deoexplore.knowledge import fetching
from deoexplore.knowledge.fetching import Download, StalledError, UnavailableError
from deoexplore.knowledge.published import Resource
from deoexplore.progress import Progress


def download(resource: Resource, scratch: Path, progress: Progress) -> Path:
    """The resource's one file or archive, or else a folder that holds its files. They are put under `scratch`."""
    try:
        return _download(resource, resource.downloads, scratch, progress)
    except UnavailableError as first:
        if isinstance(first, StalledError) or not resource.spare:
            raise
        try:
            return _download(resource, resource.spare, scratch, progress)
        except UnavailableError as second:
            raise UnavailableError(f"{first.reason}, and {second.reason}") from second


def _download(resource: Resource, files: tuple[Download, ...], scratch: Path, progress: Progress) -> Path:
    step = f"Fetching {resource.title} ({resource.origin_of(files)})"
    print(f"{step}. Nothing of yours is sent.", file=sys.stderr)
    folder, total = Path(mkdtemp(dir=scratch)), sum(file.size for file in files)
    paths: list[Path] = []

    def report(received: int) -> None:
        progress(step, (sum(path.stat().st_size for path in paths) + received) / total)

    for file in files:
        paths.append(fetching.download(file, Path(mkdtemp(dir=folder)), report))
    return paths[0] if len(paths) == 1 else folder
