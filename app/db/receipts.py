"""Carry out an act on a class once, however often its request arrives and at whichever worker."""

from datetime import timedelta

from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Act
from app.db.tables.board import Receipt

RECEIPTS_LAST = timedelta(days=1)


async def receipt_for(db: AsyncSession, class_id: str, act: Act) -> Receipt:
    """If it has `repeats`, the act is done already. The caller holds the class's lock.

    It is stored in the act's own transaction, so an act that fails leaves none.
    """
    if act.key and (earlier := await db.get(Receipt, (class_id, act.key))):
        earlier.repeats += 1
        return earlier
    receipt = Receipt(class_id=class_id, key=act.key, at=act.at, repeats=0, outcome={})
    if act.key:
        old = (Receipt.class_id == class_id) & (Receipt.at < act.at - RECEIPTS_LAST)
        await db.execute(delete(Receipt).where(old))
        db.add(receipt)
    return receipt


async def is_repeat(db: AsyncSession, class_id: str, act: Act) -> bool:
    return (await receipt_for(db, class_id, act)).repeats > 0
