"""What a staff page's form sent, as sound text."""

import re
from collections import defaultdict
from typing import Annotated

from fastapi import Depends, Request
from starlette.datastructures import FormData, UploadFile

from app.content.figure_files import MAX_FIGURES
from app.errors import UserError
from app.files.decoding import storable

MAX_FIELDS = 20_000
"""Fields in a form under `/staff`."""


class Fields:
    def __init__(self, form: FormData) -> None:
        self._texts: dict[str, list[str]] = defaultdict(list)
        self.file: UploadFile | None = None
        self._files: list[UploadFile] = []
        for name, value in form.multi_items():
            if isinstance(value, UploadFile):
                self.file = value
                self._files.append(value)
            else:
                # A form sends each line break as two characters.
                self._texts[name].append(storable(value.replace("\r\n", "\n")))

    def all(self, name: str) -> list[str]:
        return self._texts.get(name, [])

    def text(self, name: str) -> str:
        """Empty if it is missing or blank."""
        return next((text for text in self.all(name) if text.strip()), "")

    def number(self, name: str) -> int | None:
        """None unless it is a whole number that any database column holds."""
        text = self.text(name).strip()
        return int(text) if re.fullmatch("[0-9]{1,9}", text) else None

    async def upload(self, max_bytes: int) -> tuple[bytes, str]:
        """Its bytes and its name. One more than `max_bytes` shows that it has more."""
        if self.file is None or not self.file.filename:
            raise UserError("Choose a file first.")
        return await self.file.read(max_bytes + 1), self.file.filename[:100]

    async def uploads(self, max_bytes: int) -> list[tuple[str, bytes]]:
        """Each one's name and bytes, as above."""
        if not (chosen := [file for file in self._files if file.filename]):
            raise UserError("Choose a file first.")
        return [(str(file.filename)[:255], await file.read(max_bytes + 1)) for file in chosen]


async def submitted(request: Request) -> Fields:
    most = 1 + MAX_FIGURES if request.url.path.endswith("/-/import") else 1
    return Fields(await request.form(max_files=most, max_fields=MAX_FIELDS))


Submitted = Annotated[Fields, Depends(submitted)]
