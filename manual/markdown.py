"""Markdown that reads the same as a plain file, on GitHub and on the site."""

import re
from collections.abc import Callable, Iterable, Sequence

from app.render.wording import capital
from app.text.manual import anchor_of


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A column that is empty in every row is left out."""
    columns = [column for column in zip(header, *rows, strict=True) if any(column[1:])]
    head, *body = (f"| {' | '.join(map(_cell, row))} |" for row in zip(*columns, strict=True))
    return "\n".join([head, "|" + "---|" * len(columns), *body])


def code(text: object) -> str:
    return f"`` {text} ``" if "`" in str(text) else f"`{text}`"


def codes(texts: Iterable[object]) -> str:
    return ", ".join(map(code, texts))


def either(texts: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def number(value: float) -> str:
    return f"{int(value):,}" if value == int(value) else str(value)


def sentence(text: str) -> str:
    return capital(text) + ("" if text.endswith((".", "?")) else ".")


def link(heading: str, page: str = "") -> str:
    return f"[{heading}]({page}#{anchor_of(heading)})"


def unwrapped(text: str) -> str:
    """With each paragraph, and each item of a list, on one line."""
    return re.sub(r"(?<!\n)\n(?!\n|- ) *", " ", text.strip())


def outside_code(text: str, change: Callable[[str], str]) -> str:
    parts = re.split(r"(``.*?``|`[^`]*`)", text)
    return "".join(part if part.startswith("`") else change(part) for part in parts)


def _cell(text: str) -> str:
    return outside_code(
        " ".join(text.split()), lambda part: re.sub(r"[|*]", r"\\\g<0>", part).replace("<", "&lt;")
    )
