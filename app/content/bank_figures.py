"""The figures of the bank's problems. `scripts/add-figure` writes each, with its flat picture."""

from functools import cache
from pathlib import Path

from app.files.pictures.picture import Picture
from app.resources import PROBLEMS

BANK_FIGURES = PROBLEMS / "figures"
FLAT = ".flat.png"


def bank_figure(figure: str) -> Picture | None:
    if (path := _paths().get(figure)) is None:
        return None
    return Picture(figure, path.read_bytes(), path.with_suffix(FLAT).read_bytes())


@cache
def _paths() -> dict[str, Path]:
    return {path.name.partition(".")[2]: path for path in BANK_FIGURES.glob("*.svg")}
