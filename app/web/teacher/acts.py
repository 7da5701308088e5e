"""A teacher's act, with the key that tells a repeat of its request from a new one."""

from typing import Annotated

from fastapi import Depends, Request

from app.db.events import Act
from app.tokens import hash_token
from app.web.access import Author, Room


async def _act(request: Request, room: Room, account: Author) -> Act:
    """With no `Idempotency-Key`, each request is an act of its own."""
    key = ""
    if sent := request.headers.get("idempotency-key"):
        # With all that is asked for, so that a key which is used again never swallows another act.
        key = hash_token(repr([sent, request.url.path, (await request.form()).multi_items()]))
    return Act(account, room.clock(), key)


Acting = Annotated[Act, Depends(_act)]
