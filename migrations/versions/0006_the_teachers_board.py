"""The teacher's board"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "concerns",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("session_id", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("raised_at", _TIME, nullable=False),
        sa.Column("cleared_at", _TIME, nullable=True),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name="fk_concerns_session_id"),
        sa.PrimaryKeyConstraint("id", name="pk_concerns"),
    )
    op.create_index("ix_concerns_session_id", "concerns", ["session_id"])
    op.create_table(
        "presences",
        sa.Column("session_id", sa.Text(), nullable=False),
        sa.Column("seen_at", _TIME, nullable=False),
        sa.Column("typed_at", _TIME, nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name="fk_presences_session_id"),
        sa.PrimaryKeyConstraint("session_id", name="pk_presences"),
    )

    for table, name, kind in (
        ("classes", "lesson", sa.Text()),
        ("classes", "lesson_at", _TIME),
        ("participants", "first_code", sa.Text()),
        ("sessions", "stopped_at", _TIME),
        ("sessions", "hand_up_at", _TIME),
        ("turns", "circling", sa.Text()),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=True))
    for table in ("classes", "sessions"):
        op.add_column(table, sa.Column("notice", sa.Text(), server_default="", nullable=False))
    for table, name in (
        ("participants", "came_withdrawn"),
        ("sessions", "waiting"),
        ("turns", "worrying"),
    ):
        no = sa.false()
        op.add_column(table, sa.Column(name, sa.Boolean(), server_default=no, nullable=False))
    for table, name, whole in (
        ("classes", "revision", sa.Integer()),
        ("participants", "number", sa.Integer()),
        ("sessions", "waited_ms", sa.BigInteger()),
        ("sessions", "paused_ms", sa.BigInteger()),
        ("sessions", "added_ms", sa.Integer()),
        ("sessions", "cut_short_ms", sa.Integer()),
        ("turns", "paused_before_ms", sa.BigInteger()),
    ):
        op.add_column(table, sa.Column(name, whole, server_default="0", nullable=False))

    op.execute(
        "UPDATE participants SET number = placed.place FROM (SELECT id, "
        "row_number() OVER (PARTITION BY class_id ORDER BY id) - 1 AS place FROM participants) "
        "AS placed WHERE placed.id = participants.id"
    )
