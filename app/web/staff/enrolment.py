"""From a class list, or a count, to printed slips. The page carries the names between the steps."""

import asyncio
import json
import re
from collections import Counter
from collections.abc import Sequence
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from markupsafe import Markup
from pydantic import TypeAdapter, ValidationError
from sqlalchemy.ext.asyncio import AsyncSession

from app.content.class_list import MAX_CLASS_LIST_BYTES, ClassList, Pupil, read_class_list
from app.db.events import Act
from app.db.tables import Account, SchoolClass, Study
from app.errors import UserError
from app.staff.classes import own_classes, participants_of
from app.staff.enrolment import Slip, enrol, key_as_csv, placed, slip_for, unnamed
from app.staff.studies import protocol_in
from app.study.languages import translator
from app.study.protocol import Protocol
from app.tokens import new_token
from app.web.access import Author, Room
from app.web.forms import Fields, Submitted
from app.web.pages import address_of, page
from app.web.qr import qr_picture
from app.web.staff.owned import own_class, own_study

router = APIRouter(prefix="/staff/classes")

MAX_SLIPS = 1000


@router.post("/-/preview")
async def preview(request: Request, room: Room, account: Author, form: Submitted) -> Response:
    async with room.database.read() as db:
        study, class_name = await _target(db, account, form)
        known = await own_classes(db, account, SchoolClass.study_id == study.id)
    class_list = await _read(form)
    pupils = _within_limit(placed(class_list.pupils, class_name or form.text("name")))
    return page(
        request,
        "staff/class/preview.html",
        target={key: form.text(key) for key in ("study", "class")},
        pupils=pupils,
        carried=json.dumps([vars(pupil) for pupil in pupils], ensure_ascii=False),
        notes=class_list.notes,
        sizes=Counter(pupil.group for pupil in pupils),
        known={it.school_class.name.casefold(): it.codes for it in known},
        batch=new_token(),
        address=address_of(request, ""),
    )


@router.post("/-/slips")
async def make_slips(request: Request, room: Room, account: Author, form: Submitted) -> Response:
    try:
        pupils = _within_limit(TypeAdapter(list[Pupil]).validate_json(form.text("pupils")))
    except ValidationError:
        raise UserError("This form did not arrive properly. Preview the list again.") from None
    address = students_address(request, form.text("address"))
    async with room.database.write() as db:
        study, class_name = await _target(db, account, form)
        batch, act = form.text("batch") or new_token(), Act(account, room.clock())
        slips = await enrol(db, study, placed(pupils, class_name), batch, act)
        protocol = await protocol_in(db, study)
    return await _slips_page(request, study, protocol, slips, address)


@router.get("/{class_id}/slips")
async def slips_again(
    request: Request, room: Room, account: Author, class_id: str, address: str = ""
) -> Response:
    """Every code, used or not, since a teacher may not know who took part."""
    async with room.database.read() as db:
        summary = await own_class(db, account, class_id)
        name, protocol = summary.school_class.name, await protocol_in(db, summary.study)
        students = await participants_of(db, summary.school_class)
    if len(students) > MAX_SLIPS:
        raise UserError(f"A page of slips may have {MAX_SLIPS:,} codes, and this class has more.")
    slips = [slip_for(it, name) for it, _ in students]
    return await _slips_page(
        request, summary.study, protocol, slips, students_address(request, address)
    )


async def _target(db: AsyncSession, account: Account, form: Fields) -> tuple[Study, str]:
    """A teacher may add only to a class of their own."""
    if form.text("class"):
        summary = await own_class(db, account, form.text("class"))
        return summary.study, summary.school_class.name
    return await own_study(db, account, form.text("study")), ""


async def _read(form: Fields) -> ClassList:
    has_file, count = bool(form.file and form.file.filename), form.text("count").strip()
    if has_file + bool(form.text("names")) + bool(count) != 1:
        raise UserError("Give one of the three: pasted names, a file, or a number of students.")
    if count:
        if not re.fullmatch("[0-9]{1,4}", count):
            raise UserError(f"The number of students must be from 1 to {MAX_SLIPS:,}.")
        return ClassList(tuple(unnamed(int(count))), ())
    pasted = form.text("names").encode(), "The pasted list"
    data, source = await form.upload(MAX_CLASS_LIST_BYTES) if has_file else pasted
    return await asyncio.to_thread(read_class_list, data, source)


def _within_limit(pupils: list[Pupil]) -> list[Pupil]:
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
    request: Request, study: Study, protocol: Protocol, slips: Sequence[Slip], address: str
) -> Response:
    def draw() -> list[Markup]:
        return [qr_picture(f"{address}/?lang={protocol.language}#{it.code}") for it in slips]

    return page(
        request,
        "staff/class/slips.html",
        study=study,
        protocol=protocol,
        slips=list(zip(slips, await asyncio.to_thread(draw), strict=True)),
        named=any(slip.name for slip in slips),
        address=address,
        key=quote(f"\ufeff{key_as_csv(slips)}"),
        translate=translator(protocol.language),
    )
