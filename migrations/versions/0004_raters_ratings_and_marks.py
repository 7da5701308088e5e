"""Raters, ratings and marks"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "raters",
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name=op.f("fk_raters_account_id")),
        sa.ForeignKeyConstraint(["study_id"], ["studies.id"], name=op.f("fk_raters_study_id")),
        sa.PrimaryKeyConstraint("study_id", "account_id", name=op.f("pk_raters")),
    )
    op.create_table(
        "scorings",
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("twice_percent", sa.Integer(), nullable=False),
        sa.Column("label_turns", sa.Boolean(), nullable=False),
        sa.Column("with_pilot", sa.Boolean(), nullable=False),
        sa.Column("model", sa.Text(), nullable=True),
        sa.Column("model_run", sa.Text(), nullable=True),
        sa.Column("model_until", sa.DateTime(timezone=True), nullable=True),
        sa.Column("model_fault", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["study_id"], ["studies.id"], name=op.f("fk_scorings_study_id")),
        sa.PrimaryKeyConstraint("study_id", name=op.f("pk_scorings")),
    )
    op.create_table(
        "ratings",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("session_id", sa.Text(), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("account_id", sa.Text(), nullable=True),
        sa.Column("model", sa.Text(), nullable=True),
        sa.Column("could_see_conditions", sa.Boolean(), nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("changed_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("pf_score", sa.Double(), nullable=True),
        sa.Column("n_rsms", sa.Integer(), nullable=True),
        sa.Column("guess", sa.Text(), nullable=True),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.Column("prompt_tokens", sa.Integer(), nullable=True),
        sa.Column("completion_tokens", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_ratings_account_id")
        ),
        sa.ForeignKeyConstraint(
            ["session_id"], ["sessions.id"], name=op.f("fk_ratings_session_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ratings")),
        sa.UniqueConstraint(
            "session_id", "account_id", name=op.f("uq_ratings_session_id_account_id")
        ),
        sa.UniqueConstraint("session_id", "model", name=op.f("uq_ratings_session_id_model")),
    )
    op.create_index(op.f("ix_ratings_account_id"), "ratings", ["account_id"])
    op.create_table(
        "final_scores",
        sa.Column("session_id", sa.Text(), nullable=False),
        sa.Column("standing", sa.Text(), nullable=False),
        sa.Column("rating_id", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["rating_id"], ["ratings.id"], name=op.f("fk_final_scores_rating_id")
        ),
        sa.ForeignKeyConstraint(
            ["session_id"], ["sessions.id"], name=op.f("fk_final_scores_session_id")
        ),
        sa.PrimaryKeyConstraint("session_id", name=op.f("pk_final_scores")),
    )
    op.create_index(op.f("ix_final_scores_rating_id"), "final_scores", ["rating_id"])
    op.create_table(
        "marks",
        sa.Column("rating_id", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("session_id", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=True),
        sa.Column("quote", sa.Text(), nullable=True),
        sa.Column("void", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["rating_id"], ["ratings.id"], name=op.f("fk_marks_rating_id")),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name=op.f("fk_marks_session_id")),
        sa.PrimaryKeyConstraint("rating_id", "kind", "number", name=op.f("pk_marks")),
    )
    op.create_index(op.f("ix_marks_session_id"), "marks", ["session_id"])
