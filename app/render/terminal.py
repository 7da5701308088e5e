"""The report in a terminal."""

from collections.abc import Iterator

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from app.render.report import Report, Table
from app.render.wording import one_line

_WIDEST_TEXT, _GAP = 100, 2
_LABEL = 16  # A longer label may wrap, to keep a table in one piece.
_PLAIN = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{DAGGER}“”", "--*''")


def print_report(report: Report, unfolded: bool = False) -> None:
    console = Console()
    report = _printable(report, console.encoding)

    def say(text: str, style: str = "", end: str = "\n\n") -> None:
        lines = Text(one_line(text)).wrap(console, min(console.width, _WIDEST_TEXT))
        console.print(Text("\n".join(line.plain.rstrip() for line in lines), style), end=end)

    say(report.title, "bold")
    for warning in report.warnings:
        say(f"Warning: {warning}", "yellow")
    folded = [section for section in report.sections if section.folded and not unfolded]
    for section in (section for section in report.sections if section not in folded):
        say(section.title, "bold", "\n")
        say("=" * len(section.title))
        for paragraph in section.paragraphs:
            say(paragraph)
        for figure in section.figures:
            say(f"Figure ({figure.name}): {figure.description}")
        for table in section.tables:
            say(f"Table ({table.name}): {table.caption}", "italic")
            for columns in _pieces(table, console.width):
                console.print(_grid(table, columns, console.width), end="")
                console.line()
            for note in table.notes:
                say(note, "dim")
    if folded:
        say(f"More is in report.md, or with --all: {'; '.join(each.title for each in folded)}.")


def _printable(report: Report, encoding: str) -> Report:
    """A pipe on Windows has no minus sign, and would stop at the first."""
    if encoding.startswith("utf"):
        return report
    plain = report.model_dump_json().translate(_PLAIN).encode(encoding, "replace").decode(encoding)
    return Report.model_validate_json(plain)


def _least(table: Table, column: int) -> int:
    """The width at which no number is broken."""
    head = max(map(cell_len, table.header[column].split()), default=1)
    cells = max((cell_len(row[column]) for row in table.rows), default=1)
    return max(min(head, _LABEL), min(cells, _LABEL) if column < table.labels else cells)


def _pieces(table: Table, width: int) -> Iterator[list[int]]:
    """A table that is too wide goes on below, with its labels again."""
    labels = list(range(table.labels))
    piece = labels
    for column in range(table.labels, len(table.header)):
        if (
            piece != labels
            and sum(_least(table, it) + _GAP for it in [*piece, column]) > width + _GAP
        ):
            yield piece
            piece = labels
        piece = [*piece, column]
    yield piece


def _grid(table: Table, columns: list[int], width: int) -> Grid:
    widths = {it: _least(table, it) for it in columns}
    spare = width + _GAP - sum(widths.values()) - _GAP * len(columns)
    wanted = {it: max(cell_len(row[it]) for row in (table.header, *table.rows)) for it in columns}
    while spare > 0 and (short := [it for it in columns if widths[it] < wanted[it]][:spare]):
        widths |= {it: widths[it] + 1 for it in short}
        spare -= len(short)
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for it in columns:
        head = Text(one_line(table.header[it]))
        grid.add_column(
            head,
            justify="left" if it < table.labels else "right",
            width=widths[it],
            overflow="fold",
        )
    for row in table.rows:
        grid.add_row(*(Text(one_line(row[it])) for it in columns))
    return grid
