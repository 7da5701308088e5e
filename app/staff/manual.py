"""The manual's files, as far as one member of staff may read them."""

import posixpath
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from app.db.tables import Role

if TYPE_CHECKING:
    from app.text.manual import ManualPage

CONTENTS = "README"
# A rater who knew the tutors could tell them apart, and the other pages describe them.
RATERS_PAGE = "scoring"


class Manual:
    """A name from a request is only ever looked up among the files, and never joined to a path."""

    def __init__(self, folder: Path, role: str, address: str) -> None:
        self._address, self._is_blind = address, role == Role.RATER
        files = [*folder.glob("*.md"), *folder.glob("reference/*.md")]
        self.pages = {file.relative_to(folder).with_suffix("").as_posix(): file for file in files}
        self.images = {file.name: file for file in folder.glob("images/*.png")}
        if self._is_blind:
            self.pages = {RATERS_PAGE: self.pages[RATERS_PAGE]}
            text = self._source(RATERS_PAGE)
            self.images = {
                name: file for name, file in self.images.items() if f"images/{name}" in text
            }

    def read(self, name: str) -> "ManualPage":
        from app.text.manual import render_manual  # A server that shows no page does without it.

        return render_manual(
            self._source(name),
            link_to=lambda written: self._link_to(name, written),
            image_at=lambda written: self._image_at(name, written),
        )

    def _source(self, name: str) -> str:
        return self.pages[name].read_text(encoding="utf-8")

    def _link_to(self, page: str, written: str) -> str | None:
        if written.startswith("#"):
            return written
        if written.startswith(("https://", "http://")):
            return None if self._is_blind else written
        path, anchor = _from_the_top(page, written), urlsplit(written).fragment
        name = path.removesuffix(".md")
        if name == path or name not in self.pages:
            return self._image_at(page, written)
        address = f"{self._address}/{'' if name == CONTENTS else name}"
        return f"{address}#{anchor}" if anchor else address

    def _image_at(self, page: str, written: str) -> str | None:
        folder, name = posixpath.split(_from_the_top(page, written))
        if folder == "images" and name in self.images:
            return f"{self._address}/images/{name}"
        return None


def _from_the_top(page: str, written: str) -> str:
    """The path within the manual's folder of what a page refers to."""
    path = unquote(written.partition("#")[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path))
