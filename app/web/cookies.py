"""Cookies: out of scripts' reach, not sent by other sites' forms, and kept to our own pages."""

import re

from fastapi import Request, Response

from app.db.login_limit import Caller
from app.staff.accounts.sign_in import BROWSER_KNOWN_FOR
from app.study.languages import LANGUAGES, Audience
from app.tokens import new_token
from app.web.protection import is_for_staff

_LANGUAGE_COOKIE = "stratl_language"
_AUDIENCE_COOKIE = "stratl_audience"
_JOINED_COOKIE = "stratl_joined"
_LINK_COOKIE = "stratl_link"
_JOINED_SECONDS = 365 * 24 * 3600


def cookie(request: Request, name: str) -> str:
    return request.cookies.get(_mark(request) + name, "")


def keep_cookie(
    request: Request,
    response: Response,
    name: str,
    value: str,
    seconds: int | None = None,
    path: str = "",
) -> None:
    """With no `seconds`, it lasts until the browser closes. With no `path`, it is the site's."""
    mark, secure = _mark(request), request.url.scheme == "https"
    path = "/" if mark == "__Host-" else path or request.scope.get("root_path") or "/"
    response.set_cookie(mark + name, value, seconds, path=path, secure=secure, httponly=True)


def forget_cookie(request: Request, response: Response, name: str) -> None:
    keep_cookie(request, response, name, "", 0)


def _mark(request: Request) -> str:
    """A browser lets no plain page set a name so marked, nor (for `__Host-`) another host."""
    if not (request.app.state.settings.public_url or "").startswith("https:"):
        return ""
    return "__Secure-" if request.scope.get("root_path") else "__Host-"


def caller_of(request: Request) -> Caller:
    """Tells the browsers behind one address apart, for the limits on guessing and nothing else."""
    address = request.client.host if request.client else ""
    return Caller(address, cookie(request, _browser_cookie(request)))


def mark_browser(request: Request, response: Response) -> None:
    """On a page that asks for a secret. A student's mark goes when the browser closes."""
    if caller_of(request).browser:
        return
    seconds, path = None, ""
    if is_for_staff(request.scope):
        seconds = int(BROWSER_KNOWN_FOR.total_seconds())
        path = f"{request.scope.get('root_path', '')}/staff"
    keep_cookie(request, response, _browser_cookie(request), new_token(), seconds, path)


def _browser_cookie(request: Request) -> str:
    return "stratl_staff_browser" if is_for_staff(request.scope) else "stratl_browser"


def language_of(request: Request) -> str:
    """Of a student's pages: their study's, and before login their browser's."""
    liked = request.headers.get("accept-language", "")[:200].lower().split(",")
    wanted = [request.query_params.get("lang"), cookie(request, _LANGUAGE_COOKIE)]
    wanted += [tag.strip()[:2] for tag in liked]
    return next((language for language in wanted if language in LANGUAGES), "en")


def audience_of(request: Request) -> Audience:
    given = request.query_params.get("audience") or cookie(request, _AUDIENCE_COOKIE)
    return "adults" if given == "adults" else "students"


def keep_words(request: Request, response: Response, language: str, audience: Audience) -> None:
    """Cookies, so that even the notice of a failed database is in the study's words."""
    keep_cookie(request, response, _LANGUAGE_COOKIE, language)
    if audience != (cookie(request, _AUDIENCE_COOKIE) or "students"):
        keep_cookie(request, response, _AUDIENCE_COOKIE, audience)


def joined_browser(request: Request) -> str:
    """With an outside id, it stands for a login code. Only an open link sets it."""
    token = cookie(request, _JOINED_COOKIE)
    return token if re.fullmatch("[0-9a-f]{48}", token) else ""


def keep_joined_browser(request: Request, response: Response, token: str) -> None:
    keep_cookie(request, response, _JOINED_COOKIE, token, _JOINED_SECONDS)


def held_link(request: Request) -> str:
    """The path by which this browser's participant came in, if it was a link."""
    path = cookie(request, _LINK_COOKIE)
    return path if re.fullmatch(r"/join/[\w-]+(\?[\w.:~=-]+)?", path, re.ASCII) else ""


def keep_link(
    request: Request, response: Response, path: str, language: str, audience: Audience
) -> None:
    """A shared tablet forgets it as the browser closes. An adult's may reopen a page after that."""
    seconds = _JOINED_SECONDS if audience == "adults" else None
    kept = {_LINK_COOKIE: path, _LANGUAGE_COOKIE: language, _AUDIENCE_COOKIE: audience}
    for name, value in kept.items():
        keep_cookie(request, response, name, value, seconds)


def forget_link(request: Request, response: Response) -> None:
    if held_link(request):
        forget_cookie(request, response, _LINK_COOKIE)
