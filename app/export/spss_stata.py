"""SPSS and Stata files. Their libraries need a table whole, so one at a time is in memory.

Stata's files are for Stata 14 or later, and hold text exactly. SPSS loses trailing spaces, and cuts
text at 32,767 bytes. In both, missing text is the same as empty. A variable's label is one line of
255 bytes in SPSS and {_STATA_LABEL_CHARACTERS} characters in Stata, and a value's is 120 and
{_STATA_VALUE_LABEL} bytes. Whatever is cut ends in `…`, and the codebook has it whole.
"""

import pickle
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from app.export.columns import (
    CATEGORY,
    DECIMAL,
    INTEGER,
    NAME,
    SCALE,
    TEXT,
    TIME,
    Column,
    ExportTable,
    Row,
)

if TYPE_CHECKING:
    from pandas import DataFrame

# In bytes of UTF-8.
_SPSS_TEXT, _SPSS_LABEL, _SPSS_VALUE_LABEL = 32_767, 255, 120
_STATA_VALUE_LABEL = 300  # A variable's labels may take 32,000 in all, and a scale has up to 101.
_STATA_LABEL_CHARACTERS = 80


class LabelledTable:
    """Its rows wait on disk until it is written."""

    def __init__(self, table: ExportTable, spool: Path) -> None:
        columns = (replace(column, name=column.variable or column.name) for column in table.columns)
        self.table, self._batches = replace(table, columns=tuple(columns)), 0
        self._spool = spool / f"{table.name}.rows"
        self._spool.touch()
        self._numbers = {
            column.name: {word: number for number, word in enumerate(column.values, start=1)}
            for column in table.columns
            if column.type is CATEGORY
        }

    def add(self, rows: Sequence[Row]) -> None:
        with self._spool.open("ab") as file:
            pickle.dump(rows, file)
        self._batches += 1

    def close(self) -> None:
        self._spool.unlink()

    def write_spss(self, path: Path) -> None:
        import pyreadstat

        columns = self.table.columns
        frame = self._frame(longest_text=_SPSS_TEXT)
        words = [it.name for it in columns if it.type in (NAME, TEXT)]
        measures = {INTEGER: "scale", DECIMAL: "scale", TIME: "scale", SCALE: "ordinal"}
        formats = {TIME: "DATETIME24.3", DECIMAL: "F10.2"}
        try:
            pyreadstat.write_sav(
                frame,
                path,
                column_labels=[_cut(_line(it.label), _SPSS_LABEL) for it in columns],
                variable_value_labels=self._value_labels(_SPSS_VALUE_LABEL),
                variable_measure={it.name: measures.get(it.type, "nominal") for it in columns},
                variable_format={
                    it.name: formats.get(it.type, "F10.0") for it in columns if it.name not in words
                },
                variable_display_width=dict.fromkeys(words, 24),
                row_compress=True,  # Each text is padded to the longest in its column.
            )
        except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
            raise OSError(0, f"{path.name}: {error}") from error

    def write_stata(self, path: Path) -> None:
        columns = self.table.columns
        frame = self._frame()
        # By pandas, because pyreadstat would pad each text to the longest in its column.
        frame.to_stata(
            path,
            version=118,  # Stata 14, the first with Unicode.
            write_index=False,
            variable_labels={it.name: _line(it.label, _STATA_LABEL_CHARACTERS) for it in columns},
            value_labels=self._value_labels(_STATA_VALUE_LABEL),
            convert_dates={it.name: "tc" for it in columns if it.type is TIME},
            convert_strl=[it.name for it in columns if it.type is TEXT],
        )

    def _frame(self, longest_text: int | None = None) -> "DataFrame":
        import pandas

        def series(column: Column, cells: Sequence[Any]) -> Any:
            if column.type is TIME:
                times = [cell and cell.removesuffix("Z") for cell in cells]
                return pandas.Series(times, dtype="datetime64[ms]")
            if column.type is NAME:
                return pandas.Series([sys.intern(cell or "") for cell in cells], dtype=object)
            if column.type is TEXT:
                texts = [_cut(cell or "", longest_text) for cell in cells]
                return pandas.Series(texts, dtype=object)
            if column.type is CATEGORY:
                known = self._numbers[column.name]
                cells = [cell and known.setdefault(cell, len(known) + 1) for cell in cells]
            return pandas.Series(cells, dtype="float64" if column.type is DECIMAL else "Int32")

        def part(rows: Sequence[Row]) -> "DataFrame":
            columns = enumerate(self.table.columns)
            return pandas.DataFrame(
                {it.name: series(it, [row[place] for row in rows]) for place, it in columns}
            )

        with self._spool.open("rb") as file:
            parts = [part(pickle.load(file)) for _ in range(self._batches)]
        return pandas.concat([part([]), *parts], ignore_index=True)

    def _value_labels(self, longest: int) -> dict[Any, dict[float, str]]:
        labels: dict[Any, dict[float, str]] = {}
        for column in self.table.columns:
            if column.type is CATEGORY:
                named = {number: word for word, number in self._numbers[column.name].items()}
            else:
                named = {int(value): label for value, label in column.values.items()}
            if named:
                labels[column.name] = {key: _cut(_line(it), longest) for key, it in named.items()}
        return labels


def _line(label: str, characters: int = 1000) -> str:
    line = " ".join(label.split())
    return line if len(line) <= characters else f"{line[: characters - 1]}…"


def _cut(text: str, size: int | None) -> str:
    """To `size` bytes, and never in the middle of a character."""
    if size is None or len(text.encode()) <= size:
        return text
    return text.encode()[: size - len("…".encode())].decode(errors="ignore") + "…"
