"""Equal waits and early starts"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for table in ("attempts", "turns"):
        op.add_column(table, sa.Column("ready_ms", sa.Integer(), nullable=True))
    op.add_column("turns", sa.Column("tracer_unsure", sa.Boolean(), nullable=True))
    op.add_column("turns", sa.Column("early_hit", sa.Boolean(), nullable=True))
    op.add_column("turns", sa.Column("wasted_tokens", sa.Integer(), nullable=True))
    op.create_index("ix_attempts_design_id_ended_at", "attempts", ["design_id", "ended_at"])
