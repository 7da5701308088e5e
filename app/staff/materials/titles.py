"""A title or a description belongs to one material, or a changed copy would pass for its source."""

from collections.abc import Collection
from itertools import count
from typing import Any

from app.errors import UserError
from app.files.mistakes import Shape
from app.staff.materials.kinds import PROBLEM_KIND, MaterialKind
from app.staff.materials.store import NamedMaterial

_KEYS = ("title", "description")


def unborrowed(
    kind: MaterialKind[Shape], value: Shape, others: Collection[NamedMaterial[Shape]]
) -> Shape:
    """A new material, without the words of any other. A problem needs a title, so gets a number."""
    own: dict[str, str] = {}
    for key in _KEYS:
        if _holders(key, text := getattr(value, key, ""), others):
            numbered = (f"{text[:190]} ({number})" for number in count(2))
            free = (title for title in numbered if not _holders(key, title, others))
            own[key] = next(free) if kind is PROBLEM_KIND else ""
    return value.model_copy(update=own)


def refuse_borrowed(
    value: Shape, before: NamedMaterial[Shape], others: Collection[NamedMaterial[Shape]]
) -> None:
    """Of two stored ones that already share their words, neither is known to be the copy."""
    for key in _KEYS:
        text = getattr(value, key, "")
        is_new = _plain(text) != _plain(getattr(before.value, key, ""))
        for holder in _holders(key, text, others):
            if holder.name != before.name and (is_new or holder.author is None):
                raise UserError(
                    f"Its {key} is that of {holder.name!r}. Change it, so that menus and reports "
                    "tell the two apart. Nothing is lost."
                )


def menu_labels(problems: Collection[NamedMaterial[Any]]) -> dict[str, str]:
    """By name. No two are alike, whatever titles are stored."""
    return {
        item.name: f"{item.value.title} ({item.name})" if item.author else item.value.title
        for item in problems
    }


def _holders(
    key: str, text: str, others: Collection[NamedMaterial[Shape]]
) -> list[NamedMaterial[Shape]]:
    wanted = _plain(text)
    return [item for item in others if wanted and _plain(getattr(item.value, key, "")) == wanted]


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
