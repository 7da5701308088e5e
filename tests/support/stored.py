"""All that a database holds, to tell whether anything changed."""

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
