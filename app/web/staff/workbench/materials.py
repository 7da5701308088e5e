"""List, edit, check, save, import, export and delete. The routes are the same for strategy kind."""

import asyncio
import re
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy.ext.asyncio import AsyncSession

from app.content.figure_files import MAX_FILE_BYTES
from app.content.problem import MAX_TEXT_LENGTH
from app.db.figures import whole_file
from app.db.tables import Account
from app.errors import UserError
from app.files.decoding import storable
from app.files.fields import SLUG
from app.files.mistakes import Shape
from app.files.yaml_documents import MAX_YAML_BYTES
from app.staff.materials import store
from app.staff.materials.kinds import CONDITION_KIND, PROBLEM_KIND, STRATEGY_KIND, MaterialKind
from app.staff.materials.store import NamedMaterial
from app.staff.materials.titles import refuse_borrowed, unborrowed
from app.staff.materials.trial_chats import carry_chats
from app.staff.materials.uses import remove, uses_of
from app.study.conditions.condition_file import ConditionFile
from app.text.figures import with_descriptions
from app.tutor.strategies.strategy import Strategy
from app.tutor.tutor import default_prompts, default_selector_prompts
from app.web.access import Author, Worker
from app.web.figures import imported
from app.web.forms import Submitted
from app.web.pages import go_to, page, yaml_file
from app.web.staff.workbench.editors import EDITORS, Editor, Review
from app.web.staff.workbench.strategy_form import Written, reshaped
from app.web.staff.workbench.trial_chats import practice_values


def _router(editor: Editor[Shape]) -> APIRouter:
    # No name starts with a dash, so /-/ keeps actions apart from names.
    kind, home = editor.kind, f"/staff/{editor.kind.plural}"
    router = APIRouter(prefix=home)

    @router.get("")
    async def list_page(request: Request, worker: Worker, account: Author) -> Response:
        return await _list_page(request, worker, kind)

    @router.get("/-/new")
    async def new_page(request: Request, worker: Worker, account: Author) -> Response:
        async with worker.database.read() as db:
            return await _editor_page(request, db, editor, account, editor.blank)

    @router.get("/{name}")
    async def editor_page(request: Request, worker: Worker, account: Author, name: str) -> Response:
        async with worker.database.read() as db:
            item = await _found(db, kind, name)
            if item.may_change(account):
                written = editor.to_form(item.value)
            else:
                written = await _as_a_copy(db, editor, item.value)
            return await _editor_page(request, db, editor, account, written, item)

    @router.post("/-/check")
    async def check(request: Request, worker: Worker, account: Author, form: Submitted) -> Response:
        async with worker.database.read() as db:
            review = await editor.review(db, editor.from_form(form), request.app.state.settings)
        return page(request, f"staff/{kind.name}/review.html", review=review)

    @router.post("/-/save")
    async def save(request: Request, worker: Worker, account: Author, form: Submitted) -> Response:
        async with worker.database.read() as db:
            review = await editor.review(db, editor.from_form(form), request.app.state.settings)
        if (value := review.value) is None or review.mistakes:
            raise UserError(f"To save, first mend what the checks found: {review.mistakes[0]}")
        name = kind.name_of(value)
        # Under another name than the one that was opened, it is a copy.
        opened, _, version = form.text("opened").partition(" ")
        async with worker.database.write() as db:
            if opened.lower() != name.lower() or not version:
                address = await _save_new(db, kind, value, account, worker, form.text("tried"))
                return go_to(request, address + _place_on_the_page(request), taken=True)
            by_name = await store.items(db, kind)
            saved = await store.save(db, kind, value, account, version, worker.clock())
            refuse_borrowed(value, by_name.get(name.lower(), saved), by_name.values())
        return page(request, "staff/saved.html", opened=f"{name} {saved.version}", saved=True)

    @router.post("/-/import")
    async def take_file(
        request: Request, worker: Worker, account: Author, form: Submitted
    ) -> Response:
        try:
            value = await asyncio.to_thread((await imported(worker, form)).read, kind.shape)
            name, settings = kind.name_of(value), request.app.state.settings
            async with worker.database.read() as db:
                # A condition's file is judged by the keys that it sets, and its form has them all.
                given = value.chosen if isinstance(value, ConditionFile) else editor.to_form(value)
                review = await editor.review(db, given, settings)
                if review.mistakes or await store.free_name(db, kind, name) != name:
                    # Nothing is replaced unasked, so it opens unsaved.
                    written = await _as_a_copy(db, editor, value)
                    return await _editor_page(request, db, editor, account, written, read=review)
            async with worker.database.write() as db:
                return go_to(request, await _save_new(db, kind, value, account, worker))
        except UserError as error:
            return await _list_page(request, worker, kind, str(error))

    @router.get("/{name}/file")
    async def give_file(worker: Worker, account: Author, name: str) -> Response:
        async with worker.database.read() as db:
            item = await _found(db, kind, name)
            file = await whole_file(db, kind.as_file(item.value), item.value.model_dump())
        return yaml_file(item.name, file)

    @router.post("/{name}/delete")
    async def delete(
        request: Request, worker: Worker, account: Author, name: str, form: Submitted
    ) -> Response:
        async with worker.database.write() as db:
            await remove(db, kind, storable(name), account, form.text("opened").partition(" ")[2])
        return go_to(request, home, taken=True)

    return router


_of_one_kind = APIRouter()


@_of_one_kind.get("/staff/materials")
async def first_materials(request: Request, account: Author) -> Response:
    return go_to(request, f"/staff/{STRATEGY_KIND.plural}")


@_of_one_kind.post("/staff/strategies/-/rows")
async def change_rows(request: Request, account: Author, form: Submitted) -> Response:
    written, added = reshaped(form)
    return page(request, "staff/strategy/fields.html", written=written, added=added)


async def _found(db: AsyncSession, kind: MaterialKind[Shape], name: str) -> NamedMaterial[Shape]:
    try:
        return await store.find(db, kind, name)
    except UserError as error:
        raise HTTPException(404, str(error)) from None


async def _list_page(
    request: Request, worker: Worker, kind: MaterialKind[Any], mistake: str = ""
) -> Response:
    async with worker.database.read() as db:
        items = list((await store.items(db, kind)).values())
    most = MAX_FILE_BYTES if kind is PROBLEM_KIND else MAX_YAML_BYTES
    values = {"kind": kind, "items": items, "mistake": mistake, "most": most}
    return page(request, f"staff/{kind.name}/list.html", 400 if mistake else 200, **values)


async def _as_a_copy(db: AsyncSession, editor: Editor[Shape], value: Shape) -> Written:
    others = (await store.items(db, editor.kind)).values()
    return editor.to_form(unborrowed(editor.kind, value, others))


async def _save_new(
    db: AsyncSession,
    kind: MaterialKind[Shape],
    value: Shape,
    account: Account,
    worker: Worker,
    tried: str = "",
) -> str:
    """Returns its address. `tried` is the name under which its page kept its practice chats."""
    by_name = await store.items(db, kind)
    own = unborrowed(kind, value, by_name.values())
    saved = await store.save(db, kind, own, account, "", worker.clock())
    if tried and kind is STRATEGY_KIND:
        source = (await store.items(db, STRATEGY_KIND)).get(tried.lower())
        await carry_chats(db, account, tried, source.value if source else None, saved.name)
    retitled = "" if own.model_dump() == value.model_dump() else "&retitled"
    return f"/staff/{kind.plural}/{saved.name}?saved{retitled}"


def _place_on_the_page(request: Request) -> str:
    """The chat's problem and its tab, so that a first save leaves the same chat in view."""
    address = request.headers.get("HX-Current-URL", "")
    problem = re.search(rf"[?&](problem={SLUG})", address)
    return (f"&{problem[1]}" if problem else "") + ("#try" if address.endswith("#try") else "")


async def _editor_page(
    request: Request,
    db: AsyncSession,
    editor: Editor[Shape],
    account: Account,
    written: Written,
    item: NamedMaterial[Shape] | None = None,
    *,
    read: Review[Shape] | None = None,
) -> Response:
    """`read` is the review of an imported file."""
    kind, settings = editor.kind, request.app.state.settings
    own = item is not None and item.may_change(account)
    if not own:
        wanted = f"my-{item.name}" if item else written[kind.name_key]
        written = written | {kind.name_key: await store.free_name(db, kind, wanted)}
    review = await editor.review(db, written, settings)
    values: dict[str, Any] = {
        "kind": kind,
        "item": item,
        "own": own,
        "opened": f"{item.name} {item.version}" if item and own else "",
        "users": (await uses_of(db, kind, item.name, account)).in_words if item and own else "",
        "imported": read,
        "saved": "saved" in request.query_params,
        "retitled": "retitled" in request.query_params,
        "written": written,
        "review": review,
    }
    if kind is STRATEGY_KIND:
        problem = request.query_params.get("problem", "")
        chosen = {"problem": problem, "strategy": item.name if item else "-"}
        shown = review.value if isinstance(review.value, Strategy) else None
        values |= await practice_values(db, account, settings, chosen, shown)
    if kind is CONDITION_KIND:
        strategies = (await store.items(db, STRATEGY_KIND)).values()
        values["strategies"] = {saved.name: saved.name for saved in strategies}
        values["untraced"] = [saved.name for saved in strategies if not saved.value.features]
        values["model"], values["providers"] = settings.model_name, settings.provider_names
        values["usual"] = {**dict(default_prompts()), "selector": default_selector_prompts().prompt}
    return page(request, f"staff/{kind.name}/editor.html", 200, **values)


@_of_one_kind.post("/staff/problems/-/solve")
async def solve(request: Request, worker: Worker, account: Author, form: Submitted) -> Response:
    """For "Check my solution", of the form as it stands, saved or not."""
    from app.lab.duet.solution_check import check_solution  # An idle server does without it.

    written = {key: form.text(key).strip() for key in ("statement", "solution")}
    for key, text in written.items():
        if not 0 < len(text) <= MAX_TEXT_LENGTH:
            raise UserError(f"First write the {key}, in up to {MAX_TEXT_LENGTH:,} characters.")
    written = {key: with_descriptions(text) for key, text in written.items()}
    check = await check_solution(worker.provider, request.app.state.settings, **written)
    listed = {" ".join(line.casefold().split()) for line in form.text("approaches").split("\n")}
    return page(request, "staff/problem/solved.html", check=check, listed=listed)


ROUTERS = (_of_one_kind, *map(_router, EDITORS))
