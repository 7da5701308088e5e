"""Sketches"""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    for table in ("turns", "answers", "workings"):
        op.add_column(table, sa.Column("sketch", sa.Text(), server_default="", nullable=False))
    # A sketch in a student's working may be projected, and it has no turn.
    with op.batch_alter_table("quotes") as quotes:
        quotes.drop_constraint(op.f("fk_quotes_session_id"), type_="foreignkey")
        quotes.create_foreign_key(op.f("fk_quotes_session_id"), "sessions", ["session_id"], ["id"])
