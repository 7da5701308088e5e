"""List, edit, check, save, import, export and delete. The routes are the same for each shelf."""

import asyncio
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy.ext.asyncio import AsyncSession

from app.content.documents import MAX_YAML_BYTES
from app.content.mistakes import Shape
from app.db.tables import Account
from app.errors import UserError
from app.staff import materials
from app.staff.materials import Item
from app.staff.shelves import CONDITION_SHELF, STRATEGY_SHELF, Shelf
from app.tutor.tutor import default_prompts, default_selector_prompts
from app.web.access import Author, Room
from app.web.forms import Submitted
from app.web.pages import go_to, page, yaml_file
from app.web.staff.editors import EDITORS, Editor
from app.web.staff.strategy_form import Written, reshaped
from app.web.staff.trials import trial_values


def _router(editor: Editor[Shape]) -> APIRouter:
    # No name starts with a dash, so /-/ keeps actions apart from names.
    shelf, home = editor.shelf, f"/staff/{editor.shelf.plural}"
    router = APIRouter(prefix=home)

    @router.get("")
    async def shelf_page(request: Request, room: Room, account: Author) -> Response:
        return await _shelf_page(request, room, shelf)

    @router.get("/-/new")
    async def new_page(request: Request, room: Room, account: Author) -> Response:
        async with room.database.read() as db:
            return await _editor_page(request, db, editor, account, editor.blank)

    @router.get("/{name}")
    async def editor_page(request: Request, room: Room, account: Author, name: str) -> Response:
        async with room.database.read() as db:
            item = await _found(db, shelf, name)
            return await _editor_page(
                request, db, editor, account, editor.to_form(item.value), item
            )

    @router.post("/-/check")
    async def check(request: Request, room: Room, account: Author, form: Submitted) -> Response:
        async with room.database.read() as db:
            review = await editor.review(db, editor.from_form(form), request.app.state.settings)
        return page(request, f"staff/{shelf.kind}/review.html", review=review)

    @router.post("/-/save")
    async def save(request: Request, room: Room, account: Author, form: Submitted) -> Response:
        async with room.database.read() as db:
            review = await editor.review(db, editor.from_form(form), request.app.state.settings)
        if (value := review.value) is None:
            raise UserError("To save, first mend what the checks found. Nothing is lost.")
        name = shelf.name_of(value)
        # Under another name than the one that was opened, it is a copy.
        opened, _, number = form.text("opened").partition(" ")
        revision = int(number[:9]) if opened.lower() == name.lower() and number.isdecimal() else 0
        async with room.database.write() as db:
            saved = await materials.save(db, shelf, value, account, revision, room.clock())
        if not revision:
            return go_to(request, f"{home}/{name}?saved", taken=True)
        return page(request, "staff/saved.html", opened=f"{name} {saved}", saved=True)

    @router.post("/-/import")
    async def take_file(request: Request, room: Room, account: Author, form: Submitted) -> Response:
        try:
            value = await asyncio.to_thread((await form.document()).read, shelf.shape)
            written, name = editor.to_form(value), shelf.name_of(value)
            async with room.database.read() as db:
                review = await editor.review(db, written, request.app.state.settings)
                if review.mistakes or await materials.free_name(db, shelf, name) != name:
                    # Nothing is replaced unasked, so it opens unsaved.
                    return await _editor_page(request, db, editor, account, written, imported=True)
            async with room.database.write() as db:
                await materials.save(db, shelf, value, account, 0, room.clock())
        except UserError as error:
            return await _shelf_page(request, room, shelf, str(error))
        return go_to(request, f"{home}/{name}?saved")

    @router.get("/{name}/file")
    async def give_file(room: Room, account: Author, name: str) -> Response:
        async with room.database.read() as db:
            item = await _found(db, shelf, name)
        return yaml_file(item.name, shelf.as_file(item.value))

    @router.post("/{name}/delete")
    async def delete(request: Request, room: Room, account: Author, name: str) -> Response:
        async with room.database.write() as db:
            await materials.remove(db, shelf, name, account)
        return go_to(request, home, taken=True)

    return router


_strategy_rows = APIRouter()


@_strategy_rows.post("/staff/strategies/-/rows")
async def change_rows(request: Request, account: Author, form: Submitted) -> Response:
    written, added = reshaped(form)
    return page(request, "staff/strategy/fields.html", written=written, added=added)


ROUTERS = (_strategy_rows, *map(_router, EDITORS))


async def _found(db: AsyncSession, shelf: Shelf[Shape], name: str) -> Item[Shape]:
    try:
        return await materials.find(db, shelf, name)
    except UserError as error:
        raise HTTPException(404, str(error)) from None


async def _shelf_page(
    request: Request, room: Room, shelf: Shelf[Any], mistake: str = ""
) -> Response:
    async with room.database.read() as db:
        items = list((await materials.items(db, shelf)).values())
    values = {"shelf": shelf, "items": items, "mistake": mistake, "most": MAX_YAML_BYTES}
    return page(request, f"staff/{shelf.kind}/shelf.html", 400 if mistake else 200, **values)


async def _editor_page(
    request: Request,
    db: AsyncSession,
    editor: Editor[Shape],
    account: Account,
    written: Written,
    item: Item[Shape] | None = None,
    *,
    imported: bool = False,
) -> Response:
    shelf, settings = editor.shelf, request.app.state.settings
    own = item is not None and item.may_change(account)
    if not own:
        wanted = f"my-{item.name}" if item else written[shelf.name_key]
        written = written | {shelf.name_key: await materials.free_name(db, shelf, wanted)}
    values: dict[str, Any] = {
        "shelf": shelf,
        "item": item,
        "own": own,
        "opened": f"{item.name} {item.revision}" if item and own else "",
        "imported": imported,
        "saved": "saved" in request.query_params,
        "written": written,
        "review": await editor.review(db, written, settings),
    }
    if shelf is STRATEGY_SHELF:
        chosen = {"problem": request.query_params.get("problem", "")}
        values |= await trial_values(db, account, chosen | {"strategy": item.name if item else "-"})
    if shelf is CONDITION_SHELF:
        values["strategies"] = await materials.names(db, STRATEGY_SHELF)
        values["model"] = settings.model_name
        values["usual"] = {**dict(default_prompts()), "selector": default_selector_prompts().prompt}
    return page(request, f"staff/{shelf.kind}/editor.html", 200, **values)
