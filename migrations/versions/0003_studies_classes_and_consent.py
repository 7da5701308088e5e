"""Studies' protocols, classes, consent, tests and events"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "members",
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_members_account_id")
        ),
        sa.ForeignKeyConstraint(["study_id"], ["studies.id"], name=op.f("fk_members_study_id")),
        sa.PrimaryKeyConstraint("study_id", "account_id", name=op.f("pk_members")),
    )
    op.create_table(
        "class_teachers",
        sa.Column("class_id", sa.Text(), nullable=False),
        sa.Column("account_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_class_teachers_account_id")
        ),
        sa.ForeignKeyConstraint(
            ["class_id"], ["classes.id"], name=op.f("fk_class_teachers_class_id")
        ),
        sa.PrimaryKeyConstraint("class_id", "account_id", name=op.f("pk_class_teachers")),
    )
    op.create_table(
        "answers",
        sa.Column("session_id", sa.Text(), nullable=False),
        sa.Column("sitting", sa.Text(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["session_id"], ["sessions.id"], name=op.f("fk_answers_session_id")
        ),
        sa.PrimaryKeyConstraint("session_id", "sitting", "item", name=op.f("pk_answers")),
    )
    op.create_table(
        "events",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("actor", sa.Text(), nullable=True),
        sa.Column("class_id", sa.Text(), nullable=True),
        sa.Column("session_id", sa.Text(), nullable=True),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["class_id"], ["classes.id"], name=op.f("fk_events_class_id")),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name=op.f("fk_events_session_id")),
        sa.ForeignKeyConstraint(["study_id"], ["studies.id"], name=op.f("fk_events_study_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_events")),
    )
    op.create_index(op.f("ix_events_session_id"), "events", ["session_id"], unique=False)
    op.create_index(op.f("ix_events_study_id"), "events", ["study_id"], unique=False)

    op.add_column("classes", sa.Column("name", sa.Text(), server_default="Class 1", nullable=False))
    op.add_column(
        "classes", sa.Column("preview", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column(
        "classes", sa.Column("posttest_released_at", sa.DateTime(timezone=True), nullable=True)
    )

    op.add_column(
        "designs", sa.Column("draft", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column("designs", sa.Column("author", sa.Text(), nullable=True))
    op.add_column("designs", sa.Column("reason", sa.Text(), nullable=True))

    op.add_column("participants", sa.Column("guardian_consent", sa.Boolean(), nullable=True))
    op.add_column("participants", sa.Column("assent", sa.Boolean(), nullable=True))
    op.add_column(
        "participants", sa.Column("withdrawn_at", sa.DateTime(timezone=True), nullable=True)
    )

    op.add_column("sessions", sa.Column("run", sa.Text(), server_default="main", nullable=False))
    op.add_column(
        "sessions",
        sa.Column("pretest_due", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
    op.add_column("sessions", sa.Column("pretest_at", sa.DateTime(timezone=True), nullable=True))
    # Inline, because SQLite cannot add a constraint to a table.
    op.add_column(
        "sessions",
        sa.Column("posttest_design_id", sa.Integer(), sa.ForeignKey("designs.id"), nullable=True),
        inline_references=True,
    )
    op.add_column("sessions", sa.Column("posttest_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("sessions", sa.Column("abandon_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column(
        "sessions", sa.Column("prompt_tokens", sa.Integer(), server_default="0", nullable=False)
    )
    op.add_column(
        "sessions", sa.Column("completion_tokens", sa.Integer(), server_default="0", nullable=False)
    )

    op.add_column("studies", sa.Column("protocol", sa.JSON(), nullable=True))
    op.add_column(
        "studies", sa.Column("revision", sa.Integer(), server_default="0", nullable=False)
    )
    op.add_column("studies", sa.Column("token_budget", sa.Integer(), nullable=True))
    op.add_column("studies", sa.Column("messages_a_minute", sa.Integer(), nullable=True))
    op.add_column("studies", sa.Column("erased_at", sa.DateTime(timezone=True), nullable=True))
    _count_tokens()


def _count_tokens() -> None:
    attempts = sa.table("attempts", sa.column("session_id"), sa.column("record", sa.JSON))
    for name in ("prompt_tokens", "completion_tokens"):
        sessions = sa.table("sessions", sa.column("id"), sa.column(name))
        calls = [("reply",), ("assessment", "call"), ("choice", "call")]
        counts = [attempts.c.record[(*call, name)].as_integer() for call in calls]
        total = sum((sa.func.coalesce(sa.func.sum(it), 0) for it in counts), start=sa.literal(0))
        own = sa.select(total).where(attempts.c.session_id == sessions.c.id).scalar_subquery()
        op.execute(sessions.update().values({name: own}))
