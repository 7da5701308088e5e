"""The process that `download` starts. Its order comes on standard input, and a ZIP goes out."""

import asyncio
import contextlib
import json
import sys
import tempfile
import zipfile
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO

from sqlalchemy.exc import DBAPIError

from app.db.database import Database
from app.errors import UserError
from app.reports.download import MISTAKE
from app.reports.export import export_study
from app.settings import Settings


def main() -> None:
    order = json.load(sys.stdin)
    scratch = Path(order["scratch"])
    try:
        scratch.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            asyncio.run(_export(order, Path(folder)))
            with open(sys.stdout.fileno(), "wb", closefd=False) as archive:
                _pack(Path(folder), archive)
    except OSError as error:
        _refuse(f"Cannot write the export to {scratch.parent}: {error.strerror}.")
    except UserError as error:
        _refuse(str(error))


async def _export(order: dict[str, Any], folder: Path) -> None:
    settings = Settings(data_dir=order["data_dir"], database_url=order["database_url"])
    now = datetime.fromisoformat(order["now"])
    # Not migrated again: that takes the write lock, which so slow a process must never hold.
    async with contextlib.aclosing(Database(settings)) as database:
        try:
            await export_study(
                database, order["slug"], folder, now, formats=order["formats"], pilot=order["pilot"]
            )
        except DBAPIError as error:
            raise database.unusable(error) from None


def _pack(folder: Path, archive: BinaryIO) -> None:
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as packed:
        for file in sorted(folder.iterdir()):
            packed.write(file, file.name)


def _refuse(message: str) -> None:
    print(f"\n{json.dumps(message)}", file=sys.stderr)
    sys.exit(MISTAKE)


if __name__ == "__main__":
    main()
