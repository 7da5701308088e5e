"""After erasing: the same words, wherever else in the data folder StratL has put them."""

import asyncio
import sqlite3
from collections.abc import Collection
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from app.db.copying import connected, stored_tables
from app.db.database import Database, cause_of
from app.db.tables import Participant, SchoolClass, Study
from app.errors import UserError
from app.files.scratch import tidy_data_folder

_IN_STUDIES = sa.text(
    "SELECT participants.id, slug FROM participants "
    "JOIN classes ON classes.id = class_id JOIN studies ON studies.id = study_id"
)
_IDS_AT_ONCE = 500


def copies_before_upgrades(data_dir: Path) -> list[Path]:
    """They hold students' words, so erasing and withdrawing reach into them."""
    return sorted(data_dir.glob("backups/before-upgrade-*.sqlite3"))


async def erase_leftovers(database: Database, data_dir: Path) -> None:
    """Call it after the commit. It goes by what is stored, so it also finishes an earlier try."""
    await database.wipe_log()
    await asyncio.to_thread(tidy_data_folder, data_dir)
    if not (copies := copies_before_upgrades(data_dir)):
        return
    erased = Study.erased_at.is_not(None)
    async with database.snapshot() as db:
        slugs = {*await db.scalars(sa.select(Study.slug).where(erased))}
        everyone = sa.select(Participant.id).join(SchoolClass).join(Study)
        withdrawn = {*await db.scalars(everyone.where(Participant.withdrawn_at.is_not(None)))}
        # A study may be opened again after it was erased.
        came_later = {*await db.scalars(everyone.where(erased))}
    failures = []
    for copy in copies:
        try:
            await asyncio.to_thread(_erase_from, copy, slugs, withdrawn, came_later)
        except (OSError, sqlite3.Error, DBAPIError) as error:
            failures.append(f"{copy} ({cause_of(error)})")
    if failures:
        raise UserError(
            f"It is erased from the database, but not from {' or '.join(failures)}. "
            "Delete that old copy by hand."
        )


def _erase_from(
    copy: Path, slugs: Collection[str], withdrawn: Collection[str], came_later: Collection[str]
) -> None:
    with connected(copy) as file:
        file.exec_driver_sql("PRAGMA secure_delete = 1")
        ids = [
            participant
            for participant, slug in file.execute(_IN_STUDIES)
            if participant in withdrawn or (slug in slugs and participant not in came_later)
        ]
        tables = stored_tables(file)
        for start in range(0, len(ids), _IDS_AT_ONCE):
            _remove(file, tables, ids[start : start + _IDS_AT_ONCE])


def _remove(file: sa.Connection, tables: dict[str, sa.Table], ids: list[str]) -> None:
    """With all that refers to them, by the copy's own keys, since it may be of any version."""
    participants = tables["participants"]
    doomed: dict[sa.Table, sa.ColumnElement[bool]] = {participants: participants.c.id.in_(ids)}
    if (gatherings := tables.get("gatherings")) is not None:
        # The titles of a class's approaches may have been taken from their words.
        classes = sa.select(participants.c.class_id).where(doomed[participants])
        doomed[gatherings] = gatherings.c.class_id.in_(classes)
    if (decisions := tables.get("mark_decisions")) is not None:
        # Any of their study's may quote them, and none refers to a student.
        theirs = sa.select(tables["classes"].c.study_id).join(participants)
        studies = {*file.scalars(theirs.where(doomed[participants]))}  # While they are there.
        doomed[decisions] = decisions.c.study_id.in_(studies)
    for table in tables.values():
        for key in table.foreign_key_constraints:
            if key.referred_table in doomed and key.referred_table is not table:
                referred = sa.select(*(part.column for part in key.elements))
                own = sa.tuple_(*(part.parent for part in key.elements))
                refers = own.in_(referred.where(doomed[key.referred_table]))
                doomed[table] = doomed.get(table, sa.false()) | refers
    for table in reversed(tables.values()):
        if table in doomed:
            file.execute(sa.delete(table).where(doomed[table]))
