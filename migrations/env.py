"""Alembic's entry point. `app.db.migrate` opens the connection and owns the transaction."""

from typing import Literal

from alembic import context

from app.db.tables import Base, UtcTime


def render_item(kind: str, item: object, _: object) -> str | Literal[False]:
    # A migration must not import the application, which will change after it.
    return "sa.DateTime(timezone=True)" if isinstance(item, UtcTime) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_item=render_item,
    render_as_batch=True,  # SQLite alters a table by copying it.
)
with context.begin_transaction():
    context.run_migrations()
