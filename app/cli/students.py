"""The commands about a study's students: codes, class lists, consent, withdrawal and erasure."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.arguments import AsJson, StudySlug

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncSession

    from app.db.events import Act
    from app.db.tables import Study

roster = typer.Typer(help="Work with class lists.", no_args_is_help=True, rich_markup_mode=None)

Codes = Annotated[list[str], typer.Argument(metavar="CODE...", help="Or participant ids.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show it, and change nothing.")]


def codes(
    slug: StudySlug,
    count: Annotated[int, typer.Option(min=1, max=10_000, help="How many to make.")],
    class_name: Annotated[str, typer.Option("--class", help="By default, the first.")] = "",
) -> None:
    """Make login codes, and print one a line."""
    from app.cli.database import on_study
    from app.db.studies import classes_of
    from app.staff.enrolment import enrol, placed, unnamed
    from app.tokens import new_token

    async def make(db: "AsyncSession", study: "Study", act: "Act") -> list[str]:
        first = next((it.name for it in await classes_of(db, study)), "")
        pupils = placed(unnamed(count), class_name or first)
        return [slip.code for slip in await enrol(db, study, pupils, new_token(), act)]

    print("\n".join(on_study(slug, make)))


@roster.command("import")
def import_list(
    slug: StudySlug,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="CSV, XLSX, one name a line, or - for input.")
    ],
    class_name: Annotated[
        str, typer.Option("--class", help="By default, the list's class column, or a new class.")
    ] = "",
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Make a code for each student in a class list, and print the key as CSV. No name is stored."""
    from app.cli.database import on_study
    from app.content.class_list import MAX_CLASS_LIST_BYTES, read_class_list
    from app.content.files import name_of, read_bytes
    from app.staff.enrolment import Slip, enrol, key_as_csv, placed
    from app.tokens import new_token

    class_list = read_class_list(read_bytes(file, MAX_CLASS_LIST_BYTES), name_of(file))
    pupils = placed(class_list.pupils, class_name)

    async def make(db: "AsyncSession", study: "Study", act: "Act") -> list[Slip]:
        if dry_run:
            return [Slip(pupil.name, "", "", pupil.group) for pupil in pupils]
        return await enrol(db, study, pupils, new_token(), act)

    slips = on_study(slug, make)
    for note in class_list.notes:
        print(note, file=sys.stderr)
    if as_json:
        print(json.dumps({"students": [slip.written() for slip in slips]}))
    else:
        sys.stdout.buffer.write(key_as_csv(slips).encode())


def consent(
    slug: StudySlug,
    typed: Codes,
    remove: Annotated[bool, typer.Option("--remove", help="Take it back instead.")] = False,
) -> None:
    """Record a guardian's consent for each of these codes."""
    from app.cli.database import on_study
    from app.staff.classes import holder_of, record_consent

    async def record(db: "AsyncSession", study: "Study", act: "Act") -> None:
        consents = [(await holder_of(db, study, code), not remove) for code in typed]
        await record_consent(db, study, consents, act)

    on_study(slug, record)


def release(
    slug: StudySlug, class_name: Annotated[str, typer.Argument(metavar="CLASS", help="Its name.")]
) -> None:
    """Let a class take a post-test that was held for later."""
    from app.cli.database import on_study
    from app.staff.classes import find_class, release_posttest

    async def let(db: "AsyncSession", study: "Study", act: "Act") -> None:
        release_posttest(db, await find_class(db, study, class_name), act)

    on_study(slug, let)


def withdraw(slug: StudySlug, typed: Codes) -> None:
    """Erase all that these students wrote. They are still counted. It cannot be undone."""
    from app.cli.database import on_study
    from app.staff import erasure

    async def erase_each(db: "AsyncSession", study: "Study", act: "Act") -> None:
        for code in typed:
            await erasure.withdraw(db, study, code, act)

    on_study(slug, erase_each, erases=True)
    print("Erased here. Backups and earlier exports still hold it.", file=sys.stderr)


def erase(dry_run: DryRun = False, as_json: AsJson = False) -> None:
    """Erase the students' data of every study whose `keep_until` date is past."""
    from app.cli.database import in_database
    from app.staff.erasure import erase_students, past_their_date

    async def erase_all(db: "AsyncSession", act: "Act") -> dict[str, int]:
        past = await past_their_date(db, act)
        for study, _ in () if dry_run else past:
            await erase_students(db, study, act)
        return {study.slug: count for study, count in past}

    erased = in_database(erase_all, erases=not dry_run)
    if as_json:
        print(json.dumps({"dry_run": dry_run, "participants": erased}))
        return
    for slug, count in erased.items():
        print(f"{slug}: {'would erase' if dry_run else 'erased'} the data of {count} codes")
    if not erased:
        print("No study holds data that is past its date.")
