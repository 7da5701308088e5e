"""Have pictures decoded by another process, which a crafted one can neither hold up nor harm."""

import base64
import json
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

from app.errors import UserError
from app.files.pictures.picture import MAX_PICTURE_BYTES, Picture, ending_of, id_of
from app.loop import PYTHON_MODULE

MAX_SECONDS_EACH = 15
"""Seconds to read one picture."""
MAX_SECONDS = 120
"""Seconds to read all the pictures beside one file."""


class PictureFile(NamedTuple):
    name: str
    data: bytes
    id: str | None = None  # If StratL wrote it.


class PictureRefused(UserError):
    def __init__(self, file: PictureFile, cause: str) -> None:
        self.file = file
        super().__init__(f"{file.name[:100]} {cause}.")


def read_pictures(files: Sequence[PictureFile]) -> list[Picture]:
    """It waits for the process, so a server calls it on a thread."""
    for file in files:
        if len(file.data) > MAX_PICTURE_BYTES:
            raise PictureRefused(file, f"is larger than the limit of {MAX_PICTURE_BYTES:,} bytes")
        if file.id and id_of(file.data, ending_of(file.id)) != file.id:
            raise PictureRefused(file, "has been changed or cut short: it does not match its name")
    if not files:
        return []
    orders = (
        {"data": base64.b64encode(file.data).decode(), "id": file.id, "seconds": MAX_SECONDS_EACH}
        for file in files
    )
    try:
        done = subprocess.run(
            [*PYTHON_MODULE, "app.files.pictures.process"],
            input="".join(f"{json.dumps(order)}\n" for order in orders).encode(),
            capture_output=True,
            timeout=MAX_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise UserError(
            f"The pictures take more than the limit of {MAX_SECONDS} s to read."
        ) from None
    answers, pictures = map(json.loads, done.stdout.split(b"\n")[:-1]), []
    for file in files:
        answer = next(answers, None) or {"cause": _why_it_ended(done.stderr)}
        if "cause" in answer:
            raise PictureRefused(file, answer["cause"])
        content, flat = (base64.b64decode(answer[key]) for key in ("content", "flat"))
        pictures.append(Picture(answer["id"], content, flat))
    return pictures


def _why_it_ended(errors: bytes) -> str:
    if b"Timeout (" in errors:
        return f"takes more than the limit of {MAX_SECONDS_EACH} s to draw. Export it as a PNG"
    last = errors.decode(errors="replace").strip().rpartition("\n")[2]
    return f"is damaged, or needs too much memory to draw ({last[:100] or 'its reader stopped'})"
