"""A sign-in ends when it is not used, and a student's device after some hours"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("sign_ins", sa.Column("used_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("sessions", sa.Column("seat_until", sa.DateTime(timezone=True), nullable=True))
    op.create_index(op.f("ix_sessions_seat_until"), "sessions", ["seat_until"])
