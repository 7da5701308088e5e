"""Second factors and open links"""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.create_table(
        "joiners",
        sa.Column("participant_id", sa.Text(), nullable=False),
        sa.Column("class_id", sa.Text(), nullable=False),
        sa.Column("outside_id", sa.Text(), nullable=True),
        sa.Column("claim", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["class_id"], ["classes.id"], name=op.f("fk_joiners_class_id")),
        sa.ForeignKeyConstraint(
            ["participant_id"], ["participants.id"], name=op.f("fk_joiners_participant_id")
        ),
        sa.PrimaryKeyConstraint("participant_id", name=op.f("pk_joiners")),
        sa.UniqueConstraint("class_id", "outside_id", name=op.f("uq_joiners_class_id_outside_id")),
    )
    op.create_index(op.f("ix_joiners_claim"), "joiners", ["claim"])
    for table, column in (
        ("accounts", sa.Column("totp_secret", sa.Text(), nullable=True)),
        ("accounts", sa.Column("totp_step", sa.Integer(), server_default="0", nullable=False)),
        ("accounts", sa.Column("recovery_hashes", sa.JSON(), server_default="[]", nullable=False)),
        ("classes", sa.Column("by_link", sa.Boolean(), server_default=sa.false(), nullable=False)),
        (
            "sign_ins",
            sa.Column("awaits_code", sa.Boolean(), server_default=sa.false(), nullable=False),
        ),
        ("sign_ins", sa.Column("offered_secret", sa.Text(), nullable=True)),
    ):
        op.add_column(table, column)
