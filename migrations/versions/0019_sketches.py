"""Sketches"""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    for table in ("turns", "answers", "workings"):
        op.add_column(table, sa.Column("sketch", sa.Text(), server_default="", nullable=False))
