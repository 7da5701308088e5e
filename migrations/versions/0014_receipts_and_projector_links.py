"""Receipts for a teacher's acts, projector links, and a pause after End or beside a waiting room"""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column(
        "classes",
        sa.Column("chats_paused", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
    op.create_table(
        "receipts",
        sa.Column("class_id", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("repeats", sa.Integer(), nullable=False),
        sa.Column("outcome", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["class_id"], ["classes.id"], name=op.f("fk_receipts_class_id")),
        sa.PrimaryKeyConstraint("class_id", "key", name=op.f("pk_receipts")),
    )
    op.create_table(
        "projector_links",
        sa.Column("class_id", sa.Text(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("ends_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["class_id"], ["classes.id"], name=op.f("fk_projector_links_class_id")
        ),
        sa.PrimaryKeyConstraint("class_id", name=op.f("pk_projector_links")),
        sa.UniqueConstraint("code", name=op.f("uq_projector_links_code")),
    )
