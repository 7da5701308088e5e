"""`stratl moments export`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.arguments import StudySlug
from app.errors import UserError

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncSession

    from app.db.events import Act
    from app.db.tables import Study

# The set's own manifest is in TutorMoments' format, and cannot tell whether it was itself edited.
WRITTEN = "moments.written.json"


def export(
    slug: StudySlug,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")],
    pilot: Annotated[
        bool, typer.Option("--pilot", help="Include the pilot's and rehearsals' sessions.")
    ] = False,
) -> None:
    """Write the turns that staff marked in a study, in TutorMoments' format."""
    from app.cli.database import on_study
    from app.db.studies import DesignCache
    from app.moments.gather import moments_of, record_export
    from app.moments.moment_set import MOMENTS_FILE
    from app.moments.votes import NEEDS, left_out_in_words, marked_in_study

    async def write(db: "AsyncSession", study: "Study", act: "Act") -> str:
        found = await moments_of(db, DesignCache(), study, pilot=pilot)
        _write(out, study, found.files(act.at.date()))
        record_export(db, study, pilot, act)
        needs = [it.dimension for it in found.moments]
        each = ", ".join(f"{needs.count(need):,} {need}" for need in NEEDS)
        left_out = left_out_in_words(await marked_in_study(db, study), pilot)
        plural = "s" * (len(needs) != 1)
        return f"{len(needs):,} moment{plural} ({each}) in {out / MOMENTS_FILE}\n{left_out}"

    print(on_study(slug, write).strip())


def _write(out: Path, study: "Study", files: dict[str, bytes]) -> None:
    from app.db.studies import origin_of
    from app.files.manifest import replacing

    if _set_in(out) not in (None, study.slug):
        raise UserError(
            f"{out} holds another set of moments, which this would overwrite. "
            "Choose another folder."
        )
    with replacing(out, "the moments", WRITTEN, origin_of(study)) as scratch:
        for name, data in files.items():
            (scratch / name).write_bytes(data)


def _set_in(folder: Path) -> object:
    from app.moments.moment_set import MANIFEST_FILE

    try:
        return json.loads((folder / MANIFEST_FILE).read_bytes())["name"]
    except (OSError, ValueError, LookupError, TypeError):
        return None
