"""Tell the browsers behind one address apart, for the limits on guessing and nothing else."""

from fastapi import Request, Response

from app.db.login_limit import Caller
from app.staff.accounts.sign_in import BROWSER_KNOWN_FOR
from app.tokens import new_token
from app.web.cookies import cookie, keep_cookie
from app.web.protection import is_for_staff


def caller_of(request: Request) -> Caller:
    return Caller(request.client.host if request.client else "", cookie(request, _name(request)))


def mark_browser(request: Request, response: Response) -> None:
    """On a page that asks for a secret. A student's mark goes when the browser closes."""
    if caller_of(request).browser:
        return
    seconds, path = None, ""
    if is_for_staff(request.scope):
        seconds = int(BROWSER_KNOWN_FOR.total_seconds())
        path = f"{request.scope.get('root_path', '')}/staff"
    keep_cookie(request, response, _name(request), new_token(), seconds, path)


def _name(request: Request) -> str:
    return "stratl_staff_browser" if is_for_staff(request.scope) else "stratl_browser"
