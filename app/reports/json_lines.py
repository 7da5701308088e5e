"""The records of turns, and the versions of the design, as JSON lines."""

import json
from pathlib import Path

from sqlalchemy import Text, cast
from sqlalchemy.ext.asyncio import AsyncConnection

from app.db.tables import Attempt
from app.reports import datasets
from app.reports.columns import DESIGNS, RECORDS
from app.reports.rows import batches, iso_time


async def write_records(db: AsyncConnection, study_id: int, pilot: bool, path: Path) -> int:
    query, names, count = datasets.attempts(study_id, pilot), RECORDS.header[:-1], 0
    # A record is stored as one line of JSON. Parsing it again would take most of the time.
    query = query.with_only_columns(
        *(query.selected_columns[name] for name in names), cast(Attempt.record, Text)
    )
    with path.open("w", encoding="utf-8", newline="") as file:
        async for batch in batches(db, query):
            for *cells, record in batch:
                start = json.dumps(dict(zip(names, cells, strict=True)), default=iso_time)
                file.write(f'{start[:-1]}, "record": {record}}}\n')
            count += len(batch)
    return count


async def write_designs(db: AsyncConnection, study_id: int, pilot: bool, path: Path) -> int:
    versions = (await db.execute(datasets.designs(study_id, pilot))).mappings().all()
    with path.open("w", encoding="utf-8", newline="") as file:
        for version in versions:
            line = {name: version[name] for name in DESIGNS.header}
            file.write(json.dumps(line, default=iso_time) + "\n")
    return len(versions)
