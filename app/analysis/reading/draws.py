"""`draws.csv`: a row for each turn at which a trial's arrow held. It may be another tool's."""

from typing import NamedTuple

from app.analysis.reading.folder import Folder
from app.analysis.reading.sessions import SessionRow, Sessions, spelt_alike
from app.analysis.reading.table import NeededColumns
from app.errors import UserError
from app.files import cells

_NEEDED = ("participant_id", "trial", "drawn", "success")
_OPTIONAL = (
    *("session_id", "turn", "chance", "delivered", "next_message", "rater_success"),
    *("design_version", "pilot", "simulated", "condition"),
)


class DrawRow(NamedTuple):
    student: str
    session: str
    turn: int | None
    trial: str
    chance: float | None
    drawn: bool
    success: bool
    delivered: bool | None
    next_message: str
    rater_success: bool | None
    version: int | None


class DrawsFile:
    def __init__(self, folder: Folder) -> None:
        self._folder, self._table = folder, folder.table("draws", _NEEDED, _OPTIONAL)

    def rows(self) -> list[DrawRow]:
        if (table := self._table) is None:
            return []
        trials = table.filled(
            "trial", lambda cell: "" if cells.is_missing(cell) else cells.name(cell)
        )
        rows = [
            *map(
                DrawRow,
                table.filled("participant_id", cells.optional_key),
                table.read("session_id", cells.optional_key),
                table.read("turn", cells.whole()),
                spelt_alike(trials, []),
                _chances(table),
                *(table.filled(column, _flag) for column in ("drawn", "success")),
                table.read("delivered", _flag),
                table.read("next_message", cells.word),
                table.read("rater_success", _flag),
                table.read("design_version", cells.whole()),
            )
        ]
        keys = (row[:4] if row.turn is not None else place for place, row in enumerate(rows))
        table.refuse_repeats(keys, "this draw of student", "participant_id")
        return rows

    def rows_of_the_run(self, pilot: bool, real_only: bool) -> list[DrawRow]:
        if (table := self._table) is None:
            return []
        flags = (table.read(column, cells.flag) for column in ("pilot", "simulated"))
        rows = zip(self.rows(), *flags, strict=True)
        return [
            row
            for row, piloted, made_up in rows
            if piloted == pilot and not (made_up and real_only)
        ]

    def as_sessions(self, condition: str) -> Sessions:
        """Where nothing else says who took part. `condition` is for a file that names none."""
        if (table := self._table) is None:
            raise UserError(f"{self._folder.copies('draws')[0]} has no sheet draws.")
        facts = zip(
            table.filled("participant_id", cells.optional_key),
            table.numbers,
            table.read("condition", cells.name),
            table.read("design_version", cells.whole()),
            *(table.read(column, cells.flag) for column in ("pilot", "simulated")),
            strict=True,
        )
        sessions = {
            student: SessionRow(
                student,
                row,
                given or condition,
                pilot=pilot,
                design_version=version,
                simulated=simulated,
            )
            for student, row, given, version, pilot, simulated in facts
        }
        return Sessions(self._folder.path / self._folder.roster, table.columns.keys(), sessions)


def _flag(cell: str) -> bool | None:
    return None if cells.is_missing(cell) else cells.flag(cell)


def _chances(table: NeededColumns) -> list[float | None]:
    def read(cell: str) -> float | None:
        is_percent = cell.strip().endswith("%")
        chance = cells.number(cell.strip().removesuffix("%"))
        if chance is not None and not 0 < (chance := chance / 100 if is_percent else chance) < 1:
            raise ValueError("is not between 0 and 1")
        return chance

    chances = table.read("chance", read)
    return [*table.filled("chance", read)] if any(chances) else chances
