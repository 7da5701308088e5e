"""A class's approaches"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "gatherings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("class_id", sa.Text(), nullable=False),
        sa.Column("run", sa.Text(), nullable=False),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("problem_title", sa.Text(), nullable=False),
        sa.Column("method", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["class_id"], ["classes.id"], name="fk_gatherings_class_id"),
        sa.PrimaryKeyConstraint("id", name="pk_gatherings"),
        sa.UniqueConstraint(
            "class_id", "run", "problem", name="uq_gatherings_class_id_run_problem"
        ),
    )
    op.create_table(
        "approaches",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("gathering_id", sa.Integer(), nullable=False),
        sa.Column("listed", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("renamed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["gathering_id"], ["gatherings.id"], name="fk_approaches_gathering_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_approaches"),
    )
    op.create_index("ix_approaches_gathering_id", "approaches", ["gathering_id"])
    op.create_table(
        "quotes",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("gathering_id", sa.Integer(), nullable=False),
        sa.Column("session_id", sa.Text(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("approach_id", sa.Text(), nullable=True),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("moved", sa.Boolean(), nullable=False),
        sa.Column("picked_at", _TIME, nullable=True),
        sa.ForeignKeyConstraint(["approach_id"], ["approaches.id"], name="fk_quotes_approach_id"),
        sa.ForeignKeyConstraint(["gathering_id"], ["gatherings.id"], name="fk_quotes_gathering_id"),
        sa.ForeignKeyConstraint(
            ["session_id", "turn"],
            ["turns.session_id", "turns.number"],
            name="fk_quotes_session_id",
        ),
        sa.PrimaryKeyConstraint("id", name="pk_quotes"),
        sa.UniqueConstraint("session_id", "turn", name="uq_quotes_session_id_turn"),
    )
    op.create_index("ix_quotes_approach_id", "quotes", ["approach_id"])
    op.create_index("ix_quotes_gathering_id", "quotes", ["gathering_id"])
