"""Write all that a study holds to a folder."""

import json
from collections.abc import Collection, Iterable
from datetime import datetime
from pathlib import Path

from pydantic_core import to_json
from sqlalchemy import Text, cast, func, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncSession

from app.content.figure_files import FIGURES
from app.db.database import Database
from app.db.figures import figure_contents, whole_file
from app.db.records import PACKED_START, Unpacker
from app.db.studies import find_study, origin_of
from app.db.tables import Attempt, DesignVersion, Participant, SchoolClass, Study
from app.export import queries
from app.export.cells import iso_time
from app.export.codebook import HEADER, codebook_markdown, codebook_rows
from app.export.columns import DECISIONS, DESIGNS, DRAWS, MARKS, OPEN_RATINGS, RATINGS, RECORDS
from app.export.covariates import covariates_of
from app.export.folder import ANALYSIS, GUARDED_CSV, write_readme
from app.export.formats import FORMATS, checked_formats
from app.export.labels import write_labels
from app.export.layout import Layout
from app.export.marks import SHARES, decisions_of
from app.export.rows import StudyReader, batches
from app.export.sketches import write_sketches
from app.export.table_files import CsvFile, GuardedCsvFile, TableFiles
from app.export.versions import versions_of
from app.files.manifest import ANALYSIS_MANIFEST, origin_in, remove_written, replacing
from app.study.protocol import stored_protocol
from app.text.figures import figures_within


async def write_records(db: AsyncConnection, study_id: int, pilot: bool, path: Path) -> int:
    query, names, count = queries.attempts(study_id, pilot), RECORDS.header[:-1], 0
    query = query.with_only_columns(
        *(query.selected_columns[name] for name in names), cast(Attempt.record, Text)
    )
    session_id, unpacker = None, Unpacker()
    with path.open("w", encoding="utf-8", newline="") as file:
        async for batch in batches(db, query):
            for *cells, record in batch:
                line = dict(zip(names, cells, strict=True))
                if line["session_id"] != session_id:
                    session_id, unpacker = line["session_id"], Unpacker()
                if record.startswith(PACKED_START):  # To parse a whole one would only take time.
                    record = json.dumps(unpacker.whole(json.loads(record)), separators=(",", ":"))
                start = json.dumps(line, default=iso_time)
                file.write(f'{start[:-1]}, "record": {record}}}\n')
            count += len(batch)
    return count


async def write_designs(db: AsyncConnection, study_id: int, pilot: bool, path: Path) -> int:
    versions = (await db.execute(queries.designs(study_id, pilot))).mappings().all()
    with path.open("w", encoding="utf-8", newline="") as file:
        for version in versions:
            line = {name: version[name] for name in DESIGNS.header}
            file.write(json.dumps(line, default=iso_time) + "\n")
    return len(versions)


async def export_study(
    database: Database,
    slug: str,
    out: Path,
    now: datetime,
    *,
    formats: Iterable[str] = tuple(FORMATS),
    pilot: bool = False,
    analysed: bool = False,
    sketches: bool = True,
) -> dict[str, int]:
    """Returns the rows written, by file. All files are of one moment, even in mid-lesson.

    With `analysed`, the README tells of an analysis that the caller will add. `sketches` are
    slow to draw, so a page that only reads the tables does without.
    """
    chosen = checked_formats(formats)
    async with database.read() as db:
        study = await find_study(db, slug)
        left = select(func.count(Participant.withdrawn_at)).join(SchoolClass)
        origin = origin_of(study, await db.scalar(left.filter_by(study_id=study.id)) or 0)
    with replacing(out, "the export", origin=origin) as scratch:
        counts = await _write_files(database, study.id, scratch, now, chosen, pilot, sketches)
        write_readme(scratch, study.slug, now, pilot, analysed)
        if (earlier := origin_in(out)) and earlier.withdrawn < origin.withdrawn:
            # Its rows and figures hold the values of students who have withdrawn since.
            remove_written(out / ANALYSIS, ANALYSIS_MANIFEST)
    return counts


async def _write_files(
    database: Database,
    study_id: int,
    folder: Path,
    now: datetime,
    formats: Collection[str],
    pilot: bool,
    sketches: bool,
) -> dict[str, int]:
    lines = {}
    async with database.snapshot() as db:
        study = await db.get_one(Study, study_id)
        versions, decisions = (
            await versions_of(db, study_id, pilot),
            await decisions_of(db, study_id),
        )
        connection = await db.connection()  # Plain rows come quicker without the ORM.
        listed = queries.participants(study_id, pilot).with_only_columns(Participant.covariates)
        given = (row[0] async for batch in batches(connection, listed) for row in batch)
        has_half_marks = any(each.share == SHARES["half"] for each in decisions.log)
        layout = Layout(versions, await covariates_of(versions, given), has_half_marks)
        begun = [DECISIONS.name] if decisions.log else []
        begun += [DRAWS.name] if versions.has_trials else []
        if await db.scalar(select(queries.ratings(study_id, pilot).exists())):
            begun += [RATINGS.name, MARKS.name]
        if await db.scalar(select(queries.open_ratings(study_id, pilot).exists())):
            begun.append(OPEN_RATINGS.name)
        tables = TableFiles(folder, formats, layout, begun)
        if set(formats) != {"jsonl"}:
            reading = StudyReader(connection, study_id, now, pilot, versions, layout, decisions)
            async for table, rows in reading.tables():
                tables.add(table, rows)
        if "jsonl" in formats:
            path = folder / "records.jsonl"
            lines[path.name] = await write_records(connection, study_id, pilot, path)
            path = folder / "labels.jsonl"
            if count := await write_labels(connection, study_id, pilot, versions, path):
                lines[path.name] = count
        if sketches and versions.has_sketches:
            await write_sketches(connection, study_id, pilot, folder)
        path = folder / "designs.jsonl"
        lines[path.name] = await write_designs(connection, study_id, pilot, path)
        await _write_design(db, folder, study, versions.frozen, pilot)
    _write_codebook(folder, study, layout, for_spreadsheets="spreadsheet" in formats)
    # Only now, since a snapshot that is held keeps the database from tidying up.
    return tables.finish() | lines


async def _write_design(
    db: AsyncSession, folder: Path, study: Study, frozen: DesignVersion | None, pilot: bool
) -> None:
    if frozen:
        # From what was stored, so that no later release's defaults change the hash.
        (folder / "design.json").write_bytes(to_json(frozen.body))
    if study.protocol is not None:
        # Its finishing address may hold a completion code.
        public = stored_protocol(study.protocol).model_copy(update={"finish_url": ""})
        text = await whole_file(db, public.as_file(), study.protocol)
        (folder / "study.yaml").write_bytes(text.encode())
    bodies = queries.designs(study.id, pilot).with_only_columns(DesignVersion.body)
    named = figures_within([study.protocol, *await db.scalars(bodies)])
    for figure, content in (await figure_contents(db, named)).items():
        (folder / FIGURES).mkdir(exist_ok=True)
        (folder / FIGURES / figure).write_bytes(content)


def _write_codebook(folder: Path, study: Study, layout: Layout, for_spreadsheets: bool) -> None:
    (folder / "codebook.md").write_bytes(codebook_markdown(study.slug, layout).encode())
    rows = codebook_rows(layout)
    CsvFile(folder / "codebook.csv", HEADER).add(rows)
    if for_spreadsheets:
        GuardedCsvFile(folder / GUARDED_CSV.format("codebook"), HEADER).add(rows)
