"""After the chat: the class's approaches, and the printed summary."""

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.approaches.changes import NEW_GROUP, NO_GROUP, Changes, Gone
from app.classroom.approaches.gather import gather
from app.classroom.approaches.groups import MAX_TITLE_LENGTH, as_title
from app.classroom.approaches.summary import figures_of, on_one_page
from app.classroom.approaches.view import class_view, slides
from app.db.studies import lock_class
from app.db.tables.approaches import Approach, Gathering
from app.web.access import Author, Worker
from app.web.forms import Fields, Submitted
from app.web.pages import page
from app.web.staff.owned import own_class
from app.web.stale_forms import refuse_stale
from app.web.teacher.controls import Acting

router = APIRouter(prefix="/staff/classes/{class_id}")


@router.get("/approaches")
async def approaches_page(
    request: Request, worker: Worker, account: Author, class_id: str
) -> Response:
    return await _shown(request, worker, account, class_id, "page")


@router.post("/approaches/gather")
async def gather_class(
    request: Request, worker: Worker, account: Author, act: Acting, class_id: str
) -> Response:
    async with worker.database.read() as db:
        school_class = (await own_class(db, account, class_id)).school_class
    await gather(worker, request.app.state.settings, school_class, act)
    return await _shown(request, worker, account, class_id, "groups")


@router.post("/approaches/{action}")
async def change_groups(
    request: Request,
    worker: Worker,
    account: Author,
    act: Acting,
    class_id: str,
    action: str,
    form: Submitted,
) -> Response:
    quote, group = form.text("quote"), form.text("group")
    async with worker.database.write() as db:
        school_class = (await own_class(db, account, class_id)).school_class
        changes = Changes(db, school_class, act)
        try:
            match action:
                case "pick":
                    await changes.pick(quote)
                case "unpick":
                    await changes.unpick(quote)
                case "unpick-group":
                    await changes.unpick_group(group)
                case "rename":
                    await _refuse_stale_title(db, class_id, form)
                    await changes.rename(group, form.text("title"))
                case "move":
                    await changes.move(quote, group)
                case _:
                    raise HTTPException(404)
        except Gone:
            raise HTTPException(404, "That is no longer here. Reload the page.") from None
    return await _shown(request, worker, account, class_id, "groups")


@router.get("/summary")
async def summary_page(
    request: Request, worker: Worker, account: Author, class_id: str
) -> Response:
    async with worker.database.snapshot() as db:
        school_class = (await own_class(db, account, class_id)).school_class
        view, figures = await class_view(db, class_id), await figures_of(db, class_id)
    return page(
        request,
        "teacher/summary.html",
        school_class=school_class,
        view=view,
        figures=figures,
        printed=on_one_page(view.problems),
    )


async def _refuse_stale_title(db: AsyncSession, class_id: str, form: Fields) -> None:
    """Only one that a person gave is worth keeping."""
    await lock_class(db, class_id)
    own = select(Approach.title).join(Gathering).where(Gathering.class_id == class_id)
    given = await db.scalar(own.where(Approach.id == form.text("group"), Approach.renamed))
    if given not in (None, as_title(form.text("title"))):  # Or it is the same request, sent again.
        refuse_stale(form, "This group's title", given)


async def _shown(
    request: Request, worker: Worker, account: Author, class_id: str, part: str
) -> Response:
    async with worker.database.snapshot() as db:
        school_class = (await own_class(db, account, class_id)).school_class
        view = await class_view(db, class_id)
    return page(
        request,
        f"teacher/approaches/{part}.html",
        school_class=school_class,
        view=view,
        slides=slides(view),
        max_title_length=MAX_TITLE_LENGTH,
        new_group=NEW_GROUP,
        no_group=NO_GROUP,
    )
