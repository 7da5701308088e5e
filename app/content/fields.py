"""Kinds of value that several of the users' files share."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema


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
