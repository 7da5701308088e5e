"""List, edit, check, save, import, export and delete. The routes are the same for each shelf."""

import asyncio
import re
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy.ext.asyncio import AsyncSession

from app.content.documents import MAX_YAML_BYTES
from app.content.fields import SLUG
from app.content.mistakes import Shape
from app.db.tables import Account
from app.decoding import storable
from app.errors import UserError
from app.staff import materials
from app.staff.material_titles import refuse_borrowed, unborrowed
from app.staff.material_uses import remove, uses_of
from app.staff.materials import Item
from app.staff.shelves import CONDITION_SHELF, STRATEGY_SHELF, Shelf
from app.staff.trials import carry_chats
from app.study.recipe import Recipe
from app.tutor.strategy import Strategy
from app.tutor.tutor import default_prompts, default_selector_prompts
from app.web.access import Author, Room
from app.web.forms import Submitted
from app.web.pages import go_to, page, yaml_file
from app.web.staff.editors import EDITORS, Editor, Review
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
            if item.may_change(account):
                written = editor.to_form(item.value)
            else:
                written = await _as_a_copy(db, editor, item.value)
            return await _editor_page(request, db, editor, account, written, item)

    @router.post("/-/check")
    async def check(request: Request, room: Room, account: Author, form: Submitted) -> Response:
        async with room.database.read() as db:
            review = await editor.review(db, editor.from_form(form), request.app.state.settings)
        return page(request, f"staff/{shelf.kind}/review.html", review=review)

    @router.post("/-/save")
    async def save(request: Request, room: Room, account: Author, form: Submitted) -> Response:
        async with room.database.read() as db:
            review = await editor.review(db, editor.from_form(form), request.app.state.settings)
        if (value := review.value) is None or review.mistakes:
            raise UserError(f"To save, first mend what the checks found: {review.mistakes[0]}")
        name = shelf.name_of(value)
        # Under another name than the one that was opened, it is a copy.
        opened, _, version = form.text("opened").partition(" ")
        async with room.database.write() as db:
            if opened.lower() != name.lower() or not version:
                address = await _save_new(db, shelf, value, account, room, form.text("tried"))
                return go_to(request, address + _place_on_the_page(request), taken=True)
            shelved = await materials.items(db, shelf)
            saved = await materials.save(db, shelf, value, account, version, room.clock())
            refuse_borrowed(value, shelved.get(name.lower(), saved), shelved.values())
        return page(request, "staff/saved.html", opened=f"{name} {saved.version}", saved=True)

    @router.post("/-/import")
    async def take_file(request: Request, room: Room, account: Author, form: Submitted) -> Response:
        try:
            value = await asyncio.to_thread((await form.document()).read, shelf.shape)
            name, settings = shelf.name_of(value), request.app.state.settings
            async with room.database.read() as db:
                # A condition's file is judged by the keys that it sets, and its form has them all.
                given = value.chosen if isinstance(value, Recipe) else editor.to_form(value)
                review = await editor.review(db, given, settings)
                if review.mistakes or await materials.free_name(db, shelf, name) != name:
                    # Nothing is replaced unasked, so it opens unsaved.
                    written = await _as_a_copy(db, editor, value)
                    return await _editor_page(request, db, editor, account, written, read=review)
            async with room.database.write() as db:
                return go_to(request, await _save_new(db, shelf, value, account, room))
        except UserError as error:
            return await _shelf_page(request, room, shelf, str(error))

    @router.get("/{name}/file")
    async def give_file(room: Room, account: Author, name: str) -> Response:
        async with room.database.read() as db:
            item = await _found(db, shelf, name)
        return yaml_file(item.name, shelf.as_file(item.value))

    @router.post("/{name}/delete")
    async def delete(
        request: Request, room: Room, account: Author, name: str, form: Submitted
    ) -> Response:
        async with room.database.write() as db:
            await remove(db, shelf, storable(name), account, form.text("opened").partition(" ")[2])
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


async def _as_a_copy(db: AsyncSession, editor: Editor[Shape], value: Shape) -> Written:
    others = (await materials.items(db, editor.shelf)).values()
    return editor.to_form(unborrowed(editor.shelf, value, others))


async def _save_new(
    db: AsyncSession,
    shelf: Shelf[Shape],
    value: Shape,
    account: Account,
    room: Room,
    tried: str = "",
) -> str:
    """Returns its address. `tried` is the name under which its page kept a trial's chats."""
    shelved = await materials.items(db, shelf)
    own = unborrowed(shelf, value, shelved.values())
    saved = await materials.save(db, shelf, own, account, "", room.clock())
    if tried and shelf is STRATEGY_SHELF:
        source = (await materials.items(db, STRATEGY_SHELF)).get(tried.lower())
        await carry_chats(db, account, tried, source.value if source else None, saved.name)
    retitled = "" if own.model_dump() == value.model_dump() else "&retitled"
    return f"/staff/{shelf.plural}/{saved.name}?saved{retitled}"


def _place_on_the_page(request: Request) -> str:
    """The trial's problem and its tab, so that a first save leaves the same chat in view."""
    address = request.headers.get("HX-Current-URL", "")
    problem = re.search(rf"[?&](problem={SLUG})", address)
    return (f"&{problem[1]}" if problem else "") + ("#try" if address.endswith("#try") else "")


async def _editor_page(
    request: Request,
    db: AsyncSession,
    editor: Editor[Shape],
    account: Account,
    written: Written,
    item: Item[Shape] | None = None,
    *,
    read: Review[Shape] | None = None,
) -> Response:
    """`read` is the review of an imported file."""
    shelf, settings = editor.shelf, request.app.state.settings
    own = item is not None and item.may_change(account)
    if not own:
        wanted = f"my-{item.name}" if item else written[shelf.name_key]
        written = written | {shelf.name_key: await materials.free_name(db, shelf, wanted)}
    review = await editor.review(db, written, settings)
    values: dict[str, Any] = {
        "shelf": shelf,
        "item": item,
        "own": own,
        "opened": f"{item.name} {item.version}" if item and own else "",
        "users": (await uses_of(db, shelf, item.name, account)).in_words if item and own else "",
        "imported": read,
        "saved": "saved" in request.query_params,
        "retitled": "retitled" in request.query_params,
        "written": written,
        "review": review,
    }
    if shelf is STRATEGY_SHELF:
        problem = request.query_params.get("problem", "")
        chosen = {"problem": problem, "strategy": item.name if item else "-"}
        shown = review.value if isinstance(review.value, Strategy) else None
        values |= await trial_values(db, account, settings, chosen, shown)
    if shelf is CONDITION_SHELF:
        strategies = (await materials.items(db, STRATEGY_SHELF)).values()
        values["strategies"] = {each.name: each.name for each in strategies}
        values["untraced"] = [each.name for each in strategies if not each.value.features]
        values["model"] = settings.model_name
        values["usual"] = {**dict(default_prompts()), "selector": default_selector_prompts().prompt}
    return page(request, f"staff/{shelf.kind}/editor.html", 200, **values)
