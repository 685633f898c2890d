"""`make` never builds on, or reuses, a Python that is too old."""

import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")


@pytest.fixture
def make(tmp_path):
    """Run make beside an environment that is up to date, and whose Python passes or fails the check of its version."""
    shutil.copy(Path(__file__).parents[1] / "Makefile", tmp_path)
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / ".venv/bin").mkdir(parents=True)

    def run(*arguments, new_enough):
        (tmp_path / ".venv/bin/python").symlink_to(shutil.which("true" if new_enough else "false"))
        (tmp_path / ".venv/app").touch()
        return subprocess.run(["make", *arguments], cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("new_enough", [True, False])
def test_only_an_environment_of_an_old_python_is_built_again(make, new_enough):
    plan = make("--dry-run", "run", new_enough=new_enough).stdout
    assert ("-m venv --clear" in plan) == ("pip install" in plan) == (not new_enough)


def test_an_old_python_is_refused_by_name(make):
    result = make("run", "PYTHON=false", new_enough=False)
    assert result.returncode != 0
    assert "needs Python 3.11 or later" in result.stdout
