"""Figures as a text names them: `![description](3fa9c2d1e4b5a6970c1d.png)`.
The name holds a hash of the picture, so whatever copies, hashes or compares the text does the same
for the picture. The bank's have a word in front, for their files' sake.

A figure is written `![description](picture.svg)`, with a PNG, JPEG, WebP or SVG beside the file,
and is never loaded from an address. It may stand in a problem's `statement`, `solution` or `hints`,
a `page` or `teacher` step, a question, its options or its guide, the `assent` and the `greeting`.

The description is required. Screen readers and models get it in place of the picture, so give all
that a student needs to read off the figure, and nothing that they are to find. Where an option is a
figure, its description serves as the `answer`.

Only a picture's pixels or drawing are kept, without its metadata. An animation, an all-white
picture, and an SVG that has a script or loads anything are refused. The text then names the picture
by its content, so the design's hash covers it. A file that StratL gives out ends in `figures:`,
which holds its pictures.

In the same texts, and in the `support_message`, `[words](https://…)`, `mailto:`, `tel:` and a bare
`https://` address are links. A model's or a student's text never has a link or a figure.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from app.text.formulas import with_literals_blanked

FIGURE_ID = r"[0-9a-f]{20}\.(?:png|jpg|webp|svg)"
MAX_DESCRIPTION_LENGTH = 1000
"""Characters in a figure's description."""

# A description may hold a pair of brackets, and a file's name a pair of parentheses.
_MENTION = re.compile(
    r"(?<!\\)!\[((?:[^\[\]\n]|\n(?![ \t]*\n)|\[[^\[\]\n]*+\])*+)\]"
    r"\(((?:[^()\n]|\([^()\n]*+\))*+)\)"
)
_TITLE = re.compile(r"""\s(?:"[^"]*"|'[^']*')$""")
_NAMED_BY_CONTENT = re.compile(rf"(?:[\w-]*\.)?({FIGURE_ID})")
_PICTURE_FILE = re.compile(r"\.(?:png|jpe?g|webp|svg)$", re.IGNORECASE)


@dataclass(frozen=True)
class Mention:
    """`![description](target)`, outside code and formulas. It may name no figure."""

    start: int
    end: int
    written: str  # The description, as it was typed.
    target: str

    @property
    def description(self) -> str:
        return " ".join(re.sub(r"\\([|$])", r"\1", self.written).split())

    @property
    def figure(self) -> str | None:
        """Its id, once the target names a picture by its content."""
        found = _NAMED_BY_CONTENT.fullmatch(self.target)
        return found[1] if found else None

    @property
    def is_outside(self) -> bool:
        return bool(re.match(r"[A-Za-z][\w+.-]+:|[/\\]{2}|www\.", self.target))


def mentions_in(text: str) -> Iterator[Mention]:
    if "![" not in text:
        return
    for found in _MENTION.finditer(with_literals_blanked(text)):
        written, target = (text[slice(*found.span(part))] for part in (1, 2))
        target = _TITLE.sub("", target.strip()).strip().removeprefix("<").removesuffix(">")
        yield Mention(*found.span(), written, unquote(target))


def replaced(text: str, replacement: Callable[[Mention], str | None]) -> str:
    """A mention whose replacement is None stays as it is."""
    parts, done = [], 0
    for mention in mentions_in(text):
        if (new := replacement(mention)) is not None:
            parts += [text[done : mention.start], new]
            done = mention.end
    return "".join([*parts, text[done:]])


def figures_in(text: str) -> dict[str, str]:
    """Each one's description, by its id."""
    return {each.figure: each.description for each in mentions_in(text) if each.figure}


def figures_within(content: Any) -> list[str]:
    """The ids in all the texts of something that is dumped as JSON."""
    if isinstance(content, str):
        return [*figures_in(content)]
    parts = content.values() if isinstance(content, dict) else content
    if not isinstance(content, dict | list | tuple):
        return []
    return [*dict.fromkeys(figure for part in parts for figure in figures_within(part))]


def with_descriptions(text: str) -> str:
    """For a model, and for any other reader that is not shown the pictures."""
    return replaced(
        text,
        lambda each: f"[Figure: {each.description}]" if _PICTURE_FILE.search(each.target) else None,
    )
