"""Where the bundled data is: beside the package in a checkout, inside it in a wheel."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

DOCS = _ROOT / "docs"
MIGRATIONS = _ROOT / "migrations"
PROBLEMS = _ROOT / "problems"
STATIC = _ROOT / "static"
TEMPLATES = _ROOT / "templates"


@cache
def fonts() -> Path:
    """matplotlib's, whose DejaVu has accents and signs. matplotlib itself is too heavy to load."""
    found = find_spec("matplotlib")
    if found is None or found.origin is None:
        raise ModuleNotFoundError("matplotlib")
    return Path(found.origin).parent / "mpl-data/fonts/ttf"
