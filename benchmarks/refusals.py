"""How long each oversized or explosive file takes to be refused, or to be read if it is allowed.

python -m benchmarks.refusals
"""

import io
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import openpyxl

from app.analysis.reading.table import read_columns
from app.errors import UserError
from app.files.reading import MAX_JSON_LINES_BYTES
from app.files.yaml_documents import MAX_YAML_BYTES
from app.lab.duet.problem_files import read_problems
from app.moments.reading import read_moments
from app.staff.classes.class_list import MAX_CLASS_LIST_BYTES, read_class_list
from app.tutor.strategies.check import strategy_warnings
from app.tutor.strategies.strategy import load_strategy

SHEET, BOOK, STYLES = "xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/styles.xml"

Read = Callable[[Path], object]


def workbook_parts() -> dict[str, bytes]:
    """Of a small workbook that every reader of tables takes."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.worksheets[0].append(["Name", "problem", "answer"])
    book.worksheets[0].append(["Anna", "1 + 1?", 2])
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts: Mapping[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in parts.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return file.getvalue()


def workbook_with(*additions: tuple[str, bytes, bytes]) -> bytes:
    """Each names a part, a place in it, and what to put before that."""
    parts = workbook_parts()
    for name, place, added in additions:
        assert place in parts[name]
        parts[name] = parts[name].replace(place, added + place, 1)
    return zipped(parts)


def class_list(path: Path) -> object:
    return read_class_list(path.read_bytes(), path.name)


def export(path: Path) -> object:
    return read_columns(path, "sessions", ["name", "problem"])


def strategy(path: Path) -> object:
    return strategy_warnings(load_strategy(str(path)))


_END = b"</sheetData>"
_AGAIN = (
    b'<sheet name="s" sheetId="2" r:id="rId1" '
    b'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"/>'
)
_ENTITIES = b'<!DOCTYPE a [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]>'
WORKBOOKS: dict[str, Callable[[], bytes]] = {
    "row 999,999,999": lambda: workbook_with((SHEET, _END, b'<row r="999999999"/>')),
    "a million styles": lambda: workbook_with((STYLES, b"</cellXfs>", b"<xf/>" * 10**6)),
    "a million empty cells": lambda: workbook_with(
        (SHEET, _END, b"<row>" + b"<c/>" * 10**6 + b"</row>")
    ),
    "one sheet listed 100 times": lambda: workbook_with(
        (BOOK, b"</sheets>", _AGAIN * 100), (SHEET, b"<dimension", b"<a/>" * 10**5)
    ),
    "entities": lambda: workbook_with((SHEET, b"<worksheet", _ENTITIES)),
    "packed with bzip2": lambda: zipped(workbook_parts(), zipfile.ZIP_BZIP2),
}


def files() -> Iterator[tuple[str, Read, bytes]]:
    for name, make in WORKBOOKS.items():
        yield from ((name, read, make()) for read in (class_list, export))
    yield "a zip bomb", class_list, workbook_with((SHEET, _END, b" " * 10**8))
    yield "too large", class_list, b"a" * (MAX_CLASS_LIST_BYTES + 1)
    yield "too many rows", class_list, b"Anna\n" * 100_000
    yield "100,000 columns", export, b"name,problem" + b"," * 10**5 + b"\na,b" * 20_000
    yield "too large", strategy, b"a" * (MAX_YAML_BYTES + 1)
    yield "aliases", strategy, b"a: &a [x, x]\nb: [*a, *a]"
    yield "too deep", strategy, b"[" * MAX_YAML_BYTES
    yield "127,000 values", strategy, b"start: [%s]" % (b"a," * 127_000)
    arrows = (b"- {from: any, when: %s, to: hint}\n" % bytes([97 + n % 13]) for n in range(7000))
    yield "7,000 arrows", strategy, b"name: a\nstart: hint\narrows:\n" + b"".join(arrows)
    for read in (read_moments, read_problems):
        yield "too large", read, b"{" * (MAX_JSON_LINES_BYTES + 1)
        yield "only line breaks", read, b"\n" * MAX_JSON_LINES_BYTES
    yield "only accents", read_problems, b"\xe9" * MAX_JSON_LINES_BYTES
    yield "too deep", read_moments, b'{"a":' * 10**6
    yield "a million wrong turns", read_moments, b'{"context": [%s1]}' % (b"1," * 10**6)
    for method in (zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2):
        yield "a zip bomb", read_moments, zipped({"moments.jsonl": b" " * 3 * 10**8}, method)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file")
        for name, read, data in files():
            path.write_bytes(data)
            began, said = time.process_time(), "read"
            try:
                read(path)
            except UserError as error:
                said = str(error).replace(f"{folder}/", "").replace("\n", " ")
            seconds = time.process_time() - began
            print(f"{seconds:6.2f} s  {read.__name__}, {name}: {said[:130]}", flush=True)


if __name__ == "__main__":
    main()
