"""The language of a student's pages: their study's, and before login their browser's."""

from fastapi import Request, Response

from app.study.languages import LANGUAGES
from app.web.cookies import cookie, keep_cookie

_COOKIE = "stratl_language"


def language_of(request: Request) -> str:
    liked = request.headers.get("accept-language", "")[:200].lower().split(",")
    wanted = [request.query_params.get("lang"), cookie(request, _COOKIE)]
    wanted += [each.strip()[:2] for each in liked]
    return next((each for each in wanted if each in LANGUAGES), "en")


def keep_language(request: Request, response: Response, language: str) -> None:
    """A cookie, so that even the notice of a failed database is in the study's language."""
    keep_cookie(request, response, _COOKIE, language)
