"""A page of the manual as HTML, with the anchors that GitHub would give its headings."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

# HTML is read only so that comments can be left out. Any other shows as it was typed.
_MARKDOWN = MarkdownIt("commonmark", {"xhtmlOut": False}).enable(["table", "strikethrough"])
_COMMENT = re.compile("<!--.*?(-->|$)", re.DOTALL)

# From an address as it is written to the one that is served, or None if there is none.
Locate = Callable[[str], str | None]


@dataclass(frozen=True)
class ManualHeading:
    level: int
    words: str
    anchor: str


@dataclass(frozen=True)
class ManualPage:
    html: str
    headings: list[ManualHeading]


def render_manual(source: str, link_to: Locate, image_at: Locate) -> ManualPage:
    """A link that leads nowhere shows as its words, and such an image as its description."""
    tokens = _MARKDOWN.parse(source)
    headings = list(_anchored(tokens))
    shown: list[Token] = []
    for token in tokens:
        if token.children:
            token.children = list(_inline(token.children, link_to, image_at))
        shown += _block(token)
    return ManualPage(_MARKDOWN.renderer.render(shown, _MARKDOWN.options, {}), headings)


def anchor_of(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _anchored(tokens: Sequence[Token]) -> Iterator[ManualHeading]:
    taken: set[str] = set()
    for place, token in enumerate(tokens):
        if token.type != "heading_open":
            continue
        parts = tokens[place + 1].children or ()
        words = "".join(part.content for part in parts if part.type in ("text", "code_inline"))
        anchor = plain = anchor_of(words)
        repeats = 0
        while anchor in taken:
            repeats += 1
            anchor = f"{plain}-{repeats}"
        taken.add(anchor)
        token.attrs["id"] = anchor
        yield ManualHeading(int(token.tag[1]), words, anchor)


def _block(token: Token) -> list[Token]:
    if style := token.attrs.pop("style", None):
        # The content security policy forbids the inline style of an aligned column.
        token.attrs["class"] = str(style).replace("text-align:", "align-")
    # What is too wide scrolls in a box of its own, which static/shared/scrollers.js looks after.
    box, box_end = _html('<div class="prose">'), _html("</div>")
    match token.type:
        case "table_open":
            return [box, token]
        case "table_close":
            return [token, box_end]
        case "fence" | "code_block":
            return [box, token, box_end]
        case "html_block":
            typed = _COMMENT.sub("", token.content).strip()
            return [_html(f"<p>{escape(typed)}</p>")] if typed else []
    return [token]


def _inline(tokens: Sequence[Token], link_to: Locate, image_at: Locate) -> Iterator[Token]:
    address = None
    for token in tokens:
        match token.type:
            case "link_open":
                if address := link_to(str(token.attrs["href"])):
                    token.attrs["href"] = address
                    yield token
            case "link_close":
                if address:
                    yield token
            case "image":
                if source := image_at(str(token.attrs["src"])):
                    token.attrs["src"] = source
                    yield token
                else:
                    yield _html(escape(token.content))
            case "html_inline":
                yield _html(escape(_COMMENT.sub("", token.content)))
            case _:
                yield token


def _html(html: str) -> Token:
    return Token("html_inline", "", 0, content=html)
