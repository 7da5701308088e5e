"""What every request passes through: the security policy, size limits, the public address."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.errors import UserError

MAX_BODY_BYTES = 64_000
"""Bytes in a student's request."""
# Room for the largest file as a form, which may spend three bytes on each of its own.
MAX_STAFF_BODY_BYTES = 1_000_000
"""Bytes in a request under `/staff`."""
# Room for a picture, or for a file with all its figures.
MAX_UPLOAD_BODY_BYTES = 30_000_000
"""Bytes in an upload of a figure, or of a study or problem with its pictures."""
_OF_UPLOADS = ("/staff/figures", "/staff/studies/-/import", "/staff/problems/-/import")
# Room for a message and its sketch, at nine bytes a character of words, and three of strokes.
MAX_MESSAGE_BODY_BYTES = 400_000
"""Bytes in a request that sends a message."""
# Room for a sheet of full boxes, such as a test of open answers alone, and for its sketches.
MAX_SHEET_BODY_BYTES = 3_000_000
"""Bytes in a request with working, or with a test's or a questionnaire's answers."""
_OF_SHEETS = ("/pretest", "/posttest", "/step/answers", "/problem", "/questionnaire")

# Before Safari 16.4, MathLive puts its styles in a style element. A new release has a new hash,
# which tests/journeys/test_on_the_oldest_browsers.py then prints.
_MATHLIVE_STYLES = "'sha256-W2+603HwhscZujYtnT5OR0odywuaL1B5TPq908TAhkY='"

HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self'; style-src 'self' {_MATHLIVE_STYLES}; "
        "font-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'; object-src 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}
# Browsers ignore these over plain HTTP, and complain of the second. A school's other hosts are
# not ours to bind, so the first leaves out subdomains.
TLS_HEADERS = {
    "Strict-Transport-Security": "max-age=31536000",
    "Cross-Origin-Opener-Policy": "same-origin",
}
# The results page holds its figures, so that no address gives one out past the audited click.
FIGURES_POLICY = HEADERS["Content-Security-Policy"].replace("img-src", "img-src data:")
# Where there is no wake lock, the board keeps a tablet awake with a video that its script holds.
BOARD_POLICY = f"{HEADERS['Content-Security-Policy']}; media-src data:"
# For an SVG that is opened in a tab of its own. Only its own styles, pictures and fonts apply.
PICTURE_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; "
    "frame-ancestors 'none'; sandbox"
)
# Graphviz is WebAssembly. It runs in a worker with this policy, so that no page need allow that.
# Before version 16, Safari knows only the wider word for it.
LAYOUT_WORKER_POLICY = "default-src 'none'; script-src 'wasm-unsafe-eval' 'unsafe-eval'"


def is_for_staff(scope: Scope) -> bool:
    return f"{_own_path(scope)}/".startswith("/staff/")


def _own_path(scope: Scope) -> str:
    return str(scope.get("path", "").removeprefix(scope.get("root_path", "")))


def _body_limit(scope: Scope) -> int:
    if is_for_staff(scope):
        return MAX_UPLOAD_BODY_BYTES if _own_path(scope) in _OF_UPLOADS else MAX_STAFF_BODY_BYTES
    if _own_path(scope) == "/chat/messages":
        return MAX_MESSAGE_BODY_BYTES
    return MAX_SHEET_BODY_BYTES if _own_path(scope) in _OF_SHEETS else MAX_BODY_BYTES


class Protection:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        secure = scope["scheme"] == "https"
        received, limit = 0, _body_limit(scope)

        async def receive_within_limit() -> Message:
            nonlocal received
            # A body that says it is too large is refused unread.
            if int(Headers(scope=scope).get("content-length") or 0) > limit:
                raise HTTPException(413)
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in (HEADERS | TLS_HEADERS if secure else HEADERS).items():
                    headers.setdefault(name, value)
                # Devices are shared, so Back must not bring up the last student's chat.
                if "immutable" not in headers.get("Cache-Control", ""):
                    headers["Cache-Control"] = "no-cache, no-store, no-transform"
            await send(message)

        await self.app(scope, receive_within_limit, send_with_headers)


async def refuse_cross_site(request: Request) -> None:
    """Browsers say where a request began. Over plain HTTP they send only `Origin`."""
    if request.method in ("GET", "HEAD"):
        return
    if site := request.headers.get("sec-fetch-site"):
        own = site in ("same-origin", "none")
    else:
        origin = request.headers.get("origin")
        own = origin is None or origin.partition("://")[2] == request.headers.get("host")
    if not own:
        raise HTTPException(403)


class PublicAddress:
    """Behind a proxy: treat each request as if it had come to `STRATL_PUBLIC_URL`.

    No header is trusted for it, so nobody can have a link made to a host of their own.
    """

    def __init__(self, app: ASGIApp, url: str) -> None:
        self.app, self._public = app, urlsplit(url)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            prefix, path = self._public.path, scope["path"]
            # Some proxies take the prefix off, and some leave it on.
            if f"{path}/".startswith(f"{prefix}/"):
                path = path.removeprefix(prefix) or "/"
            headers = [header for header in scope["headers"] if header[0] != b"host"]
            scope.update(
                scheme=self._public.scheme,
                headers=[*headers, (b"host", self._public.netloc.encode())],
                root_path=prefix,
                path=prefix + path,
            )
        await self.app(scope, receive, send)


def check_prefix(url: str, routes: Iterable[str]) -> None:
    """With the prefix `/chat`, nothing could tell whether a proxy had taken it off."""
    first = urlsplit(url).path.lstrip("/").partition("/")[0]
    if first and first in {route.split("/")[1] for route in routes}:
        raise UserError(
            f"STRATL_PUBLIC_URL is not valid: StratL has pages of its own at /{first}. "
            "Choose another path, such as /stratl."
        )
