"""The built wheel holds all that the app needs, and works away from the checkout."""

import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]


def test_the_wheel_runs_outside_the_checkout(tmp_path, make_corpus):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    zipfile.ZipFile(wheel).extractall(site)
    for name in [
        "app.py",
        ".streamlit/config.toml",
        "pages/candidates/page.py",
        "annotations/guidelines.md",
        "ui/concordance.css",
    ]:
        assert (site / "deoexplore" / name).is_file()

    def python(*arguments):
        return subprocess.run([sys.executable, *arguments], cwd=site, capture_output=True, text=True, check=True).stdout

    assert Path(python("-c", "from deoexplore.io.paths import APP; print(APP)").strip()).is_relative_to(site.resolve())
    make_corpus("They deny any crime.")
    ranking = python(
        "-m", "deoexplore", "rank", "tiny", "--method=baseline", "--min-contexts=1", "--min-corpus=1", "--csv"
    )
    assert "1,deny,2,1,1,deo" in ranking
