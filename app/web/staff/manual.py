"""The manual. The server shows it itself, since no page may load anything from another site."""

import asyncio

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse
from markupsafe import Markup

from app.db.tables import Account, Role
from app.resources import DOCS
from app.staff.manual import CONTENTS, RATERS_PAGE, Manual
from app.web.access import Staff
from app.web.help import MANUAL_PATH
from app.web.pages import go_to, page

router = APIRouter(prefix=MANUAL_PATH)


@router.get("/images/{name}")
async def manual_image(request: Request, account: Staff, name: str) -> Response:
    file = (await _manual_for(request, account)).images.get(name)
    if file is None:
        raise HTTPException(404)
    return FileResponse(file, media_type="image/png")


@router.get("/{name:path}")
async def manual_page(request: Request, account: Staff, name: str) -> Response:
    if account.role == Role.RATER and name != RATERS_PAGE:
        if not name:
            return go_to(request, f"{MANUAL_PATH}/{RATERS_PAGE}")
        raise HTTPException(403, "So that they stay blind, raters read only the page on scoring.")
    manual, name = await _manual_for(request, account), name or CONTENTS
    if name not in manual.pages:
        raise HTTPException(404, "The manual has no such page.")
    shown = await asyncio.to_thread(manual.read, name)
    return page(
        request,
        "staff/manual.html",
        text=Markup(shown.html),
        headings=shown.headings,
        has_way_to_contents=name != CONTENTS and CONTENTS in manual.pages,
    )


async def _manual_for(request: Request, account: Account) -> Manual:
    address = request.scope.get("root_path", "") + MANUAL_PATH
    return await asyncio.to_thread(Manual, DOCS, account.role, address)
