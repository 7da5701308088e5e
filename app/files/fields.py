"""Kinds of value that several of the users' files share."""

import re
from datetime import date
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, WithJsonSchema

from app.frozen import Frozen


class Foreign(Frozen):
    """Part of a format that is not ours, so a later release of it may add keys."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)


def in_any_case(word: Any) -> Any:
    """Runs before a field's own check, so that `Hint ` reads as `hint`."""
    return word.strip().lower() if isinstance(word, str) else word


def spelt(pattern: str, advice: str) -> AfterValidator:
    """Checks a name, and on failure says how to write one instead of showing the pattern."""

    def check(word: str) -> str:
        if not re.fullmatch(pattern, word):
            raise ValueError(f"{word[:80]!r} will not do; {advice}." if word else "it is empty.")
        return word

    return AfterValidator(check)


def schema_of(pattern: str) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "pattern": f"^{pattern}$"})


SLUG = r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}"

AnyCase = BeforeValidator(in_any_case)
# A key with nothing after it.
MayBeEmpty = BeforeValidator(lambda items: () if items == "" else items)
Slug = Annotated[str, spelt(SLUG, "use up to 64 letters, digits, - and _, with no spaces")]
Format = Annotated[int, Field(ge=1, le=1, description="The version of this file format.")]


def _none_if_blank(given: Any) -> Any:
    return None if in_any_case(given) in ("", "none", "null", "~") else given


def _ungrouped(given: Any) -> Any:
    if isinstance(given, str) and re.fullmatch(r"\d{1,3}([\s,.'\u2019]\d{3})+", given.strip()):
        return re.sub(r"\D", "", given)
    return given


def _with_a_point(given: Any) -> Any:
    # 1,500 could be either, so it is left to be refused.
    if isinstance(given, str) and re.fullmatch(r"0,\d+|\d+,\d\d?", given.strip()):
        return given.replace(",", ".")
    return given


def _iso_date(given: Any) -> Any:
    if isinstance(given, str):
        try:
            return date.fromisoformat(given.strip())
        except ValueError:
            raise ValueError(f"{given[:80]!r} will not do; write a date as 2031-07-31.") from None
    return given


def _listed(given: Any) -> Any:
    if isinstance(given, str):
        return [name.strip() for name in re.split("[,;]", given) if name.strip()]
    return given


MayBeBlank = BeforeValidator(_none_if_blank)
MayBeGrouped = BeforeValidator(_ungrouped)
MayHaveComma = BeforeValidator(_with_a_point)
# Names with commas between them, in place of a list.
MayBeOneLine = BeforeValidator(_listed)
Day = Annotated[date, BeforeValidator(_iso_date)]
