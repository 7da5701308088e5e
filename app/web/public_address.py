"""Behind a proxy: treat each request as if it had come to `STRATL_PUBLIC_URL`."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Receive, Scope, Send

from app.errors import UserError


class PublicAddress:
    """No header is trusted for it, so nobody can have a link made to a host of their own."""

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
