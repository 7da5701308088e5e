"""SQLite never hands out a deleted design's id again, just as Postgres does not"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

COLUMNS = "id, study_id, version, hash, body, created_at, draft, author, reason"


def upgrade() -> None:
    if op.get_bind().dialect.name != "sqlite":
        return
    # Not a batch, which drops the table last. Sessions refer to it, so its rows must come back.
    op.execute("CREATE TABLE designs_before AS SELECT * FROM designs")
    op.execute("PRAGMA defer_foreign_keys = ON")  # Until the commit.
    op.drop_table("designs")
    op.create_table(
        "designs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("body", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("draft", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("author", sa.Text(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["study_id"], ["studies.id"], name=op.f("fk_designs_study_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_designs")),
        sa.UniqueConstraint("study_id", "version", name=op.f("uq_designs_study_id_version")),
        sqlite_autoincrement=True,
    )
    op.execute(f"INSERT INTO designs ({COLUMNS}) SELECT {COLUMNS} FROM designs_before")
    op.drop_table("designs_before")
