"""Time that is given back, outages, how far a page has got, and guessing by browser"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    for table, count in (
        ("sessions", "notice_number"),
        ("sessions", "outage_ms"),
        ("sessions", "lost_ms"),
        ("sessions", "closed_ms"),
        ("attempts", "delayed_ms"),
    ):
        op.add_column(table, sa.Column(count, sa.Integer(), server_default="0", nullable=False))
    for table, flag in (("sessions", "replying"), ("turns", "filtered")):
        op.add_column(
            table, sa.Column(flag, sa.Boolean(), server_default=sa.false(), nullable=False)
        )
    op.execute(
        "UPDATE sessions SET replying = true"
        " WHERE id IN (SELECT session_id FROM turns WHERE reply_status = 'pending')"
    )
    op.add_column("turns", sa.Column("given_back_ms", sa.Integer(), nullable=True))
    op.add_column("presences", sa.Column("shown", sa.Integer(), nullable=True))
    op.create_table(
        "pulse",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("beat_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("steps", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_pulse")),
    )
    op.create_table(
        "guessers",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("until", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_guessers")),
    )
    # These held only the last minute's wrong tries.
    op.drop_table("wrong_codes")
    op.drop_table("sign_in_tries")
