"""`stratl export`"""

import asyncio
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from app.cli.arguments import AsJson, StudySlug


def export(
    slug: StudySlug,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")],
    format_lists: Annotated[
        list[str] | None,
        typer.Option(
            "--format",
            metavar="NAME",
            help="csv, spreadsheet, spss, stata or jsonl. Repeat it, or use commas. Default: all.",
        ),
    ] = None,
    pilot: Annotated[bool, typer.Option("--pilot", help="Include the pilot's sessions.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write a study's data, codebook and design to a folder.

    It may run during a lesson. `--format csv` is by far the quickest.
    """
    from app.classroom.worker.outages import note_outage_so_far
    from app.clock import utc_now
    from app.db.events import Act, Kind
    from app.db.migrate import open_database
    from app.db.studies import find_study
    from app.export.folder import ANALYSIS
    from app.export.formats import FORMATS, checked_formats, described
    from app.export.write import export_study
    from app.settings import load_settings

    formats = checked_formats(",".join(format_lists or FORMATS).split(","))

    async def run() -> dict[str, int]:
        async with open_database(load_settings()) as database:
            now = utc_now()
            async with database.write() as db:
                await note_outage_so_far(db, now)
            rows = await export_study(database, slug, out, now, formats=formats, pilot=pilot)
            async with database.write() as db:
                study = await find_study(db, slug)
                Act(None, now).record(db, study.id, Kind.EXPORTED, described(formats, pilot))
            return rows

    rows = asyncio.run(run())
    if (out / ANALYSIS).is_dir():
        print(f"{out / ANALYSIS} is not of this export. Analyse again.", file=sys.stderr)
    if as_json:
        print(json.dumps({"rows": rows}))
        return
    for name, count in rows.items():
        print(f"{count:>7} {'row ' if count == 1 else 'rows'}  {out / name}")
    if "spreadsheet" in formats:
        print(f"In a spreadsheet, open {out / 'study.xlsx'}, not the CSV files beside it.")
    elif "csv" in formats:
        print("Do not open these CSV files in a spreadsheet. For that, add --format spreadsheet.")
