"""A rehearsal's class, and its sessions"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for table in ("classes", "sessions"):
        op.add_column(
            table, sa.Column("simulated", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
