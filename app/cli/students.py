"""The commands about a study's students: codes, class lists, consent, withdrawal and erasure."""

import json
import re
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

Codes = Annotated[
    list[str],
    typer.Argument(metavar="CODE...", help="Login codes, participant ids or outside ids."),
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show it, and change nothing.")]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="NAME=COLUMN",
        help="Where a covariate, or arm, is under another heading: that, its number, or none.",
    ),
]


def codes(
    slug: StudySlug,
    count: Annotated[
        int, typer.Option(min=0, max=10_000, help="How many to make. 0 makes an empty class.")
    ],
    class_name: Annotated[str, typer.Option("--class", help="The class. Default: the first.")] = "",
) -> None:
    """Make login codes, and print one a line."""
    from app.cli.database import on_study
    from app.db.studies import classes_of
    from app.staff.classes.enrolment import enrol, placed, unnamed
    from app.staff.classes.store import add_empty_class
    from app.tokens import new_token

    async def make(db: "AsyncSession", study: "Study", act: "Act") -> list[str]:
        if count == 0:
            await add_empty_class(db, study, class_name, act)
            return []
        first = next((it.name for it in await classes_of(db, study)), "")
        pupils = placed(unnamed(count), class_name or first)
        return [slip.code for slip in await enrol(db, study, pupils, new_token(), act)]

    for code in on_study(slug, make):
        print(code)


def remove(slug: StudySlug, typed: Codes) -> None:
    """Remove codes that nobody has logged in with."""
    from app.cli.database import on_study
    from app.staff.classes.code_removal import remove_codes
    from app.staff.classes.store import holder_of

    async def remove_each(db: "AsyncSession", study: "Study", act: "Act") -> None:
        holders = {await holder_of(db, study, code) for code in typed}
        for class_id in sorted({holder.class_id for holder in holders}):
            own = [holder for holder in holders if holder.class_id == class_id]
            await remove_codes(db, class_id, own, act)

    on_study(slug, remove_each)


@roster.command("import")
def import_list(
    slug: StudySlug,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="CSV, XLSX, one name a line, or - for input.")
    ],
    class_name: Annotated[
        str,
        typer.Option(
            "--class", help="The class. Default: the list's class column, or a new class."
        ),
    ] = "",
    add: Annotated[bool, typer.Option("--add", help="Add these students to the class.")] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the class's whole list.")
    ] = False,
    key: Annotated[
        Path | None,
        typer.Option(help="With --replace: the class's key. Those whom it names keep their codes."),
    ] = None,
    name_columns: Annotated[
        list[str] | None,
        typer.Option(
            "--name-column",
            metavar="COLUMN",
            help="The names' column, by heading or by number from 1. Give it twice for first"
            " and last names.",
        ),
    ] = None,
    class_column: Annotated[
        str,
        typer.Option(metavar="COLUMN", help="The classes' column, by heading or number, or none."),
    ] = "",
    columns: Columns = None,
    skip_rows: Annotated[
        list[str] | None, typer.Option(metavar="ROWS", help="Rows to leave out, such as 2,7-9.")
    ] = None,
    keep_rows: Annotated[
        list[str] | None,
        typer.Option(metavar="ROWS", help="Rows that are students, though they would be left out."),
    ] = None,
    encoding: Annotated[
        str,
        typer.Option(metavar="NAME", help="An encoding such as cp1250, if accents come out wrong."),
    ] = "",
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Make a code for each student in a class list, and print the key as CSV. No name is stored.

    The key has the columns `name`, `code`, `participant_id` and `class`. What was assumed, and each
    row that was left out, goes to standard error.
    """
    from app.cli.database import on_study
    from app.errors import UserError
    from app.files.reading import name_of, read_bytes
    from app.staff.classes.class_list import (
        MAX_CLASS_LIST_BYTES,
        NO_CLASS,
        ListChoices,
        read_class_list,
    )
    from app.staff.classes.covariate_columns import Wanted, lacking, notes_on_gaps
    from app.staff.classes.enrolment import Slip, enrol, key_as_csv, placed, values_of_the_new
    from app.staff.classes.mended_list import (
        enrolled_already,
        holders_by_key,
        left_off,
        likely_doubled,
    )
    from app.staff.classes.teacher_key import read_key
    from app.staff.studies.store import protocol_in
    from app.tokens import new_token

    if add and replace:
        raise UserError("Pass --add or --replace, not both.")
    if key and not replace:
        raise UserError("--key is for a list that is given again. Pass --replace with it.")
    key_rows = read_key(read_bytes(key, MAX_CLASS_LIST_BYTES), name_of(key)) if key else []
    if class_name and class_column.casefold() not in ("", NO_CLASS):
        raise UserError("Pass --class or --class-column, not both.")
    choices = ListChoices(
        names=[column.strip() for column in name_columns or ()],
        group=NO_CLASS if class_name.strip() else class_column.strip(),
        skip=_rows_in(skip_rows, "--skip-rows"),
        keep=_rows_in(keep_rows, "--keep-rows"),
        encoding=encoding.strip().lower(),
        wanted=Wanted.by(on_study(slug, lambda db, study, act: protocol_in(db, study))),
        columns=_columns_in(columns),
    )
    class_list = read_class_list(read_bytes(file, MAX_CLASS_LIST_BYTES), name_of(file), choices)
    pupils, notes = placed(class_list.pupils, class_name), list(class_list.notes)

    async def make(db: "AsyncSession", study: "Study", act: "Act") -> list[Slip]:
        enrolled = await enrolled_already(db, study, pupils)
        if not (add or replace) and (doubled := likely_doubled(pupils, enrolled)):
            raise UserError(
                f"{doubled.name} already has codes, and this may be its list again. If so, pass "
                "--replace, with --key for students to keep their codes. If not, pass --add."
            )
        holders = holders_by_key(pupils, enrolled, key_rows)
        given = [pupil.values for pupil in pupils]
        if not any(holders) and (cause := lacking(choices.wanted, given, choices.later)):
            raise UserError(
                f"{cause} Add that column, or say which it is with --column NAME=COLUMN. To give "
                "it later with `stratl study covariates`, pass --column NAME=none."
            )
        notes.extend(notes_on_gaps(choices.wanted, values_of_the_new(pupils, holders)))
        if replace:
            removed = sum(map(len, (await left_off(db, pupils, enrolled, holders)).values()))
            new = holders.count("")
            notes.append(f"Codes kept: {len(holders) - new}. New: {new}. Removed: {removed}.")
        if dry_run:
            listed = zip(pupils, holders, strict=True)
            return [Slip(pupil.name, "", holder, pupil.group) for pupil, holder in listed]
        return await enrol(db, study, pupils, new_token(), act, holders if replace else None)

    slips = on_study(slug, make)
    for note in notes:
        print(note, file=sys.stderr)
    if as_json:
        print(json.dumps({"students": [slip.written() for slip in slips]}))
    else:
        sys.stdout.buffer.write(key_as_csv(slips).encode())


def _rows_in(given: list[str] | None, option: str) -> set[int]:
    from app.errors import UserError

    rows: set[int] = set()
    for span in ",".join(given).split(",") if given else ():
        found = re.fullmatch(r"\s*([0-9]{1,5})(?:\s*-\s*([0-9]{1,5}))?\s*", span)
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise UserError(f"{option} takes row numbers, such as 2,7-9, and not {span[:20]!r}.")
        rows.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return rows


def _columns_in(given: list[str] | None) -> dict[str, str]:
    from app.errors import UserError

    columns: dict[str, str] = {}
    for choice in given or ():
        name, _, column = (part.strip() for part in choice.partition("="))
        if not (name and column) or name.lower() in columns:
            raise UserError('Give --column once for each name, as in prior_grade="Maths mark".')
        columns[name.lower()] = column
    return columns


def covariates(
    slug: StudySlug,
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="CSV or XLSX with a column code or participant_id, or - for input."
        ),
    ],
    columns: Columns = None,
    clear: Annotated[
        bool, typer.Option("--clear", help="Where a cell is blank, remove the stored value.")
    ] = False,
) -> None:
    """Add or mend the design's covariates, and a list's arms. A mistake stores none."""
    from app.cli.database import on_study
    from app.files.reading import name_of, read_bytes
    from app.staff.classes.class_list import MAX_CLASS_LIST_BYTES
    from app.staff.classes.covariate_columns import Wanted
    from app.staff.classes.covariate_file import read_covariates
    from app.staff.classes.covariates import store_file
    from app.staff.studies.store import protocol_in

    data, choices = read_bytes(file, MAX_CLASS_LIST_BYTES), _columns_in(columns)
    wanted = Wanted.by(on_study(slug, lambda db, study, act: protocol_in(db, study)))
    read = read_covariates(data, name_of(file), wanted, choices)
    for note in on_study(
        slug, lambda db, study, act: store_file(db, study, read, act, clear=clear)
    ):
        print(note, file=sys.stderr)


def consent(
    slug: StudySlug,
    typed: Codes,
    remove: Annotated[
        bool, typer.Option("--remove", help="Take the consent back instead.")
    ] = False,
) -> None:
    """Record a guardian's consent for each of these codes."""
    from app.cli.database import on_study
    from app.staff.classes.store import holder_of, record_consent

    async def record(db: "AsyncSession", study: "Study", act: "Act") -> None:
        consents = [(await holder_of(db, study, code), not remove) for code in typed]
        await record_consent(db, study, consents, act)

    on_study(slug, record)


def release(
    slug: StudySlug,
    class_name: Annotated[str, typer.Argument(metavar="CLASS", help="The class's name.")],
) -> None:
    """Open a class's next lesson, or its post-test that was held for later."""
    from app.classroom.board.release import open_next_lesson
    from app.cli.database import on_study
    from app.db.studies import lock_class
    from app.staff.classes.store import find_class
    from app.staff.studies.store import protocol_in

    async def let(db: "AsyncSession", study: "Study", act: "Act") -> str:
        school_class = await lock_class(db, (await find_class(db, study, class_name)).id)
        protocol = await protocol_in(db, study)
        if not await open_next_lesson(db, school_class, protocol, act):
            return f"Nothing was changed: {school_class.name}'s last lesson is open already."
        number, lessons = school_class.open_lesson, protocol.schedule
        opened = f"Lesson {number + 1} of {len(lessons)} ({lessons[number].id})"
        return f"{opened} is open to {school_class.name}."

    print(on_study(slug, let), file=sys.stderr)


def withdraw(slug: StudySlug, typed: Codes) -> None:
    """Erase all that these students wrote. They are still counted. It cannot be undone."""
    from app.cli.database import on_study
    from app.staff.studies import erasure

    async def erase_each(db: "AsyncSession", study: "Study", act: "Act") -> None:
        for code in typed:
            await erasure.withdraw(db, study, code, act)

    on_study(slug, erase_each, erases=True)
    print("Erased here. Backups and earlier exports still hold it.", file=sys.stderr)


def erase(dry_run: DryRun = False, as_json: AsJson = False) -> None:
    """Erase the students' data of every study whose `keep_until` date is past."""
    from app.cli.database import in_database
    from app.staff.studies.erasure import erase_if_due, past_their_date

    async def erase_all(db: "AsyncSession", act: "Act") -> dict[str, int]:
        past = await past_their_date(db, act)
        for study, _ in () if dry_run else past:
            await erase_if_due(db, study, act)
        return {study.slug: count for study, count in past}

    erased = in_database(erase_all, erases=not dry_run)
    if as_json:
        print(json.dumps({"dry_run": dry_run, "participants": erased}))
        return
    for slug, count in erased.items():
        whose = "1 code" if count == 1 else f"{count} codes"
        print(f"{slug}: {'would erase' if dry_run else 'erased'} the data of {whose}")
    if not erased:
        print("No study holds data that is past its date.")
