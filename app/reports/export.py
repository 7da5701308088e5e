"""Write all that a study holds to a folder."""

from collections.abc import Collection, Iterable
from datetime import datetime
from pathlib import Path

from pydantic_core import to_json
from sqlalchemy import select

from app.db.database import Database
from app.db.studies import find_study
from app.db.tables import DesignVersion, Study
from app.reports import datasets
from app.reports.codebook import HEADER, codebook_markdown, codebook_rows
from app.reports.csv_files import CsvFile, GuardedCsvFile
from app.reports.folder import GUARDED_CSV, write_readme
from app.reports.formats import FORMATS, checked_formats
from app.reports.json_lines import write_designs, write_records
from app.reports.labels import write_labels
from app.reports.manifest import replacing
from app.reports.rows import Reading
from app.reports.table_files import TableFiles
from app.reports.versions import Versions
from app.reports.wide import WideSessions
from app.study.protocol import stored_protocol


async def export_study(
    database: Database,
    slug: str,
    out: Path,
    now: datetime,
    *,
    formats: Iterable[str] = tuple(FORMATS),
    pilot: bool = False,
    analysed: bool = False,
) -> dict[str, int]:
    """Returns the rows written, by file. All files are of one moment, even in mid-lesson.

    With `analysed`, the README tells of an analysis that the caller will add.
    """
    chosen = checked_formats(formats)
    async with database.read() as db:
        study = await find_study(db, slug)
    with replacing(out, "the export", study=study) as scratch:
        counts = await _write_files(database, study.id, scratch, now, chosen, pilot)
        write_readme(scratch, study.slug, now, pilot, analysed)
    return counts


async def _write_files(
    database: Database,
    study_id: int,
    folder: Path,
    now: datetime,
    formats: Collection[str],
    pilot: bool,
) -> dict[str, int]:
    lines = {}
    async with database.snapshot() as db:
        study = await db.get_one(Study, study_id)
        stored = select(DesignVersion).filter_by(study_id=study_id).order_by(DesignVersion.version)
        versions = Versions((await db.scalars(stored)).all(), pilot)
        connection = await db.connection()  # Plain rows come quicker without the ORM.
        wide = WideSessions(versions)
        rated = bool(await db.scalar(select(datasets.ratings(study_id, pilot).exists())))
        tables = TableFiles(folder, formats, wide.table, versions.have_tests, rated)
        if set(formats) != {"jsonl"}:
            reading = Reading(connection, study_id, now, pilot, versions, wide)
            async for table, rows in reading.tables():
                tables.add(table, rows)
        if "jsonl" in formats:
            path = folder / "records.jsonl"
            lines[path.name] = await write_records(connection, study_id, pilot, path)
            path = folder / "labels.jsonl"
            if count := await write_labels(connection, study_id, pilot, versions, path):
                lines[path.name] = count
        path = folder / "designs.jsonl"
        lines[path.name] = await write_designs(connection, study_id, pilot, path)
    _write_design(folder, study, versions.frozen)
    _write_codebook(folder, study, wide, for_spreadsheets="spreadsheet" in formats)
    # Only now, since a snapshot that is held keeps the database from tidying up.
    return tables.finish() | lines


def _write_design(folder: Path, study: Study, frozen: DesignVersion | None) -> None:
    if frozen:
        # From what was stored, so that no later release's defaults change the hash.
        (folder / "design.json").write_bytes(to_json(frozen.body))
    if study.protocol is not None:
        text = stored_protocol(study.protocol).as_file()
        (folder / "study.yaml").write_bytes(text.encode())


def _write_codebook(folder: Path, study: Study, wide: WideSessions, for_spreadsheets: bool) -> None:
    (folder / "codebook.md").write_bytes(codebook_markdown(study.slug, wide).encode())
    rows = codebook_rows(wide)
    CsvFile(folder / "codebook.csv", HEADER).add(rows)
    if for_spreadsheets:
        GuardedCsvFile(folder / GUARDED_CSV.format("codebook"), HEADER).add(rows)
