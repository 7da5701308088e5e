"""A study's open link: the outside id that it brings, and the address at which it finishes."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal
from urllib.parse import quote, urlsplit

from pydantic import AfterValidator

Entry = Literal["code", "link"]

USUAL_MAX_PARTICIPANTS = 1000
MAX_PARTICIPANTS = 10_000
"""Participants by one link, unless the study has a lower cap. Refusals of consent are recorded up
to ten times the cap.
"""
MAX_OUTSIDE_ID_LENGTH = 100
"""Characters in an online participant's outside id."""
MAX_FINISH_URL_LENGTH = 2000
"""Characters in the address at which online participants finish."""
ID = "{id}"

# No email address, no placeholder that a survey left unfilled, and no spreadsheet's formula.
_OUTSIDE_ID = re.compile(rf"\w[\w.:~=-]{{0,{MAX_OUTSIDE_ID_LENGTH - 1}}}", re.ASCII)
# What a survey's script sends when it has none. All who came with it would count as one.
_NO_ID = ("undefined", "null", "none", "nan")
_OUR_PARAMETERS = ("lang", "audience", "done")


def _parameter(name: str) -> str:
    if (name := name.strip()) and not re.fullmatch(r"[A-Za-z_][\w.-]{0,39}", name, re.ASCII):
        raise ValueError("write only the parameter's name, such as PROLIFIC_PID")
    if name.lower() in _OUR_PARAMETERS:
        raise ValueError(f"StratL uses {name!r} itself. Choose another name")
    return name


def _finishing(url: str) -> str:
    if not (url := url.strip()):
        return url
    if len(url) > MAX_FINISH_URL_LENGTH:
        raise ValueError(f"it may have {MAX_FINISH_URL_LENGTH:,} characters at most")
    if re.search(r"[{}]|%7[bd]", url.replace(ID, ""), re.IGNORECASE):
        raise ValueError(f"only {ID} is filled in, written just so")
    parts = urlsplit(url)
    is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    if not is_whole or not re.fullmatch(r"[^\s\\\"<>]+", url) or not url.isprintable():
        raise ValueError("write the whole address, such as https://host/path, with no spaces")
    if ID in parts.netloc or "@" in parts.netloc:
        raise ValueError(f"its host may have no password and no {ID}")
    return url


IdParameter = Annotated[str, AfterValidator(_parameter)]
FinishUrl = Annotated[str, AfterValidator(_finishing)]


def is_outside_id(text: str) -> bool:
    return bool(_OUTSIDE_ID.fullmatch(text)) and text.lower() not in _NO_ID


def outside_id_in(query: Iterable[tuple[str, str]], parameter: str) -> str | None:
    """None unless there is just one. Its letter case is kept, since a survey's ids differ in it."""
    given = {value.strip() for name, value in query if name.lower() == parameter.lower()}
    ids = [*filter(is_outside_id, given)]
    return ids[0] if len(ids) == 1 else None


def finish_address(finish_url: str, outside_id: str) -> str:
    return finish_url.replace(ID, quote(outside_id, safe=""))
