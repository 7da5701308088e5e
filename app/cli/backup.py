"""`stratl backup` and `stratl restore`"""

import asyncio
import contextlib
import json
import os
import shutil
import sys
import tempfile
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from app.cli.arguments import STANDARD_INPUT, AsJson, names_in
from app.clock import utc_now
from app.errors import UserError

if TYPE_CHECKING:
    from app.db.backup import Held
    from app.db.restore import Restored
    from app.settings import Settings


def backup(
    file: Annotated[
        str,
        typer.Argument(
            metavar="[FILE]",
            help="A new file, a folder to put one in, or - for standard output.",
            show_default="this folder",
        ),
    ] = ".",
    as_json: AsJson = False,
) -> None:
    """Copy the whole database, and the lab's runs, into one file. Lessons may go on meanwhile.

    The file is SQLite, from either database, and replaces no other. It is not encrypted, and holds
    students' words, login codes, outside ids, the seeds and staff's second factors.
    """
    from app.settings import load_settings

    settings, path = load_settings(), Path(file)
    if path == STANDARD_INPUT:
        if sys.stdout.isatty() or as_json:
            raise UserError("With -, the output is the backup itself. Send it to a file, alone.")
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(_back_up(settings, path := Path(folder, "backup")))
            with path.open("rb") as written:
                shutil.copyfileobj(written, sys.stdout.buffer)
        return
    if os.path.isdir(path) or file.endswith(("/", os.sep)):  # noqa: PTH112
        path /= f"stratl-{utc_now():%Y-%m-%d-%H%M%S}.sqlite3"
    held, runs = asyncio.run(_back_up(settings, path))
    if as_json:
        print(json.dumps({"file": str(path), "studies": [*map(asdict, held)], "runs": runs}))
        return
    _print_contents(held, runs)
    print(f"Backed up to {path}. It holds students' words and login codes, so keep it safe.")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, or - for standard input.")],
    studies: Annotated[
        list[str] | None,
        typer.Option(
            "--study",
            metavar="STUDY",
            help="Only this study, its staff and its runs. Repeat it, or use commas. Default: all.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Add a backup's studies to the database, on SQLite or Postgres. It replaces none.

    It happens whole or not at all, even while other lessons run. If the database has a study of the
    same slug, nothing is restored, unless that is a demo that nobody has used.

    \b
    - Staff come with their studies and passwords, and sign in again. A username
      that is taken becomes `name-2`.
    - Students' codes and chats work as before.
    - Invitations and reset links are left behind.
    - Saved strategies, conditions and problems come only without `--study`.
    - The lab's runs go to `runs` in the data folder. One that differs from a
      run of its name becomes `name-2`.
    - A backup from an older release is migrated in a copy. One from a newer
      release is refused.
    """
    from app.settings import load_settings

    settings, slugs = load_settings(), names_in(studies, "--study")
    try:
        stream = sys.stdin.buffer if file == STANDARD_INPUT else file.open("rb")
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from None
    with stream:
        name = "Standard input" if file == STANDARD_INPUT else str(file)
        restored, database = asyncio.run(_restore(settings, stream, name, slugs))
    if as_json:
        print(json.dumps(asdict(restored)))
        return
    _print_contents(restored.studies, restored.runs)
    accounts = _counted(restored.accounts, "staff account")
    print(*restored.notes, f"Restored into {database}, with {accounts}.", sep="\n")


async def _back_up(settings: "Settings", path: Path) -> tuple[list["Held"], list[str]]:
    from sqlalchemy.exc import DBAPIError

    from app.db.backup import back_up
    from app.db.copying import connected
    from app.db.database import Database
    from app.lab.runs.backup import pack_runs, runs_in
    from app.lab.runs.registry import RunRegistry

    add_runs = partial(pack_runs, RunRegistry(settings))
    async with contextlib.aclosing(Database(settings)) as database:
        try:
            held = await back_up(database, path, add_runs)
        except DBAPIError as error:
            raise database.unusable(error) from None
    with connected(path) as file:
        return held, runs_in(file)


async def _restore(
    settings: "Settings", stream: BinaryIO, name: str, slugs: list[str]
) -> tuple["Restored", str]:
    from app.db import restore
    from app.db.backup import opened_backup, study_keys
    from app.db.migrate import open_database
    from app.lab.runs.backup import runs_in, unpacking_runs
    from app.lab.runs.registry import RunRegistry

    notes: list[str] = []
    with opened_backup(stream, name, settings.data_dir) as opened:
        runs = runs_in(opened, study_keys(opened, slugs) if slugs else None)
        with unpacking_runs(RunRegistry(settings), opened, runs, notes) as added:
            async with open_database(settings) as database:
                restored = await restore.restore(database, opened, slugs)
    restored.runs, restored.notes = added, restored.notes + notes
    return restored, str(database)


def _print_contents(studies: list["Held"], runs: list[str]) -> None:
    for it in studies:
        print(f"{it.study}: {_counted(it.sessions, 'session')}, {_counted(it.turns, 'turn')}")
    if runs:
        print(f"The lab: {_counted(len(runs), 'run')}")


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
