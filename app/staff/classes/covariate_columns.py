"""Which of a file's columns a study takes: its covariates, and a list's allocation."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from app.errors import UserError
from app.files import cells
from app.files.mistakes import suggestion
from app.files.tables import Row
from app.render.wording import counted, listed
from app.staff.classes.covariate_values import (
    Column,
    WrongValue,
    arm_in,
    arms_of,
    looks_like_names,
    values_of,
)
from app.staff.classes.list_columns import ColumnDoubt, columns_headed
from app.staff.classes.list_headings import NAMING, kind_of
from app.study.design import THEN
from app.study.protocol import Protocol
from app.study.randomisation import balanced_orders
from app.study.subscales import measured_names

ARM = "arm"  # No covariate may have this name, so the allocation travels with them.
NO_COLUMN = "none"
_HEADS_ARMS = (ARM, "condition", "allocation", "treatment", "bedingung", "bras")
# These may head classes, or anything else, so their cells must say.
_MAY_HEAD_ARMS = ("group", "gruppe", "groupe", "order", "sequence")

Values = dict[str, str]  # One student's, by a covariate's name or ARM.


@dataclass(frozen=True)
class Wanted:
    """What a study asks to be told about each student."""

    covariates: tuple[str, ...] = ()
    strata: tuple[str, ...] = ()
    arms: tuple[str, ...] = ()  # Empty unless a list assigns them.

    @classmethod
    def by(cls, protocol: Protocol) -> "Wanted":
        """From its file, since a draft has no design yet."""
        named = dict.fromkeys((*protocol.stratify_by, *protocol.analysis.covariates))
        measured = measured_names(protocol.schedule)
        arms = [condition.name for condition in protocol.conditions]
        if protocol.crossover:
            arms = [*map(THEN.join, balanced_orders(arms))]
        return cls(
            tuple(name for name in named if name not in measured),
            protocol.stratify_by,
            tuple(arms) if protocol.assign_by == "list" else (),
        )

    @property
    def names(self) -> tuple[str, ...]:
        return (ARM, *self.covariates) if self.arms else self.covariates

    @property
    def of_a_teacher(self) -> "Wanted":
        return replace(self, arms=())

    def is_needed_to_assign(self, name: str) -> bool:
        return name == ARM or name in self.strata

    def check_known(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.names:
                advice = suggestion(name, self.names)
                raise UserError(f"This study takes no column {name[:64]!r}; {advice}")


def columns_by_heading(
    wanted: Wanted, header: Row | None, rows: Sequence[Row], settled: Collection[str]
) -> dict[str, int]:
    """Of the names that the user has not `settled`."""
    found = {}
    for name in wanted.names:
        if header is None or name in settled:
            continue
        places = _of_arms(wanted, header, rows) if name == ARM else columns_headed(name, header)
        if len(places) > 1:
            first, second = (place + 1 for place in sorted(places)[:2])
            raise ColumnDoubt(f"columns {first} and {second} could both hold {name}.")
        if places:
            found[name] = places[0]
    return found


def headed_as_wanted(wanted: Wanted, header: Row | None) -> set[int]:
    headings = (*wanted.covariates, *(_HEADS_ARMS + _MAY_HEAD_ARMS if wanted.arms else ()))
    return {place for each in headings if header for place in columns_headed(each, header)}


def _of_arms(wanted: Wanted, header: Row, rows: Sequence[Row]) -> list[int]:
    def headed(headings: Iterable[str]) -> list[int]:
        free = (heading for heading in headings if heading not in wanted.covariates)
        return [place for heading in free for place in columns_headed(heading, header)]

    def with_arms(places: list[int]) -> list[int]:
        return [at for at in places if any(arm_in(row.cell(at), wanted.arms) for row in rows)]

    sure = headed(_HEADS_ARMS)
    return with_arms(sure) or with_arms(headed(_MAY_HEAD_ARMS)) or sure


def values_in(
    wanted: Wanted,
    columns: Mapping[str, int],
    header: Row | None,
    rows: Sequence[Row],
    names: Sequence[int],
    separator: str,
) -> dict[int, Values]:
    """By row number. `names` are the columns of the students' names. May raise `WrongValue`."""
    for row in rows if columns and header and separator.startswith(",") else ():
        if header and len(row.cells) > len(header.cells):
            raise WrongValue(
                row.number,
                "there are more cells than the header has. Put a value that holds a comma in "
                "quotation marks, or give each column a heading.",
            )
    for name, place in columns.items():
        if rows and (place in names or (header and kind_of(header.cell(place)) in NAMING)):
            raise _never_stored(name, rows[0].number)
    typed = {name: {row.number: row.cell(at) for row in rows} for name, at in columns.items()}
    known = {row.number: " ".join(map(row.cell, names)) for row in rows}
    return checked_values(wanted, typed, known, separator)


def checked_values(
    wanted: Wanted, typed: Mapping[str, Column], names: Column, separator: str = ""
) -> dict[int, Values]:
    """By row number, for each row of `names`. May raise `WrongValue`."""
    found: dict[int, Values] = {row: {} for row in names}
    for name, column in typed.items():
        if name != ARM and looks_like_names(column, names):
            first = min(row for row, cell in column.items() if not cells.is_missing(cell))
            raise _never_stored(name, first)
        read = arms_of(column, wanted.arms) if name == ARM else values_of(name, column, separator)
        for row, value in read.items():
            found[row][name] = value
    return found


def _never_stored(name: str, row: int) -> WrongValue:
    return WrongValue(
        row,
        f"the column for {name} looks like people's names or addresses, which are never stored. "
        "If it holds categories, give them as short labels, such as s1 and s2.",
    )


def lacking(wanted: Wanted, values: Sequence[Values], later: Collection[str]) -> str:
    """Why these students could not be assigned as the study means them to be, or else empty."""
    for name in wanted.names:
        is_given = name in later or any(name in own for own in values)
        if wanted.is_needed_to_assign(name) and not is_given:
            why = "a list assigns its students" if name == ARM else "it stratifies by that"
            return f"The list gives no {name}, which the study needs because {why}."
    return ""


def notes_on_gaps(wanted: Wanted, values: Sequence[Values]) -> list[str]:
    """Of the students who get new codes."""
    notes, absent = [], []
    for name in wanted.names:
        without = sum(name not in own for own in values)
        gap = f"No {name} is given for {counted(without, 'new student')}."
        if without and name == ARM:
            notes.append(f"{gap} They cannot start until a researcher adds it.")
        elif without and name in wanted.strata:
            notes.append(
                f"{gap} Unless it is added before they start, they are a stratum of their own."
            )
        elif without:
            absent.append(f"{name} for {counted(without, 'new student')}")
    if absent:
        notes.append(f"Not given: {listed(absent)}. A researcher can add that later, from a file.")
    return notes
