"""A table for LaTeX. It compiles with pdfLaTeX, whatever its texts hold."""

import re
import unicodedata
from functools import cache

from app.reports.paper.report import Table
from app.reports.paper.wording import one_line

_ROWS_ON_A_PAGE = 36
_LINE = 84  # Characters of \footnotesize, in the article class's width.
_COMMANDS = {
    **{it: "\\" + it for it in "#$%&_{}"},
    # A bracket or a star at a row's start would be read as part of the \\ before it.
    **{it: f"{{{it}}}" for it in "[]*`"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": "$<$", ">": "$>$", "|": "$|$", '"': "''", "…": r"\dots{}", "\N{DAGGER}": r"\dag{}"},
    **{"\N{MINUS SIGN}": "$-$", "\N{EN DASH}": "--", "\N{EM DASH}": "---", "“": "``", "”": "''"},
    **{"\N{LEFT SINGLE QUOTATION MARK}": "{`}", "\N{RIGHT SINGLE QUOTATION MARK}": "'"},
    **{"\N{MULTIPLICATION SIGN}": r"$\times$", "¿": "?`", "¡": "!`", "ß": r"\ss{}"},
    **{"æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}"},
    **{"ø": r"\o{}", "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}"},
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)


def latex(table: Table) -> str:
    caption = rf"\caption{{{escaped(table.caption)}}}\label{{tab:{table.name}}}"
    head = [r"\toprule", _row(table.header), r"\midrule"]
    body = [*map(_row, table.rows), r"\bottomrule"]
    notes = [rf"\par\smallskip\raggedright\noindent {escaped(note)}" for note in table.notes]
    style, columns = r"\footnotesize\setlength{\tabcolsep}{4pt}", _columns(table)
    if len(table.rows) > _ROWS_ON_A_PAGE:
        lines = [r"% Needs \usepackage{array,booktabs,longtable}.", r"\begingroup" + style]
        lines += [rf"\begin{{longtable}}{{{columns}}}", caption + r"\\", *head, r"\endfirsthead"]
        lines += [*head, r"\endhead", *body, r"\end{longtable}", *notes, r"\par\endgroup"]
    else:
        lines = [r"% Needs \usepackage{array,booktabs}.", r"\begin{table}[htbp]", r"\centering"]
        lines += [caption, r"\smallskip" + style, rf"\begin{{tabular}}{{{columns}}}", *head, *body]
        lines += [r"\end{tabular}", *notes, r"\end{table}"]
    return "\n".join(lines) + "\n"


def escaped(text: str) -> str:
    # Two hyphens would join into a dash.
    parts = re.split("(?<=-)(?=-)", one_line(text))
    return "{}".join("".join(map(_character, part)) for part in parts)


def _row(cells: tuple[str, ...]) -> str:
    return " & ".join(map(escaped, cells)) + r" \\"


def _columns(table: Table) -> str:
    """Where the table is wider than the page, its columns share the width and wrap."""
    columns = list(zip(table.header, *table.rows, strict=True))
    widest = [max(map(len, cells)) + 2 for cells in columns]
    if sum(widest) <= _LINE:
        return "l" * table.labels + "r" * (len(columns) - table.labels)
    words = [max(len(word) for cell in cells for word in cell.split(" ")) + 2 for cells in columns]
    # Numbers stay on one line for as long as there is room; then labels get the rest.
    numbers = [max(map(len, cells[1:]), default=0) + 2 for cells in columns]
    least = [*words[: table.labels], *map(max, words[table.labels :], numbers[table.labels :])]
    widths = _grown(least, widest) if sum(least) <= _LINE else _grown(words, least)
    return "".join(
        rf">{{\ragged{'right' if place < table.labels else 'left'}\arraybackslash}}"
        rf"p{{\dimexpr {width / sum(widths):.3f}\linewidth-2.1\tabcolsep}}"
        for place, width in enumerate(widths)
    )


def _grown(least: list[int], most: list[int]) -> list[float]:
    share = max(0, _LINE - sum(least)) / max(1, sum(most) - sum(least))
    return [low + (high - low) * share for low, high in zip(least, most, strict=True)]


@cache
def _character(character: str) -> str:
    if character in _COMMANDS or character.isascii():
        return _COMMANDS.get(character, character)
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and all(it in _ACCENTS for it in accents):
        for accent in accents:
            letter = f"\\{_ACCENTS[accent]}{{{letter}}}"
        return letter
    # XeLaTeX and LuaLaTeX can set it. pdfLaTeX would stop, so it prints the code point.
    return rf"{{\ifdefined\Umathcode {character}\else U+{ord(character):04X}\fi}}\allowbreak{{}}"
