"""From a class list, or a count, to printed slips. The page carries the names between the steps."""

import asyncio
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from pydantic import TypeAdapter, ValidationError
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Act
from app.db.tables import Account, Role, SchoolClass, Study
from app.errors import UserError
from app.render.qr import qr_pictures
from app.staff.classes.class_list import MAX_CLASS_LIST_BYTES, ListedStudent, preview_class_list
from app.staff.classes.code_removal import remove_typed_codes
from app.staff.classes.covariate_columns import Wanted, checked_values, lacking, notes_on_gaps
from app.staff.classes.covariate_values import WrongValue
from app.staff.classes.enrolment import (
    Slip,
    enrol,
    key_as_csv,
    key_file_name,
    placed,
    slip_for,
    unnamed,
    values_of_the_new,
)
from app.staff.classes.mended_list import enrolled_already, holders_by_key, left_off
from app.staff.classes.store import as_class_name, own_classes, participants_of
from app.staff.classes.teacher_key import KeyRow, read_key
from app.staff.studies.store import protocol_in
from app.study.languages import translator
from app.study.protocol import Protocol
from app.tokens import new_token
from app.web.access import Author, Worker
from app.web.forms import Fields, Submitted
from app.web.pages import address_of, go_to, page
from app.web.staff.owned import own_class, own_study
from app.web.staff.study.list_choices import Chooser, choices_in, digest_of
from app.web.teacher.controls import Acting

router = APIRouter(prefix="/staff/classes")

MAX_SLIPS = 1000
"""Names in a class list that is given in the browser."""
ADD, REPLACE = "add", "replace"
# In the page's words. `class_list` has the same for the command, which names its options.
_HOW_TO_ANSWER = {
    "header": "Choose the column of the names above. If that row is a student, tick it.",
    "names": "Choose the column of the names above.",
    "classes": "Choose the column of the classes above, or None.",
    "blocks": "Untick all but one class's students, and do the next class after it. "
    "If they are one class, choose None as the class column.",
    "values": "Choose its column above, or delete the other from the list.",
}
_PREVIEW = "staff/class/preview.html"


@router.post("/-/preview")
async def preview(request: Request, worker: Worker, account: Author, form: Submitted) -> Response:
    """For a class that has codes, it first asks `how`: add these names, or replace its list."""
    async with worker.database.read() as db:
        study, class_name = await _target(db, account, form)
        protocol = await protocol_in(db, study)
    how, wanted = _how(form), Wanted.by(protocol)
    class_name = as_class_name(class_name or form.text("name"))
    given: Chooser | list[ListedStudent]
    if form.text("pupils"):
        given = _carried(form, _taken_from(account, wanted))
    else:
        given = await _read(form, account, wanted, has_class=bool(class_name))
    chooser = given if isinstance(given, Chooser) else None
    notes = chooser.preview.notes if chooser else ()
    if chooser and (obstacle := _obstacle(chooser, class_name)):
        return page(request, _PREVIEW, 422, chooser=chooser, notes=notes, obstacle=obstacle)
    listed = given.preview.pupils if isinstance(given, Chooser) else given
    pupils = _within_limit(placed(listed, class_name))
    key = await _key(form) if how == REPLACE and form.text("pupils") else []
    carried = {name: form.text(name) for name in ("study", "class")} | {"batch": new_token()}
    carried["pupils"] = json.dumps([vars(pupil) for pupil in pupils], ensure_ascii=False)
    async with worker.database.read() as db:
        known = await own_classes(db, account, SchoolClass.study_id == study.id)
        enrolled = await enrolled_already(db, study, pupils)
        holders = holders_by_key(pupils, enrolled, key)
        removed = await left_off(db, pupils, enrolled, holders) if how == REPLACE else {}
    later = chooser.choices.later if chooser else form.text("later").split(",")
    carried["later"] = ",".join(later)
    # Whether the list must give what assignment needs depends on whether it mends a class.
    if how or not (enrolled and pupils[0].name):
        if not any(holders) and (cause := _lack(account, wanted, pupils, later)):
            if not chooser:
                raise UserError(cause)
            return page(request, _PREVIEW, 422, chooser=chooser, notes=notes, obstacle=cause)
        notes += (*notes_on_gaps(wanted, values_of_the_new(pupils, holders)),)
    if how:
        leaving = [student.id for students in removed.values() for student in students]
        carried |= {"how": how, "holders": ",".join(holders), "leaving": ",".join(leaving)}
    return page(
        request,
        _PREVIEW,
        chooser=chooser,
        obstacle="",
        pupils=pupils,
        carried=carried,
        notes=notes,
        sizes=Counter(pupil.group for pupil in pupils),
        known={summary.school_class.name.casefold(): summary.codes for summary in known},
        enrolled=enrolled,
        how=how,
        holders=holders,
        removed=removed,
        needs_consent=protocol.guardian_consent,
        address=address_of(request, ""),
    )


@router.post("/-/slips")
async def make_slips(
    request: Request, worker: Worker, account: Author, form: Submitted
) -> Response:
    address = students_address(request, form.text("address"))
    holders = form.text("holders").split(",") if _how(form) == REPLACE else None
    async with worker.database.write() as db:
        study, class_name = await _target(db, account, form)
        protocol = await protocol_in(db, study)
        pupils = _carried(form, _taken_from(account, Wanted.by(protocol)))
        batch, act = form.text("batch") or new_token(), Act(account, worker.clock())
        pupils, leaving = placed(pupils, class_name), {*form.text("leaving").split(",")}
        slips = await enrol(db, study, pupils, batch, act, holders, leaving)
    return await _slips_page(request, study, protocol, slips, address, act.at)


@router.post("/{class_id}/remove")
async def remove(
    request: Request, worker: Worker, account: Author, act: Acting, class_id: str, form: Submitted
) -> Response:
    typed = [code.strip() for code in re.split("[\n,;]", form.text("codes")) if code.strip()]
    async with worker.database.write() as db:
        study = (await own_class(db, account, class_id)).study
        await remove_typed_codes(db, study, class_id, typed, act)
    if form.text("stay"):
        return Response(status_code=204)
    return go_to(request, f"/staff/classes/{class_id}?removed", taken=True)


@router.get("/{class_id}/slips")
async def slips_again(
    request: Request, worker: Worker, account: Author, class_id: str, address: str = ""
) -> Response:
    """Every code, used or not, since a teacher may not know who took part."""
    async with worker.database.read() as db:
        summary = await own_class(db, account, class_id)
        name, protocol = summary.school_class.name, await protocol_in(db, summary.study)
        students = await participants_of(db, summary.school_class)
    if len(students) > MAX_SLIPS:
        raise UserError(f"A page of slips may have {MAX_SLIPS:,} codes, and this class has more.")
    slips = [slip_for(student, name) for student, _ in students]
    address = students_address(request, address)
    return await _slips_page(request, summary.study, protocol, slips, address, worker.clock())


async def _target(db: AsyncSession, account: Account, form: Fields) -> tuple[Study, str]:
    """A teacher may add only to a class of their own."""
    if form.text("class"):
        summary = await own_class(db, account, form.text("class"))
        return summary.study, summary.school_class.name
    return await own_study(db, account, form.text("study")), ""


def _taken_from(account: Account, wanted: Wanted) -> Wanted:
    return wanted if account.role == Role.RESEARCHER else wanted.of_a_teacher


def _lack(
    account: Account, wanted: Wanted, pupils: Sequence[ListedStudent], later: Sequence[str]
) -> str:
    cause = lacking(_taken_from(account, wanted), [pupil.values for pupil in pupils], later)
    if not (cause and pupils[0].name):
        return ""
    if account.role == Role.RESEARCHER:
        return f"{cause} Preview the list with its column chosen, or choose to add it later."
    return f"{cause} Add a column with that heading, or give only a number of students."


async def _read(
    form: Fields, account: Account, wanted: Wanted, *, has_class: bool
) -> Chooser | list[ListedStudent]:
    has_file, count = bool(form.file and form.file.filename), form.text("count").strip()
    if [has_file, bool(form.text("names")), bool(count)].count(True) != 1:
        raise UserError("Give one of the three: pasted names, a file, or a number of students.")
    if count:
        if not re.fullmatch("[0-9]{1,4}", count):
            raise UserError(f"The number of students must be from 1 to {MAX_SLIPS:,}.")
        return unnamed(int(count))
    pasted = form.text("names").encode(), "The pasted list"
    data, source = await form.upload(MAX_CLASS_LIST_BYTES) if has_file else pasted
    choices = choices_in(form, data, _taken_from(account, wanted), has_class=has_class)
    read = await asyncio.to_thread(preview_class_list, data, source, choices)
    if read.pupils:
        _within_limit([*read.pupils])  # Before so long a table is drawn.
    unseen = None if account.role == Role.RESEARCHER else wanted
    return Chooser(read, digest_of(data), has_class, choices, unseen)


def _obstacle(chooser: Chooser, class_name: str) -> str:
    """What the teacher must settle in the table before any code can be made."""
    if question := chooser.preview.question:
        return f"{question.cause} {_HOW_TO_ANSWER[question.about]}"
    if chooser.preview.mistake:
        return chooser.preview.mistake
    try:
        placed(chooser.preview.pupils, class_name)
    except UserError as error:
        return str(error)
    return ""


def _carried(form: Fields, wanted: Wanted) -> list[ListedStudent]:
    """Their values are checked again, since the design may have changed since the preview."""
    try:
        pupils = _within_limit(TypeAdapter(list[ListedStudent]).validate_json(form.text("pupils")))
        typed = {
            name: {pupil.row: pupil.values.get(name, "") for pupil in pupils}
            for name in wanted.names
        }
        values = checked_values(wanted, typed, {pupil.row: pupil.name for pupil in pupils})
    except ValidationError:
        raise UserError("This form did not arrive properly. Preview the list again.") from None
    except WrongValue as cause:
        raise UserError(f"The list, {cause}") from None
    return [replace(pupil, values=values[pupil.row]) for pupil in pupils]


def _how(form: Fields) -> str:
    if form.text("how") not in ("", ADD, REPLACE):
        raise UserError("Choose whether to add these students, or to replace the class's list.")
    return form.text("how")


async def _key(form: Fields) -> list[KeyRow]:
    if not (form.file and form.file.filename):
        return []
    return await asyncio.to_thread(read_key, *await form.upload(MAX_CLASS_LIST_BYTES))


def _within_limit(pupils: list[ListedStudent]) -> list[ListedStudent]:
    if not 0 < len(pupils) <= MAX_SLIPS:
        raise UserError(f"Make 1 to {MAX_SLIPS:,} slips at a time. This would be {len(pupils):,}.")
    return pupils


def students_address(request: Request, typed: str) -> str:
    """Where students reach the server: what a teacher typed, or else where the teacher did."""
    address = typed.strip().rstrip("/") or address_of(request, "")
    if not re.fullmatch(r"https?://[^\s?#]{1,200}", address):
        raise UserError("Write the address as http://name-or-number:port, or with https://.")
    return address


async def _slips_page(
    request: Request,
    study: Study,
    protocol: Protocol,
    slips: Sequence[Slip],
    address: str,
    now: datetime,
) -> Response:
    links = [f"{address}/?lang={protocol.language}#{slip.code}" for slip in slips]
    return page(
        request,
        "staff/class/slips.html",
        study=study,
        protocol=protocol,
        slips=list(zip(slips, await qr_pictures(links), strict=True)),
        named=any(slip.name for slip in slips),
        address=address,
        key=quote(f"\ufeff{key_as_csv(slips)}"),
        file_name=key_file_name(slips, now),
        translate=translator(protocol.language),
    )
