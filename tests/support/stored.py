"""All that a database holds, to tell whether anything changed."""

import contextlib
import re
import zlib
from base64 import b64decode

from sqlalchemy import select

from app.db.tables import Base

# The server writes to these by itself, or for any request.
RESTLESS = ("presences", "sign_ins", "guessers", "pulse")


def all_stored(school, but=RESTLESS):
    async def read(db):
        return {
            name: (await db.execute(select(table).order_by(*table.primary_key))).all()
            for name, table in Base.metadata.tables.items()
            if name not in but
        }

    return school.in_database(read)


def only_row(school, table):
    return school.in_database(lambda db: db.scalar(select(table)))


def searchable(stored: bytes):
    """With as much as can be read of each deflated record in it, wherever that was cut."""
    found = [stored]
    for packed in re.findall(rb"""packed["']: ?["']([\w+/=]+)""", stored):
        with contextlib.suppress(ValueError, zlib.error):
            found.append(zlib.decompressobj().decompress(b64decode(packed[: len(packed) // 4 * 4])))
    return b"\n".join(found)
