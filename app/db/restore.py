"""Add a backup's studies to a database that may be in use. It replaces nobody's work."""

import itertools
import re
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DataError, IntegrityError

from app.db.backup import BESIDE_THE_DATABASE, Held, contents
from app.db.copying import Row, add_rows, rows_of, sqlite_insert, stored_tables
from app.db.database import Database, cause_of
from app.db.loose_rows import BULK, in_slices, with_loose_rows
from app.db.tables import Role
from app.errors import UserError
from app.files.mistakes import suggestion
from app.study.demo import DEMO
from app.text.figures import FIGURE_ID

# A sign-in or a link that has ended must not come back to life.
LEFT_BEHIND = ("sign_ins", "links", "projector_links", "guessers")
_WORKBENCH = ("materials", "trial_turns")
# More studies, designs or gatherings than a server makes while a restore is prepared.
_IDS_MEANWHILE = 1000


@dataclass
class Restored:
    studies: list[Held]
    accounts: int = 0
    runs: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


async def restore(database: Database, backup: sa.Connection, slugs: Collection[str]) -> Restored:
    """With no `slugs`, every study and the workbench. It happens whole or not at all."""
    held = {it.study: it for it in contents(backup)}
    wanted = list(dict.fromkeys(slug.lower() for slug in slugs))
    for slug in wanted:
        if slug not in held:
            raise UserError(f"The backup has no study {slug!r}; {suggestion(slug, list(held))}")
    restored = Restored([held[slug] for slug in wanted or held])
    merge = _Merge(backup, restored, database.file, whole=not wanted)
    try:
        async with with_loose_rows(database):
            async with database.write() as db:
                await (await db.connection()).run_sync(merge.reserve_ids)
            merge.prepare()
            async with database.write() as db:
                await (await db.connection()).run_sync(merge.run)
    except (IntegrityError, DataError, sqlite3.IntegrityError) as error:
        raise UserError(
            f"The backup does not fit into this database: {cause_of(error)}. "
            "Nothing was changed. Restore it into an empty one."
        ) from None
    except sqlite3.Error as error:
        raise UserError(f"Cannot restore into {database}: {error}. Nothing was changed.") from None
    return restored


class _Merge:
    """All that takes time is done before `run`, which holds up a lesson on SQLite."""

    def __init__(
        self, backup: sa.Connection, restored: Restored, file: Path | None, *, whole: bool
    ) -> None:
        """`file` is the live database's, if that is SQLite."""
        self._backup, self._restored, self._file, self._whole = backup, restored, file, whole
        self._tables = stored_tables(backup, for_sqlite=bool(file))
        self._tables.pop(BESIDE_THE_DATABASE, None)
        self._accounts = self._tables["accounts"]
        self._slugs = {it.study for it in restored.studies}
        self._free_ids: dict[str, Iterator[int]] = {}
        # By table: each restored row's id in the backup, and the one that it has now.
        self._ids: dict[str, dict[Any, Any]] = defaultdict(dict)
        self._rows: dict[str, list[tuple[Any, ...]]] = {}
        # Those that the restored studies name.
        self._figures: set[str] = set()
        self._staff: dict[str, None] = {}

    def reserve_ids(self, live: sa.Connection) -> None:
        """For the numbered rows that others refer to. It also refuses early what `run` would."""
        self._unused_demo(live)
        self._sessions_there = set(live.scalars(sa.select(self._tables["sessions"].c.id)))
        is_in_use = live.scalar(sa.select(sa.func.count()).select_from(self._tables["studies"]))
        meanwhile = _IDS_MEANWHILE if is_in_use else 0
        for table in {key.column.table for it in self._tables.values() for key in it.foreign_keys}:
            if table.autoincrement_column is None:
                continue
            if self._file:
                last = live.scalar(sa.select(sa.func.max(table.c.id))) or 0
                self._free_ids[table.name] = itertools.count(last + 1 + meanwhile)
            else:
                count = self._backup.scalar(sa.select(sa.func.count()).select_from(table))
                next_id = sa.func.nextval(sa.func.pg_get_serial_sequence(table.name, "id"))
                ids = sa.select(next_id).select_from(sa.func.generate_series(1, count))
                self._free_ids[table.name] = iter(sorted(live.scalars(ids)))

    def prepare(self) -> None:
        for name, table in self._tables.items():
            if name not in (*_WORKBENCH, *LEFT_BEHIND, *BULK, "pulse", "accounts", "figures"):
                self._rows[name] = list(self._wanted(table))
        if not self._sessions_there.isdisjoint(self._ids["sessions"]):
            raise sqlite3.IntegrityError("it already has some of these sessions")
        if self._file:
            for table in (self._tables[name] for name in BULK):
                insert = sqlite_insert(table.name, self._columns(table))
                in_slices(self._file, zip(itertools.repeat(insert), self._wanted(table)))

    def run(self, live: sa.Connection) -> None:
        self._live, whole = live, self._whole
        if (unused_demo := self._unused_demo(live)) is not None:
            live.execute(sa.update(self._tables["studies"]).filter_by(slug=DEMO).values(slug=""))
        self._add_accounts()
        for name, table in self._tables.items():
            if name in _WORKBENCH:
                if whole:
                    self._add_missing(table)
            elif name == "pulse":
                self._keep_later_pulse(table)
            elif name in self._rows:
                self._add(table, self._rows[name])
            elif name in BULK and not self._file:
                self._add(table, self._wanted(table))
        self._add_figures(self._tables["figures"], whole=whole)
        if unused_demo is not None:
            # Last, so that SQLite gives no restored row an id that a request under way still holds.
            studies = self._tables["studies"]
            self._delete(studies, studies.c.id == unused_demo)
            self._restored.notes.append("The backup's demo took the place of the unused one.")

    def _unused_demo(self, live: sa.Connection) -> int | None:
        """Any first start makes a demo. Returns its id, if it is unused and in the way."""
        studies = self._tables["studies"]
        clashing = sa.select(studies).where(studies.c.slug.in_(self._slugs)).order_by("slug")
        there, unused = {study.slug: study for study in live.execute(clashing)}, None
        if DEMO in there and there[DEMO].protocol in (None, "null"):
            sessions, designs = self._tables["sessions"], self._tables["designs"]
            used = sa.select(sessions.c.id).join(designs).filter_by(study_id=there[DEMO].id)
            if not live.scalar(used.limit(1)):
                unused = there.pop(DEMO).id
        if there:
            others = [f"--study {slug}" for slug in sorted(self._slugs - set(there))]
            way = f"Use {' '.join(others)}, or restore" if others else "Restore"
            raise UserError(
                f"This database already has {', '.join(map(repr, there))}, and a restore replaces "
                f"no study. Nothing was changed. {way} into an empty database."
            )
        return unused

    def _columns(self, table: sa.Table) -> list[str]:
        """The database itself numbers the rows that nothing refers to."""
        numbered = None if table.name in self._free_ids else table.autoincrement_column
        return [column.name for column in table.c if column is not numbered]

    def _add(self, table: sa.Table, rows: Iterable[tuple[Any, ...]]) -> None:
        columns = self._columns(table)
        if not self._file:
            add_rows(self._live, table, (dict(zip(columns, row, strict=True)) for row in rows))
        elif rows := list(rows):
            self._live.exec_driver_sql(sqlite_insert(table.name, columns), rows)

    def _wanted(self, table: sa.Table) -> Iterator[tuple[Any, ...]]:
        """Those that belong to a restored study, with their references brought up to date."""
        columns, free_ids = self._columns(table), self._free_ids.get(table.name)
        staff = [key.parent.name for key in table.foreign_keys if key.references(self._accounts)]
        references = {
            key.parent.name: self._ids[key.column.table.name]
            for key in table.foreign_keys
            if key.column.name == "id" and key.column.table.name != "accounts"
        }
        if "session_id" in table.c:  # Some refer to their session only by way of a turn.
            references["session_id"] = self._ids["sessions"]
        for row in rows_of(self._backup, table):
            given = {name: ids for name, ids in references.items() if row[name] is not None}
            if table.name == "studies" and row["slug"] not in self._slugs:
                continue
            if all(row[name] in ids for name, ids in given.items()):
                row |= {name: ids[row[name]] for name, ids in given.items()}
                if "id" in columns:
                    old, row["id"] = row["id"], next(free_ids) if free_ids else row["id"]
                    self._ids[table.name][old] = row["id"]
                self._staff.update(dict.fromkeys(row[name] for name in staff))
                if written := row.get("body") or row.get("protocol"):
                    self._figures.update(re.findall(FIGURE_ID, str(written)))
                yield tuple(row[name] for name in columns)

    def _add_accounts(self) -> None:
        there = list(rows_of(self._live, self._accounts))
        known = {it["id"] for it in there}
        backed_up = rows_of(self._backup, self._accounts)
        self._absent = {it["id"]: it for it in backed_up if it["id"] not in known}
        self._usernames = {it["username"] for it in there}
        firsts = (it for it in there if it["invited_by"] is None and it["role"] == Role.RESEARCHER)
        self._first = next((it["id"] for it in firsts), None)
        for account_id in list(self._absent if self._whole else self._staff):
            self._add_account(account_id)

    def _add_account(self, account_id: str | None) -> None:
        if (account := self._absent.pop(account_id, None)) is None:
            return
        self._add_account(account["invited_by"])
        # A server's first researcher sees every study. Another server's must not come to.
        account["invited_by"] = account["invited_by"] or self._first
        if (old := account["username"]) in self._usernames:
            taken = self._usernames | {it["username"] for it in self._absent.values()}
            new = next(name for n in itertools.count(2) if (name := f"{old}-{n}") not in taken)
            account["username"] = new
            self._restored.notes.append(f"The username {old!r} was taken, so it is now {new!r}.")
        self._usernames.add(account["username"])
        add_rows(self._live, self._accounts, [account])
        self._restored.accounts += 1

    def _add_missing(self, table: sa.Table) -> None:
        def key_of(row: Row) -> tuple[Any, ...]:
            return tuple(row[column.name] for column in table.primary_key)

        there = {key_of(row): row.get("body") for row in rows_of(self._live, table)}
        for row in rows_of(self._backup, table):
            if key_of(row) not in there:
                add_rows(self._live, table, [row])
            elif there[key_of(row)] != row.get("body"):
                kept = f"This server keeps its own {row['kind']} {row['name']!r}"
                self._restored.notes.append(f"{kept}, which differs from the backup's.")

    def _add_figures(self, table: sa.Table, *, whole: bool) -> None:
        """One of the same id is the same picture."""
        there = set(self._live.scalars(sa.select(table.c.id)))
        for figure in set(self._backup.scalars(sa.select(table.c.id))) - there:
            if whole or figure in self._figures:
                row = self._backup.execute(sa.select(table).filter_by(id=figure)).one()
                add_rows(self._live, table, [row._asdict()])

    def _keep_later_pulse(self, table: sa.Table) -> None:
        """So that a lesson that goes on from a backup is given back the time since."""
        for row in rows_of(self._backup, table):
            self._live.execute(sa.delete(table).where(table.c.beat_at < row["beat_at"]))
        self._add_missing(table)

    def _delete(self, table: sa.Table, which: sa.ColumnElement[bool]) -> None:
        for child in reversed(self._tables.values()):
            for key in child.foreign_keys:
                # A student who has just logged in must make the restore fail, and not be lost.
                if key.column.table is table and child.name != "sessions":
                    self._delete(child, key.parent.in_(sa.select(key.column).where(which)))
        self._live.execute(sa.delete(table).where(which))
