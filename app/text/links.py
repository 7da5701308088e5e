"""Links in a researcher's own Markdown. They open a new tab, so that the lesson stays open."""

import re
from collections.abc import Callable, Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.common.normalize_url import normalizeLink
from markdown_it.token import Token

_ALLOWED = re.compile(r"(?:https?://|mailto:|tel:)[^\s/]", re.IGNORECASE)
# Typed as it is. A full stop or a bracket after it belongs to the sentence, as does a figure.
_PART = r"[^\s<>()\U000f0000-\U000ffffd]"
_BARE = re.compile(
    rf"\b(https?://\w(?:{_PART}|\({_PART}*+\))*(?<![.,;:!?'\"\]\u00bb\u201c\u201d]))", re.IGNORECASE
)


def with_links(parser: MarkdownIt) -> MarkdownIt:
    """A link of any other kind shows as typed."""
    parser.enable(["link", "autolink"])
    parser.validateLink = lambda url: bool(_ALLOWED.match(url))  # type: ignore[method-assign]
    # Later, once what stands in for a sign is put back.
    parser.normalizeLink = parser.normalizeLinkText = str  # type: ignore[method-assign, assignment]
    return parser


def with_addresses_kept(source: str, stand_in: Callable[[str], str]) -> str:
    """Before Markdown runs, which would take `a_b_` for emphasis. A last sign may well end some."""

    def kept(address: re.Match[str]) -> str:
        whole = address[0].rstrip("_*")
        return re.sub("[_*]", lambda sign: stand_in(sign[0]), whole) + address[0][len(whole) :]

    return _BARE.sub(kept, source)


def make_links(blocks: Sequence[Token], as_typed: Callable[[str], str]) -> None:
    """After Markdown has run. `as_typed` puts back what was kept from it."""
    for block in blocks:
        if block.children:
            block.children = [*_with_bare_addresses(block.children)]
        for token in block.children or ():
            if token.type == "link_open":
                address = normalizeLink(as_typed(str(token.attrs["href"])))
                token.attrs = {"href": address, "target": "_blank", "rel": "noopener noreferrer"}
                if token.info == "auto":  # Any other is printed with its address after it.
                    token.attrs["class"] = "bare"


def _with_bare_addresses(inline: Sequence[Token]) -> Iterator[Token]:
    in_a_link = False
    for token in inline:
        if token.tag == "a":
            in_a_link = token.nesting == 1
        if in_a_link or token.type != "text" or "://" not in token.content:
            yield token
            continue
        for number, part in enumerate(_BARE.split(token.content)):
            words = Token("text", "", 0, content=part)
            if number % 2:
                opening = Token("link_open", "a", 1, attrs={"href": part}, info="auto")
                yield from (opening, words, Token("link_close", "a", -1))
            else:
                yield words
