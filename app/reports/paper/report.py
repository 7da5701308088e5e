"""A report in plain text, which the terminal, the results page and LaTeX each lay out."""

from app.frozen import Frozen


class Table(Frozen):
    name: str  # Of its file, without the suffix.
    caption: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    labels: int = 1  # How many columns name a row. The rest hold numbers.
    notes: tuple[str, ...] = ()


class Figure(Frozen):
    name: str  # Of its files, without the suffix.
    caption: str
    description: str  # For a reader who cannot see it.


class Section(Frozen):
    id: str
    title: str
    paragraphs: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()
    tables: tuple[Table, ...] = ()


class Report(Frozen):
    title: str
    warnings: tuple[str, ...]
    sections: tuple[Section, ...]
