"""What a session's last prompts were, so that a record need hold only what is new"""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.add_column("sessions", sa.Column("last_prompts", sa.JSON(), nullable=True))
