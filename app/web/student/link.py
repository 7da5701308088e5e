"""A study's open link: the way in, the way back, and the way on to its finishing address."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from app.classroom.entry.link import OpenLink, Visitor, find_link, has_begun, join
from app.classroom.refusals import Reason, Refusal
from app.classroom.worker.state import WorkerState
from app.files.decoding import storable
from app.study.languages import translator
from app.study.open_link import finish_address, outside_id_in
from app.tokens import new_token
from app.web.access import Worker, anyone, sign_in
from app.web.cookies import joined_browser, keep_joined_browser, keep_link
from app.web.pages import go_to, page

router = APIRouter(prefix="/join/{slug}", dependencies=[Depends(anyone)])

_STATUSES = {
    Reason.USED_CODE: 200,
    Reason.LATER: 200,
    Reason.ON_PAPER: 200,
    Reason.SERVER_FULL: 429,
    Reason.NO_OUTSIDE_ID: 400,
    Reason.NO_COOKIES: 400,
}


@router.get("")
async def link_page(request: Request, worker: Worker, slug: str) -> Response:
    """It adds nobody, since programs that preview a link open it too."""
    if (link := await find_link(worker, storable(slug))) is None:
        return _no_study(request)
    if (visitor := _visitor(request, link, joined_browser(request) or new_token())) is None:
        return _page(request, link, Reason.NO_OUTSIDE_ID)
    try:
        if await has_begun(worker, visitor):
            return await _seated(request, worker, visitor, None)
    except Refusal as refusal:
        return _page(request, link, refusal.reason, visitor)
    response = _page(request, link, None, visitor)
    # Before they press Start, so that it can be sent again if its answer is lost.
    keep_joined_browser(request, response, visitor.browser)
    return response


@router.post("")
async def start(
    request: Request, worker: Worker, slug: str, agree: Annotated[str, Form()] = ""
) -> Response:
    if (link := await find_link(worker, storable(slug))) is None:
        return _no_study(request)
    if (visitor := _visitor(request, link, joined_browser(request))) is None:
        return _page(request, link, Reason.NO_OUTSIDE_ID)
    try:
        if not visitor.browser:
            await has_begun(worker, visitor)  # Any other reason comes first.
            raise Refusal(Reason.NO_COOKIES)
        return await _seated(request, worker, visitor, {"yes": True, "no": False}.get(agree))
    except Refusal as refusal:
        # They have agreed in another tab, or the study has gained a consent page since this one.
        if refusal.reason in (Reason.MOVED, Reason.ASSENT_NEEDED):
            return go_to(request, link_path(visitor), taken=True)
        return _page(request, link, refusal.reason, visitor)


def link_path(visitor: Visitor) -> str:
    """A slug, a parameter and an id have nothing that an address must escape."""
    parameter = visitor.link.design.id_parameter
    return f"/join/{visitor.link.slug}" + (
        f"?{parameter}={visitor.outside_id}" if parameter else ""
    )


def keep_visitor(request: Request, response: Response, visitor: Visitor) -> None:
    keep_joined_browser(request, response, visitor.browser)
    design = visitor.link.design
    keep_link(request, response, link_path(visitor), design.language, design.audience)


def _visitor(request: Request, link: OpenLink, browser: str) -> Visitor | None:
    if not (parameter := link.design.id_parameter):
        return Visitor(link, "", browser)
    outside_id = outside_id_in(request.query_params.multi_items(), parameter)
    return Visitor(link, outside_id, browser) if outside_id else None


async def _seated(
    request: Request, worker: WorkerState, visitor: Visitor, assent: bool | None
) -> Response:
    seat, response = await join(worker, visitor, assent), go_to(request, "/step", taken=True)
    sign_in(request, response, seat)
    keep_visitor(request, response, visitor)
    return response


def _no_study(request: Request) -> Response:
    values = {"study": None, "reason": Reason.STUDY_CLOSED, "onward": ""}
    return page(request, "student/join.html", 404, **values)


def _page(
    request: Request, link: OpenLink, reason: Reason | None, visitor: Visitor | None = None
) -> Response:
    """It is given only what anyone who has the link may read."""
    design, onward = link.design, ""
    if visitor and reason is Reason.USED_CODE:
        onward = finish_address(link.finish_url, visitor.outside_id)
    return page(
        request,
        "student/join.html",
        _STATUSES.get(reason, 403) if reason else 200,
        study={"assent": design.assent, "contact": design.contact},
        reason=reason,
        own_link=link_path(visitor) if visitor else "",
        onward=onward,
        # Only straight after the last step. A survey that sends them back must not start a loop.
        at_once="done" in request.query_params,
        language=design.language,
        _=translator(design.language, design.audience),
        figures_at=f"/join/{link.slug}/figures",
    )
