"""Cookies: out of scripts' reach, not sent by other sites' forms, and kept to our own pages."""

from fastapi import Request, Response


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
