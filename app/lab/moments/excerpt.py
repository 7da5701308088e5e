"""A stretch of conversation, and the marks with which a model splits or stops it."""

import itertools
import re
from collections.abc import Sequence

from app.moments.moment import Speaker
from app.tutor.prompt_tags import defused, marked

Excerpt = Sequence[tuple[Speaker, str]]

LEFT_OUT = "(Some of the lesson is left out here.)"
_STOP = re.compile(r"\[\s*(END|PROBLEM[_ ]CHANGE|NEXT[_ ]PROBLEM)\s*\]", re.IGNORECASE)
_SPLIT = re.compile(r"\[\s*(?:NEW[_ ]MESSAGE|NEXT)\s*\]", re.IGNORECASE)


def messages_in(written: str) -> list[str]:
    return [it.strip() for it in _SPLIT.split(_STOP.sub("", written)) if it.strip()]


def stop_in(written: str) -> str | None:
    """The end of the lesson outranks a change of problem."""
    found = {it.upper() for it in _STOP.findall(written)}
    return "the lesson" if "END" in found else "the problem" if found else None


def in_turns(excerpt: Excerpt) -> list[tuple[Speaker, str]]:
    """Speakers alternate, as some chat templates demand."""
    said = ((who, text.strip()) for who, text in excerpt if text.strip())
    runs = itertools.groupby(said, key=lambda it: it[0])
    return [(who, "\n\n".join(text for _, text in run)) for who, run in runs]


def fitted(excerpt: Excerpt, room: int) -> list[tuple[Speaker, str]]:
    """Within about `room` characters: how it began, where the problem often is, and how it ends."""
    if sum(len(text) for _, text in excerpt) <= room:
        return [*excerpt]
    (opener, opening), *later = excerpt
    if not later:
        return [(opener, f"{opening[: room // 2]}\n{LEFT_OUT}\n{opening[-room // 2 :]}")]
    opening, kept = opening[: room // 2], list[tuple[Speaker, str]]()
    room -= len(opening)
    for who, text in reversed(later):
        if len(text) > room and kept:
            break
        kept.append((who, text[-room:] if len(text) > room else text))
        room -= len(kept[-1][1])
    return [(opener, f"{opening}\n{LEFT_OUT}"), *reversed(kept)]


def tagged(excerpt: Excerpt) -> str:
    return "\n".join(marked(who, defused(text)) for who, text in in_turns(excerpt))
