"""What a staff page's form sent, as sound text."""

import asyncio
import re
from collections import defaultdict
from typing import Annotated

from fastapi import Depends, Request
from starlette.datastructures import FormData, UploadFile

from app.errors import UserError
from app.files.decoding import storable
from app.files.reading import as_text
from app.files.yaml_documents import MAX_YAML_BYTES, Document, parse_yaml

MAX_FIELDS = 20_000


class Fields:
    def __init__(self, form: FormData) -> None:
        self._texts: dict[str, list[str]] = defaultdict(list)
        self.file: UploadFile | None = None
        for name, value in form.multi_items():
            if isinstance(value, UploadFile):
                self.file = value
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

    async def document(self) -> Document:
        data, name = await self.upload(MAX_YAML_BYTES)
        return await asyncio.to_thread(parse_yaml, as_text(data, name, MAX_YAML_BYTES), name)


async def submitted(request: Request) -> Fields:
    return Fields(await request.form(max_files=1, max_fields=MAX_FIELDS))


Submitted = Annotated[Fields, Depends(submitted)]
