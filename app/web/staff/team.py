"""A researcher invites people, resets their passwords, and removes their access."""

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import Account, Role
from app.errors import UserError
from app.staff.accounts import second_factor, team
from app.staff.accounts.links import invitation, link_path, reset_link
from app.web.access import Researcher, Worker
from app.web.forms import Submitted
from app.web.pages import address_of, go_to, page

router = APIRouter(prefix="/staff/team")


@router.get("")
async def team_page(request: Request, worker: Worker, account: Researcher) -> Response:
    return await _page(request, worker, account)


@router.post("/invite")
async def invite(
    request: Request, worker: Worker, account: Researcher, form: Submitted
) -> Response:
    if form.text("role") not in set(Role):
        raise UserError("Choose a role: teacher, researcher or rater.")
    role = Role(form.text("role"))
    async with worker.database.write() as db:
        token = await invitation(db, role, account, worker.clock())
    link = _link(request, token, f"Invitation for a {role}", "7 days")
    return await _page(request, worker, account, link)


@router.post("/cancel")
async def cancel(
    request: Request, worker: Worker, account: Researcher, form: Submitted
) -> Response:
    async with worker.database.write() as db:
        await team.cancel_invitation(db, account, form.text("link"))
    return go_to(request, "/staff/team")


@router.post("/reset")
async def reset(request: Request, worker: Worker, account: Researcher, form: Submitted) -> Response:
    async with worker.database.write() as db:
        other = await _in_care_of(db, account, form.text("account"))
        token = await reset_link(db, other, account, worker.clock())
    link = _link(request, token, f"Reset link for {other.username}", "a day")
    return await _page(request, worker, account, link)


@router.post("/remove")
async def remove(
    request: Request, worker: Worker, account: Researcher, form: Submitted
) -> Response:
    async with worker.database.write() as db:
        await team.remove_access(db, await _in_care_of(db, account, form.text("account")))
    return go_to(request, "/staff/team")


@router.post("/second-factor")
async def remove_second_factor(
    request: Request, worker: Worker, account: Researcher, form: Submitted
) -> Response:
    async with worker.database.write() as db:
        await second_factor.take_away(db, await _in_care_of(db, account, form.text("account")))
    return go_to(request, "/staff/team")


async def _in_care_of(db: AsyncSession, researcher: Account, account_id: str) -> Account:
    other = await db.get(Account, account_id, with_for_update=True)
    if other is None or not team.looks_after(researcher, other):
        raise HTTPException(403, "Only the first researcher, or whoever invited them, may do that.")
    return other


def _link(request: Request, token: str, label: str, lasts: str) -> dict[str, str]:
    return {"address": address_of(request, link_path(token)), "label": label, "lasts": lasts}


async def _page(
    request: Request, worker: Worker, account: Account, link: dict[str, str] | None = None
) -> Response:
    async with worker.database.read() as db:
        accounts = await team.accounts(db)
        members = [(member, team.looks_after(account, member)) for member in accounts]
        invitations = await team.open_invitations(db, account, worker.clock())
    return page(request, "staff/team.html", members=members, invitations=invitations, link=link)
