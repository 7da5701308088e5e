"""A run keeps the figures that its problems show, since its folder must stand on its own."""

from collections.abc import Iterable

from app.content.bank_figures import FLAT, bank_figure
from app.content.figure_files import FIGURES
from app.files.pictures.picture import Picture, ending_of, id_of
from app.lab.runs.folder import RunFolder
from app.lab.runs.lines import replace


def keep_figures(folder: RunFolder, pictures: Iterable[Picture]) -> None:
    for picture in pictures:
        path = folder.path / FIGURES / picture.id
        path.parent.mkdir(exist_ok=True)
        replace(path.with_suffix(FLAT), [picture.flat])
        replace(path, [picture.content])


def kept_figures(folder: RunFolder, ids: Iterable[str]) -> list[Picture]:
    """Those that are there, and unchanged."""
    found: list[Picture] = []
    for figure in ids:
        path = folder.path / FIGURES / figure
        try:
            picture = Picture(figure, path.read_bytes(), path.with_suffix(FLAT).read_bytes())
        except OSError:
            found += filter(None, [bank_figure(figure)])
            continue
        if id_of(picture.content, ending_of(figure)) == figure:
            found.append(picture)
    return found
