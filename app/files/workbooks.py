"""The sheets of an .xlsx workbook, opened so that a small file cannot cost much."""

import contextlib
import warnings
import zipfile
from collections.abc import Iterator
from typing import IO, Any

from defusedxml.ElementTree import iterparse
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet

from app.errors import UserError
from app.files.archives import Archive

# Of all that is not cells: the styles, and the lists of sheets and parts.
MAX_LAYOUT_BYTES = 8_000_000
"""Bytes in a workbook's styles and list of sheets. No part of a workbook may have a DTD."""
MAX_LAYOUT_TAGS = 100_000
"""XML tags in a workbook's styles and list of sheets."""

_COPY = "Copy the filled rows into a new file."
_OTHER_ARCHIVES = {
    "content.xml": "an OpenDocument file (.ods)",
    "Index/Document.iwa": "an Apple Numbers file",
    "Index.zip": "an Apple Numbers file",
    "word/document.xml": "a Word document",
}


@contextlib.contextmanager
def sheets_in(file: IO[bytes], source: str, max_bytes: int, advice: str) -> Iterator[list[Any]]:
    """Rows are read as they are asked for, so damage that is met within is refused too."""
    try:
        with warnings.catch_warnings(action="ignore"), _Parts(file, source) as parts:
            for name, kind in _OTHER_ARCHIVES.items():
                if name in parts.namelist():
                    raise UserError(f"{source} is {kind}. {advice}")
            if sum(it.file_size for it in parts.infolist() if _is_xml(it.filename)) > max_bytes:
                raise UserError(f"{source} unpacks to more than {max_bytes:,} bytes. {_COPY}")
            yield _Cells(file, read_only=True, data_only=True, keep_links=False).sheets(parts)
    except UserError:
        raise
    except Exception:  # A damaged workbook can fail in the zip, the XML or anywhere in openpyxl.
        raise UserError(f"{source} is damaged, or is not an .xlsx workbook. {advice}") from None


def _is_xml(name: str) -> bool:
    return name.endswith((".xml", ".rels"))


class _Parts(Archive):
    """openpyxl streams the cells through `open`, and takes all else whole through `read`."""

    def __init__(self, file: IO[bytes], source: str) -> None:
        super().__init__(file)
        self._source, self._bytes, self._tags = source, 0, 0

    def open(self, name: str | zipfile.ZipInfo, *how: Any, **options: Any) -> IO[bytes]:
        if not _is_xml(str(name)):
            raise KeyError(name)
        with super().open(name) as part:
            # Entities and defaults would multiply the size again.
            next(iterparse(part, events=["start"], forbid_dtd=True))
        return super().open(name)

    def read(self, name: str | zipfile.ZipInfo, pwd: bytes | None = None) -> bytes:
        with self.open(name) as part:
            xml = part.read(MAX_LAYOUT_BYTES + 1)
        self._bytes, self._tags = self._bytes + len(xml), self._tags + xml.count(b"<")
        if self._bytes > MAX_LAYOUT_BYTES or self._tags > MAX_LAYOUT_TAGS:
            raise UserError(
                f"{self._source} has more styles and sheets than the limit of "
                f"{MAX_LAYOUT_TAGS:,} XML tags or {MAX_LAYOUT_BYTES:,} bytes. {_COPY}"
            )
        return xml


class _Cells(ExcelReader):
    """The steps of `load_workbook` that a cell's value needs."""

    def sheets(self, parts: _Parts) -> list[Any]:
        self.archive.close()
        self.archive = parts
        self.read_manifest()
        self.read_strings()
        self.read_workbook()
        targets = [relation.target for _, relation in self.parser.find_sheets()]
        if len(set(targets)) < len(targets):
            raise ValueError("a sheet would be read again each time that it is listed")
        apply_stylesheet(parts, self.wb)  # It tells a date from a number.
        self.read_worksheets()
        sheets: list[Any] = self.wb.worksheets
        for sheet in sheets:
            sheet.reset_dimensions()  # Some programs declare the wrong size.
        return sheets

    def read_chartsheet(self, sheet: Any, rel: Any) -> None:
        """A chart has no cells."""
