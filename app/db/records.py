"""A turn's record as it is stored. Each prompt repeats the one before, so only its news is kept.

A stored prompt is a list of messages, and of `[start, stop]` ranges of the session's last prompt
to the same model. So a session's records are read in order. The record's JSON is then deflated,
since it has each text several times. Those of release 0.1 are whole, and plain.

To build a prompt again from the turns would take less room, but it would change with the code.
"""

import hashlib
import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import Attempt, Session
from app.tutor.record import TurnRecord

Json = dict[str, Any]

_MARK = "packed"
PACKED_START = f'{{"{_MARK}"'  # Of such a record's JSON.


def packed(record: TurnRecord, session: Session) -> Json:
    """For the session's next attempt. The session notes its prompts, for the one after."""
    whole, last = record.model_dump(mode="json"), dict(session.last_prompts or {})
    for whose, call in _calls(whole):
        prompt, before = call["prompt"], last.get(whose)
        texts, sent = [repr(message) for message in prompt], _digest([repr(call["sent"])])
        if before:
            call["prompt"] = _news(prompt, texts, before["length"], before["parts"])
            if sent == before["sent"]:
                call["sent"] = None
        parts = [_digest(texts[start:stop]) for start, stop in _parts(len(texts))]
        last[whose] = {"length": len(texts), "parts": parts, "sent": sent}
    session.last_prompts = last
    return {_MARK: b64encode(zlib.compress(json.dumps(whole).encode())).decode()}


class Unpacker:
    """Give it each of one session's stored records, in order."""

    def __init__(self) -> None:
        self._last: dict[str, Json] = {}

    def whole(self, stored: Json) -> Json:
        if _MARK not in stored:
            return stored
        record: Json = json.loads(zlib.decompress(b64decode(stored[_MARK])))
        for whose, call in _calls(record):
            before, prompt = self._last.get(whose, {}), list[Json]()
            for part in call["prompt"]:
                prompt += before["prompt"][slice(*part)] if isinstance(part, list) else [part]
            call["prompt"] = prompt
            if call["sent"] is None:
                call["sent"] = before["sent"]
            self._last[whose] = call
        return record


async def records_of(
    db: AsyncSession, session_id: str, first: int = 1, last: int = 2**31 - 1
) -> list[tuple[int, int, TurnRecord]]:
    """Of the turns from `first` to `last`, in order, each after its turn and its design's id."""
    own = select(Attempt.turn, Attempt.design_id, Attempt.record).filter_by(session_id=session_id)
    own = own.where(Attempt.turn <= last).order_by(Attempt.turn, Attempt.number)
    unpacker, found = Unpacker(), []
    for turn, design_id, stored in await db.execute(own):
        whole = unpacker.whole(stored)
        if turn >= first:
            found.append((turn, design_id, TurnRecord.model_validate(whole)))
    return found


def _calls(record: Json) -> Iterator[tuple[str, Json]]:
    """This order is part of the stored format."""
    for whose in ("assessment", "choice"):
        step = record[whose] or {}
        calls = [*step.get("earlier_calls", ()), step.get("call")]
        yield from ((whose, call) for call in calls if call)
    held_back = (held["call"] for held in record.get("held_back", ()))
    calls = [*record.get("earlier_calls", ()), *held_back, record["reply"]]
    yield from (("reply", call) for call in calls if call)


def _parts(length: int) -> list[tuple[int, int]]:
    """The briefing, then ranges that halve towards the end, where a prompt changes most."""
    from_the_end = (length - 2**power for power in range(length.bit_length()))
    return list(pairwise(sorted({0, min(1, length), *from_the_end, length})))


def _news(prompt: list[Json], texts: list[str], length: int, digests: list[str]) -> list[Any]:
    news: list[Any] = []
    for (start, stop), digest in zip(_parts(length), digests, strict=True):
        if _digest(texts[start:stop]) != digest:
            news += prompt[start:stop]
        elif news and isinstance(news[-1], list):
            news[-1][1] = stop
        else:
            news.append([start, stop])
    return news + prompt[length:]


def _digest(texts: Sequence[str]) -> str:
    return b64encode(hashlib.blake2b("".join(texts).encode(), digest_size=15).digest()).decode()
