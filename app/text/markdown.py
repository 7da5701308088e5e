"""A message as HTML. Formulas are only marked here: KaTeX typesets them in the browser.

The tutor's text and a researcher's are Markdown, with tables. A student's never is: its formulas
are typeset, and its line breaks kept. Markdown leaves plain mathematics alone, such as `2*3*4`, `#
of goals` and `> 5`, and a `+` is never a bullet. A numbered list keeps the numbers that were
written. Only backticks and fences make code, so indented working is typeset. `<br>` is a line
break, and other HTML shows as typed.
"""

import re
from collections.abc import Callable, Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from app.text.figures import Mention, replaced
from app.text.formulas import Formula, Piece, Text, scan
from app.text.links import make_links, with_addresses_kept, with_links
from app.text.plain_maths import CLOSE, OPEN, keep_own_numbers, undo_false_emphasis, with_signs_kept

# Markdown fills out short rows, so a few hundred bars and lines would make a page of megabytes.
MAX_TABLE_CELLS = 10_000
"""Table cells in a reply or a problem, counted as its lines times its widest row. With more, its
tables show as text.
"""


def _markdown() -> MarkdownIt:
    # With these rules off, Markdown makes no element that has an address, and HTML shows as typed.
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "xhtmlOut": False})
    parser.disable(["link", "image", "autolink", "reference", "entity"])
    # Working is often indented, and a sum in a column is underlined.
    return parser.disable(["code", "lheading"])


_MARKDOWN, _WITHOUT_TABLES = _markdown().enable("table"), _markdown()
_LINKED, _LINKED_WITHOUT_TABLES = with_links(_markdown().enable("table")), with_links(_markdown())
# While Markdown runs, one private-use character stands in for each figure.
_FIRST_FIGURE = 0xF0000
_A_FIGURE = re.compile("[\U000f0000-\U000ffffd]")
_STAND_IN = re.compile(f"{OPEN}([0-9]+){CLOSE}")
_LIKE_A_STAND_IN = re.compile(f"[{OPEN}{CLOSE}]")
_LINE_BREAK = re.compile(r"&lt;br ?/?&gt;", re.IGNORECASE)


def render_student(text: str) -> str:
    """Plain text with formulas. The stylesheet keeps its spaces and line breaks."""
    # static/student/preview.js builds the same elements. Make each change in both.
    return '<p class="typed">' + "".join(map(_html, scan(_line_feeds(text)))) + "</p>"


def render_phrase(text: str) -> str:
    """Plain text with formulas that stay in its line, as in a title."""
    return "".join(
        _html(Formula(piece.source, piece.latex, False) if isinstance(piece, Formula) else piece)
        for piece in scan(text)
    )


def render_markdown(text: str, *, as_line: bool = False) -> str:
    """Markdown with formulas. In a line, such as an option, `- 3` and `1.` start no list."""
    return _rendered(text, as_line, links=False)


def render_authored(text: str, draw: Callable[[Mention], str], *, as_line: bool = False) -> str:
    """A researcher's own Markdown, which alone may have links, macros, and figures for `draw`."""
    figures: list[str] = []

    def stand_in(mention: Mention) -> str | None:
        if not mention.figure:
            return None
        figures.append(draw(mention))
        return chr(_FIRST_FIGURE + len(figures) - 1)

    source = replaced(_A_FIGURE.sub("\ufffd", _line_feeds(text)), stand_in)
    html = _rendered(source, as_line, links=True)
    # Only these may define macros: see static/shared/formulas.js.
    html = html.replace('<span class="math"', '<span data-authored class="math"')
    return _A_FIGURE.sub(lambda found: figures[ord(found[0]) - _FIRST_FIGURE], html)


def _rendered(text: str, as_line: bool, *, links: bool) -> str:
    kept: list[Piece] = []

    def stand_in(piece: Piece) -> str:
        kept.append(piece)
        return f"{OPEN}{len(kept) - 1}{CLOSE}"

    source = "".join(
        _LIKE_A_STAND_IN.sub(lambda found: stand_in(Text(found[0])), piece.source)
        if isinstance(piece, Text)
        else stand_in(piece)
        for piece in scan(_line_feeds(text))
    )
    if links:
        source = with_addresses_kept(source, lambda sign: stand_in(Text(sign)))
    source = with_signs_kept(source, lambda sign: stand_in(Text(sign)))
    bars = [line.count("|") for line in source.split("\n")]
    if max(bars) * len(bars) <= MAX_TABLE_CELLS:
        parser = _LINKED if links else _MARKDOWN
    else:
        parser = _LINKED_WITHOUT_TABLES if links else _WITHOUT_TABLES
    tokens = parser.parseInline(source) if as_line else parser.parse(source)
    keep_own_numbers(tokens)
    if links:
        make_links(tokens, lambda typed: _STAND_IN.sub(lambda n: kept[int(n[1])].source, typed))
    _put_back(tokens, kept)
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})).strip()


def _put_back(tokens: Sequence[Token], kept: list[Piece]) -> None:
    for token in tokens:
        undo_false_emphasis(token.children or ())
        _put_back(token.children or (), kept)
        if token.type == "text":
            html = _LINE_BREAK.sub("<br>", _escape(token.content))
            token.type = "html_inline"
            token.content = _STAND_IN.sub(lambda n: _html(kept[int(n[1])]), html)
        elif number := token.meta.get("number"):
            token.type, token.content = "html_block", f'<li><span class="number">{number}</span> '
        elif token.type in ("code_inline", "fence"):
            token.info = ""
            token.content = _STAND_IN.sub(lambda n: kept[int(n[1])].source, token.content)
        elif style := token.attrs.pop("style", None):
            # The content security policy forbids the inline style of an aligned column.
            token.attrs["class"] = str(style).replace("text-align:", "align-")


def _html(piece: Piece) -> str:
    if isinstance(piece, Formula):
        display = " data-display" if piece.display else ""
        return f'<span class="math"{display}>{_escape(piece.latex)}</span>'
    return "$" if piece.source == "\\$" else _escape(piece.source)


def _escape(text: str) -> str:
    return escape(text, quote=False)


def _line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
