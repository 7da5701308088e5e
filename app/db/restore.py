"""Add a backup's studies to a database that may be in use. It replaces nobody's work."""

import itertools
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DataError, IntegrityError

from app.db.backup import BESIDE_THE_DATABASE, Held, contents
from app.db.copying import Row, add_rows, rows_of, stored_tables
from app.db.database import Database, cause_of
from app.db.tables import Role
from app.errors import UserError
from app.files.mistakes import suggestion
from app.study.demo import DEMO
from app.text.figures import FIGURE_ID

# A sign-in or a link that has ended must not come back to life.
LEFT_BEHIND = ("sign_ins", "links", "projector_links", "guessers")
_WORKBENCH = ("materials", "trial_turns")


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
    try:
        async with database.write() as db:
            live = await db.connection()
            await live.run_sync(lambda it: _Merge(backup, it, restored).run(whole=not wanted))
    except (IntegrityError, DataError) as error:
        raise UserError(
            f"The backup does not fit into this database: {cause_of(error)}. "
            "Nothing was changed. Restore it into an empty one."
        ) from None
    return restored


class _Merge:
    def __init__(self, backup: sa.Connection, live: sa.Connection, restored: Restored) -> None:
        self._backup, self._live, self._restored = backup, live, restored
        self._tables = stored_tables(backup)
        self._tables.pop(BESIDE_THE_DATABASE, None)
        self._slugs = {it.study for it in restored.studies}
        # By table: each restored row's id in the backup, and the one that it has now.
        self._ids: dict[str, dict[Any, Any]] = defaultdict(dict)
        self._figures: set[str] = set()  # Those that the restored studies name.

        there = list(rows_of(live, self._tables["accounts"]))
        known = {it["id"] for it in there}
        backed_up = rows_of(backup, self._tables["accounts"])
        self._absent = {it["id"]: it for it in backed_up if it["id"] not in known}
        self._usernames = {it["username"] for it in there}
        firsts = (it for it in there if it["invited_by"] is None and it["role"] == Role.RESEARCHER)
        self._first = next((it["id"] for it in firsts), None)

    def run(self, *, whole: bool) -> None:
        unused_demo = self._make_room()
        parents = {key.column.table for it in self._tables.values() for key in it.foreign_keys}
        for account_id in list(self._absent) if whole else ():
            self._add_account(account_id)
        for name, table in self._tables.items():
            if name in _WORKBENCH:
                if whole:
                    self._add_missing(table)
            elif name == "pulse":
                self._keep_later_pulse(table)
            elif name not in (*LEFT_BEHIND, "accounts", "figures"):
                self._add(table, is_parent=table in parents)
        self._add_figures(self._tables["figures"], whole=whole)
        if unused_demo is not None:
            # Last, so that SQLite gives no restored row an id that a request under way still holds.
            studies = self._tables["studies"]
            self._delete(studies, studies.c.id == unused_demo)
            self._restored.notes.append("The backup's demo took the place of the unused one.")

    def _make_room(self) -> int | None:
        """Any first start makes a demo. Returns its id, if it is unused and in the way."""
        studies = self._tables["studies"]
        there = {it.study: it for it in contents(self._live) if it.study in self._slugs}
        unused = None
        if DEMO in there and not there[DEMO].sessions:
            demo = self._live.execute(sa.select(studies).filter_by(slug=DEMO)).one()
            if demo.protocol in (None, "null"):
                unused = demo.id
                del there[DEMO]
                self._live.execute(sa.update(studies).filter_by(id=demo.id).values(slug=""))
        if there:
            others = [f"--study {slug}" for slug in sorted(self._slugs - set(there))]
            way = f"Use {' '.join(others)}, or restore" if others else "Restore"
            raise UserError(
                f"This database already has {', '.join(map(repr, there))}, and a restore replaces "
                f"no study. Nothing was changed. {way} into an empty database."
            )
        return unused

    def _add(self, table: sa.Table, *, is_parent: bool) -> None:
        rows, ids = self._wanted(table), self._ids[table.name]
        if table.autoincrement_column is None:
            add_rows(self._live, table, rows)
        elif is_parent:
            for row in rows:
                old = row.pop("id")
                ids[old] = self._live.scalar(sa.insert(table).returning(table.c.id), row)
        else:
            add_rows(self._live, table, ({k: it[k] for k in it if k != "id"} for it in rows))

    def _wanted(self, table: sa.Table) -> Iterator[Row]:
        """Those that belong to a restored study, with their references brought up to date."""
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
                if "id" in row:
                    self._ids[table.name][row["id"]] = row["id"]
                self._add_staff_of(table, row)
                self._figures.update(
                    re.findall(FIGURE_ID, str(row.get("body") or row.get("protocol")))
                )
                yield row | {name: ids[row[name]] for name, ids in given.items()}

    def _add_staff_of(self, table: sa.Table, row: Row) -> None:
        for key in table.foreign_keys:
            if key.column.table.name == "accounts":
                self._add_account(row[key.parent.name])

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
        add_rows(self._live, self._tables["accounts"], [account])
        self._restored.accounts += 1

    def _add_missing(self, table: sa.Table) -> None:
        def key_of(row: Row) -> tuple[Any, ...]:
            return tuple(row[column.name] for column in table.primary_key)

        there = {key_of(row): row.get("body") for row in rows_of(self._live, table)}
        for row in rows_of(self._backup, table):
            if key_of(row) not in there:
                add_rows(self._live, table, [row])
            elif there[key_of(row)] != row.get("body"):
                kept = f"The workbench keeps its own {row['kind']} {row['name']!r}"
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
