"""Removed marks of moments, the run that raters were given, and older turns that were filtered"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column(
        "moment_marks",
        sa.Column("removed", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
    op.add_column("scorings", sa.Column("from_run", sa.Text(), nullable=True))
    op.create_index(op.f("ix_scorings_from_run"), "scorings", ["from_run"], unique=True)

    turns = sa.table("turns", *map(sa.column, ("session_id", "number", "reply_status", "filtered")))
    attempts = sa.table(
        "attempts", sa.column("session_id"), sa.column("turn"), sa.column("record", sa.JSON)
    )
    marking = turns.update().values(filtered=sa.true())
    op.execute(marking.where(turns.c.reply_status == "content_filter"))
    # Read here, since Postgres can store JSON that its own operators then refuse.
    likely = sa.select(attempts).where(sa.cast(attempts.c.record, sa.Text).like("%content_filter%"))
    for session_id, number, record in op.get_bind().execute(likely).all():
        if record.get("ending") == "content_filter":
            op.execute(marking.where(turns.c.session_id == session_id, turns.c.number == number))
