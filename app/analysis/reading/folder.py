"""Which files an export's folder holds, in whatever letter case."""

from collections.abc import Sequence
from pathlib import Path

from app.analysis.reading.records import is_unedited_workbook
from app.analysis.reading.table import NeededColumns, read_columns
from app.errors import UserError
from app.files.manifest import MANIFEST, read_manifest, sha256_of

WORKBOOK = "study.xlsx"
_IN_WORKBOOK = ("sessions", "turns", "responses", "tests", "outcomes", "steps")
_SAVED_BY_HAND = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


class Folder:
    """It also keeps what a reader should be told of the files."""

    def __init__(self, given: Path) -> None:
        """`given` is the folder, or a file of sessions, outcomes or draws in it."""
        try:
            named = given if given.is_file() else None
            self.path = given.parent if named else given
            self._files = sorted(it for it in self.path.iterdir() if it.is_file())
        except OSError as error:
            raise UserError(f"Cannot read {given}: {error.strerror}.") from None
        kinds = (kind for kind in ("outcomes", "draws") if named and kind in given.name.lower())
        self._given = dict.fromkeys(kinds, given)
        self.named = None if self._given else named
        self.warnings: list[str] = []
        self.sources: dict[str, str] = {}
        self._exported = read_manifest(self.path / MANIFEST) or {}
        self._changed: dict[str, bool] = {}

    @property
    def roster(self) -> str:
        """The file that says who took part."""
        return self.sources.get("sessions") or self.sources.get("outcomes") or self.sources["draws"]

    def is_changed(self, path: Path) -> bool | None:
        """Since the export. None if no manifest lists it."""
        if path.name in self._exported and path.name not in self._changed:
            self._changed[path.name] = sha256_of(path) != self._exported[path.name]
        return self._changed.get(path.name)

    def may_be_changed(self, path: Path) -> bool:
        changed = self.is_changed(path)
        return not is_unedited_workbook(path) if changed is None else changed

    def is_unlisted(self, path: Path) -> bool:
        """In an export whose manifest does not know it, so someone saved it there."""
        return bool(self._exported) and path.name not in self._exported

    def changed_files(self) -> list[str]:
        """Of the tables."""
        tables = (file for file in self._files if file.suffix in (".csv", ".xlsx"))
        return [file.name for file in tables if self.is_changed(file)]

    def called(self, *names: str) -> list[Path]:
        """In the order of the names. The export's own spelling comes before any other."""
        files = sorted(self._files, key=lambda it: it.name not in names)
        return [file for name in names for file in files if file.name.lower() == name]

    def copies(self, table: str) -> list[Path]:
        """The files that may hold a table, the most exact first."""
        if table in self._given:
            return [self._given[table]]
        names = [f"{table}.csv", f"{table}-spreadsheet.csv"]
        if table in _IN_WORKBOOK:
            names.append(WORKBOOK)
        if table in ("sessions", "outcomes", "participants", "draws"):
            names += [f"{table}.xlsx", f"{table}-spreadsheet.xlsx"]
        return self.called(*names)

    def stray_copies(self) -> list[str]:
        """Such as `sessions (scored).csv`."""
        known = self.copies("sessions")
        return [
            file.name
            for file in self._files
            if file not in known
            and file.name.lower().startswith(("sessions", "study"))
            and file.suffix.lower() in _SAVED_BY_HAND
        ]

    def table(
        self, name: str, needed: Sequence[str], optional: Sequence[str] = ()
    ) -> NeededColumns | None:
        """A table that was read before comes from the same copy."""
        for path in sorted(self.copies(name), key=lambda copy: copy.name != self.sources.get(name)):
            if table := read_columns(path, name, needed, optional):
                self.sources[name] = path.name
                return table
        return None

    def warn_of_strangers(self, table: NeededColumns, rows: int) -> None:
        if rows:
            self.warnings.append(
                f"{table.source} has {rows:,} row{'s' * (rows > 1)} whose session is not in "
                f"{self.roster}, and {'they are' if rows > 1 else 'it is'} left out."
            )
