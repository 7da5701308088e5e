"""A file of JSON lines that only grows, and whose last line a kill may have torn."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, Generic

from pydantic import ValidationError

from app.errors import UserError
from app.files.mistakes import Shape

MAX_LINE_BYTES = 500_000_000
"""Bytes in one line of a run's `items.jsonl` or `calls.jsonl`."""


class Lines(Generic[Shape]):
    def __init__(self, path: Path, shape: type[Shape]) -> None:
        self.path, self._shape = path, shape
        self._file: BinaryIO | None = None

    def __iter__(self) -> Iterator[Shape]:
        return (line for _, line in self.placed())

    def placed(self) -> Iterator[tuple[int, Shape]]:
        """Each whole line, after its offset."""
        offset = 0
        with contextlib.suppress(FileNotFoundError), self.path.open("rb") as file:
            for number, line in enumerate(self._each(file), 1):
                if line.endswith(b"\n") and line.strip():
                    yield offset, self._parsed(line, f"line {number}")
                offset += len(line)

    def at(self, offset: int) -> Shape:
        with self.path.open("rb") as file:
            file.seek(offset)
            return self._parsed(next(self._each(file), b""), f"byte {offset}")

    @contextlib.contextmanager
    def growing(self) -> Iterator[None]:
        with self.path.open("a+b") as self._file:
            self._file.seek(0)
            whole = (it for it in self._each(self._file) if it.endswith(b"\n"))
            self._file.truncate(sum(map(len, whole)))
            try:
                yield
            finally:
                self.sync()
                self._file = None

    def add(self, line: Shape) -> None:
        """Safe from a kill when this returns, and from a power cut after `sync`."""
        assert self._file, "the file is not open"
        self._file.write(line.model_dump_json().encode() + b"\n")
        self._file.flush()

    def sync(self) -> None:
        if self._file:
            os.fsync(self._file.fileno())

    def rewrite(self, lines: Iterable[Shape]) -> None:
        replace(self.path, (it.model_dump_json().encode() + b"\n" for it in lines))

    def _each(self, file: BinaryIO) -> Iterator[bytes]:
        while line := file.readline(MAX_LINE_BYTES + 1):
            if len(line) > MAX_LINE_BYTES:
                raise UserError(
                    f"{self.path} has a line over the limit of {MAX_LINE_BYTES:,} bytes. Remove it."
                )
            yield line

    def _parsed(self, line: bytes, where: str) -> Shape:
        try:
            return self._shape.model_validate_json(line)
        except ValidationError:
            raise UserError(
                f"{self.path}, {where}: this line is damaged, or is from a later version of "
                "StratL. Remove it, and the run will make it again."
            ) from None


def replace(path: Path, pieces: Iterable[bytes]) -> None:
    """A reader, or a kill, finds the old file or the new one."""
    fresh = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with fresh.open("wb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        fresh.replace(path)
    finally:
        fresh.unlink(missing_ok=True)
