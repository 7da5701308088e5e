"""Giveaways and the answer guard"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("turns", sa.Column("giveaway", sa.Text(), nullable=True))
    op.add_column("turns", sa.Column("held_back", sa.Integer(), nullable=True))
    op.add_column("turns", sa.Column("stood_in", sa.Boolean(), nullable=True))
