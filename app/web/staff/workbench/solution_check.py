""" "Check my solution", in the problem editor."""

from fastapi import APIRouter, Request, Response

from app.content.problem import MAX_TEXT_LENGTH
from app.errors import UserError
from app.web.access import Author, Worker
from app.web.forms import Submitted
from app.web.pages import page

router = APIRouter(prefix="/staff/problems")


@router.post("/-/solve")
async def solve(request: Request, worker: Worker, account: Author, form: Submitted) -> Response:
    """The form as it stands, saved or not."""
    from app.lab.duet.solution_check import check_solution  # An idle server does without it.

    written = {key: form.text(key).strip() for key in ("statement", "solution")}
    for key, text in written.items():
        if not 0 < len(text) <= MAX_TEXT_LENGTH:
            raise UserError(f"First write the {key}, in up to {MAX_TEXT_LENGTH:,} characters.")
    check = await check_solution(worker.provider, request.app.state.settings, **written)
    listed = {" ".join(it.casefold().split()) for it in form.text("approaches").split("\n")}
    return page(request, "staff/problem/solved.html", check=check, listed=listed)
