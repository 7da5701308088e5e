"""The draws of a turn's trials"""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("turns", sa.Column("draws", sa.JSON(none_as_null=True), nullable=True))
