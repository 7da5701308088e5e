"""A table for LaTeX. It compiles with pdfLaTeX, whatever its texts hold."""

import re
import textwrap
import unicodedata
from functools import cache

from app.render.report import Table
from app.render.wording import one_line

_ROWS_ON_A_PAGE = 36
_LINE = 345  # In points: the article class's, which is narrower than most journals'.
_GAP = 8
_LABEL = 85  # A label may wrap, but to no narrower than this.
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
    """Numbers never wrap. A table that is still too wide is centred, and enters both margins."""
    caption = rf"\caption{{{escaped(table.caption)}}}\label{{tab:{table.name}}}"
    header, columns = _layout(table)
    head = [r"\toprule", " & ".join(header) + r" \\", r"\midrule"]
    body = [*(" & ".join(map(escaped, row)) + r" \\" for row in table.rows), r"\bottomrule"]
    notes = [rf"\par\smallskip\raggedright\noindent {escaped(note)}" for note in table.notes]
    style = rf"\footnotesize\setlength{{\tabcolsep}}{{{_GAP // 2}pt}}"
    if len(table.rows) > _ROWS_ON_A_PAGE:
        lines = [r"% Needs \usepackage{array,booktabs,longtable}.", r"\begingroup" + style]
        lines += [
            rf"\setlength{{\LT{it}}}{{0pt plus 1fill minus 1fill}}" for it in ("left", "right")
        ]
        lines += [rf"\begin{{longtable}}{{{columns}}}", caption + r"\\", *head, r"\endfirsthead"]
        lines += [*head, r"\endhead", *body, r"\end{longtable}", *notes, r"\par\endgroup"]
    else:
        lines = [r"% Needs \usepackage{array,booktabs}.", r"\begin{table}[htbp]", caption]
        lines += [r"\smallskip" + style, rf"\centerline{{\begin{{tabular}}{{{columns}}}"]
        lines += [*head, *body, r"\end{tabular}}", *notes, r"\end{table}"]
    return "\n".join(lines) + "\n"


def escaped(text: str) -> str:
    # Two hyphens would join into a dash.
    parts = re.split("(?<=-)(?=-)", one_line(text))
    return "{}".join("".join(map(_character, part)) for part in parts)


def _layout(table: Table) -> tuple[list[str], str]:
    """The header's cells, and the columns' kinds. To fit, headers stack and then labels wrap."""
    cells = [{row[place] for row in table.rows} for place in range(len(table.header))]
    heads = [[head] for head in table.header]

    def widths() -> list[float]:
        return [max(map(_width, [*it, *head])) for it, head in zip(cells, heads, strict=True)]

    if sum(widths()) + _GAP * len(cells) > _LINE:
        for place in range(table.labels, len(cells)):
            characters = max([11, *map(len, cells[place])])
            heads[place] = textwrap.wrap(table.header[place], characters) or [""]
    labels, numbers = widths()[: table.labels], widths()[table.labels :]
    room, limit = _LINE - sum(numbers) - _GAP * len(cells), _LINE
    while limit > _LABEL and sum(min(it, limit) for it in labels) > room:
        limit -= 5
    wrapping = rf">{{\raggedright\arraybackslash}}p{{{limit}pt}}"
    kinds = "".join("l" if it <= limit else wrapping for it in labels) + "r" * len(numbers)
    return [*map(_stacked, heads)], f"@{{}}{kinds}@{{}}"


def _stacked(lines: list[str]) -> str:
    text = r"\\".join(map(escaped, lines))
    return rf"\begin{{tabular}}[b]{{@{{}}r@{{}}}}{text}\end{{tabular}}" if lines[1:] else text


def _width(text: str) -> float:
    """Roughly, in points of Computer Modern."""
    return sum(2.6 if it in " .,[]()'fijlt" else 6.2 if it.isupper() else 4.4 for it in text)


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
