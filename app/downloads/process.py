"""The process that `download` starts. Its order comes on standard input, and a file goes out."""

import asyncio
import contextlib
import json
import sys
import zipfile
from base64 import b64encode
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from sqlalchemy.exc import DBAPIError

from app.db.database import Database
from app.downloads.jobs import MISTAKE
from app.errors import UserError
from app.export.folder import ANALYSIS
from app.export.write import export_study
from app.files.scratch import scratch_folder
from app.render.report import DrawnReport
from app.settings import Settings

if TYPE_CHECKING:
    from app.analysis.results import Results


def main() -> None:
    order = json.load(sys.stdin)
    scratch = Path(order["scratch"])
    try:
        scratch.mkdir(exist_ok=True)
        with scratch_folder(scratch) as folder:
            asyncio.run(_export(order, folder))
            with open(sys.stdout.fileno(), "wb", closefd=False) as out:
                writers = {"results": _write_report, "acts": _write_acts, "trials": _write_trials}
                writers.get(order["job"], _write_zip)(order, folder, out)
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
                database,
                order["slug"],
                folder,
                now,
                formats=order["formats"],
                pilot=order["pilot"],
                analysed="analysis" in order,
                sketches=order["job"] == "export",
            )
        except DBAPIError as error:
            raise database.unusable(error) from None


def _results(order: dict[str, Any], folder: Path) -> "Results":
    from app.analysis.run import analyze

    return analyze(folder, pilot=order["pilot"], **order["analysis"])


def _write_report(order: dict[str, Any], folder: Path, out: BinaryIO) -> None:
    from app.paper.files import write_paper

    report = write_paper(_results(order, folder), folder / ANALYSIS, formats=("svg",))
    figures = {
        it.stem: b64encode(it.read_bytes()).decode() for it in folder.glob(f"{ANALYSIS}/*.svg")
    }
    out.write(DrawnReport(report=report, figures=figures).model_dump_json().encode())


def _write_acts(order: dict[str, Any], folder: Path, out: BinaryIO) -> None:
    from app.acts.page import drawn_acts

    drawn = drawn_acts(folder, pilot=order["pilot"], **order["analysis"])
    out.write(drawn.model_dump_json().encode())


def _write_trials(order: dict[str, Any], folder: Path, out: BinaryIO) -> None:
    results = _results(order, folder)
    versions = results.setting.versions if results.setting else ()
    ran = tuple(each.version for each in versions if each.ran)
    for effect in results.trials:
        placed = effect.model_copy(update={"design_versions": effect.design_versions or ran})
        out.write(f"{placed.model_dump_json()}\n".encode())


def _write_zip(order: dict[str, Any], folder: Path, out: BinaryIO) -> None:
    if "analysis" in order:
        from app.paper.files import write_analysis

        write_analysis(_results(order, folder), folder / ANALYSIS)
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as packed:
        for file in sorted(it for it in folder.rglob("*") if it.is_file()):
            packed.write(file, file.relative_to(folder))


def _refuse(message: str) -> None:
    print(f"\n{json.dumps(message)}", file=sys.stderr)
    sys.exit(MISTAKE)


if __name__ == "__main__":
    main()
