"""Where the app's own files are: inside the package when installed, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE if (_PACKAGE / "app.py").exists() else _PACKAGE.parent

APP = _ROOT / "app.py"
ANNOTATIONS = _ROOT / "annotations"
