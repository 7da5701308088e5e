"""Time that is given back, outages, and how far a student's page has got"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    for table, count in (
        ("sessions", "notice_number"),
        ("sessions", "outage_ms"),
        ("sessions", "lost_ms"),
        ("attempts", "delayed_ms"),
    ):
        op.add_column(table, sa.Column(count, sa.Integer(), server_default="0", nullable=False))
    replying = sa.Column("replying", sa.Boolean(), server_default=sa.false(), nullable=False)
    op.add_column("sessions", replying)
    op.execute(
        "UPDATE sessions SET replying = true"
        " WHERE id IN (SELECT session_id FROM turns WHERE reply_status = 'pending')"
    )
    op.add_column("turns", sa.Column("given_back_ms", sa.Integer(), nullable=True))
    op.add_column("presences", sa.Column("shown", sa.Integer(), nullable=True))
