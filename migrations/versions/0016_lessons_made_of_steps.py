"""Assignments, visits to steps, work with no chat, and several sessions for each student"""

import contextlib
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op
from alembic.operations import BatchOperations

revision = "0016"
down_revision = "0015"

TIME = sa.DateTime(timezone=True)
Row = dict[str, Any]


def upgrade() -> None:
    _add_tables()
    _add_columns()
    _place_students()
    _drop_fixed_stages()


def _column(name: str, kind: Any = sa.Text, default: Any = None) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=default)


def _refers(table: str, column: str, to: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{to}.id"], name=op.f(f"fk_{table}_{column}"))


def _index(table: str, column: str) -> None:
    op.create_index(op.f(f"ix_{table}_{column}"), table, [column])


def _add_tables() -> None:
    op.create_table(
        "assignments",
        *(_column("participant_id"), _column("design_id", sa.Integer), _column("arm")),
        *(sa.Column("stratum", sa.Text), sa.Column("position", sa.Integer)),
        _column("assigned_at", TIME),
        _refers("assignments", "participant_id", "participants"),
        _refers("assignments", "design_id", "designs"),
        sa.PrimaryKeyConstraint("participant_id", name=op.f("pk_assignments")),
    )
    _index("assignments", "stratum")
    op.create_table(
        "step_visits",
        *map(_column, ("participant_id", "session_id", "lesson", "step", "kind", "condition")),
        *(_column(name, sa.Integer) for name in ("number", "design_id", "lesson_number", "place")),
        *(sa.Column("next_place", sa.Integer), _column("timed", sa.Boolean), _column("status")),
        *(_column(name, TIME) for name in ("started_at", "deadline")),
        *(sa.Column(name, TIME) for name in ("done_at", "typed_at", "ended_at", "stopped_at")),
        *(sa.Column("draft", sa.JSON), _column("waiting", sa.Boolean, sa.false())),
        *(_column(name, sa.BigInteger, "0") for name in ("waited_ms", "paused_ms")),
        *(
            _column(name, sa.Integer, "0")
            for name in ("added_ms", "cut_short_ms", "outage_ms", "lost_ms", "closed_ms")
        ),
        _column("given_back_ms", sa.Integer),
        _refers("step_visits", "participant_id", "participants"),
        _refers("step_visits", "session_id", "sessions"),
        _refers("step_visits", "design_id", "designs"),
        sa.PrimaryKeyConstraint("participant_id", "number", name=op.f("pk_step_visits")),
        sa.UniqueConstraint(
            "participant_id", "lesson", "step", name="uq_step_visits_participant_id_lesson_step"
        ),
    )
    _index("step_visits", "session_id")
    _index("step_visits", "status")
    _of_a_session("workings", [], _column("text"), _column("typed_at", TIME))
    _of_a_session(
        "answer_attempts",
        ["number"],
        *(_column("number", sa.Integer), _column("text"), _column("at", TIME)),
        *(_column("checked", sa.Boolean), sa.Column("told", sa.Text)),
    )
    _of_a_session("hints_taken", ["number"], _column("number", sa.Integer), _column("at", TIME))


def _of_a_session(table: str, key: list[str], *columns: sa.Column[Any]) -> None:
    op.create_table(
        table,
        _column("session_id"),
        *columns,
        _refers(table, "session_id", "sessions"),
        sa.PrimaryKeyConstraint("session_id", *key, name=op.f(f"pk_{table}")),
    )


def _add_columns() -> None:
    for column in (
        *(_column("number", sa.Integer, "1"), _column("is_current", sa.Boolean, sa.true())),
        *(_column(name, default="") for name in ("lesson", "step", "problem_stratum")),
        *(_column("tutor", default="chat"), _column("allowed_ms", sa.Integer, "0")),
        *(sa.Column("begun_at", TIME), sa.Column("visit_number", sa.Integer)),
    ):
        op.add_column("sessions", column)
    _index("sessions", "problem_stratum")
    op.add_column("participants", sa.Column("covariates", sa.JSON))
    op.add_column("participants", sa.Column("allocation", sa.Text))
    for column in (
        *(_column("open_lesson", sa.Integer, "0"), _column("passed", sa.JSON, "[]")),
        *(sa.Column("arm", sa.Text), sa.Column("arm_position", sa.Integer)),
        sa.Column("arm_design_id", sa.Integer),
    ):
        op.add_column("classes", column)
    op.execute("UPDATE classes SET open_lesson = 1 WHERE posttest_released_at IS NOT NULL")


def _place_students() -> None:
    """The fixed stages were the steps that the short form of a study now stands for."""
    bind, tables = op.get_bind(), sa.MetaData()
    names = ("sessions", "participants", "classes", "designs", "events")
    sessions, participants, classes, designs, events = (
        sa.Table(name, tables, autoload_with=bind) for name in names
    )
    assignments, visits = (
        sa.Table(name, tables, autoload_with=bind) for name in ("assignments", "step_visits")
    )
    bodies = {row.id: row.body for row in bind.execute(sa.select(designs.c.id, designs.c.body))}
    last_login = sa.select(sa.func.max(events.c.at)).where(
        events.c.session_id == sessions.c.id, events.c.kind == "logged_in"
    )
    assigned = (
        sa.select(sessions, participants.c.class_id, classes.c.open_lesson)
        .add_columns(last_login.scalar_subquery().label("last_login"))
        .join_from(sessions, participants)
        .join(classes, classes.c.id == participants.c.class_id)
        .where(sessions.c.condition != "")
    )
    changes, drawn, visited = [], [], []
    for old in map(dict, bind.execute(assigned).mappings().all()):
        stratum = old["class_id"] if old["run"] == "main" else f"{old['run']}/{old['class_id']}"
        drawn.append(
            {key: old[key] for key in ("participant_id", "design_id")}
            | {"arm": old["condition"], "stratum": f"{stratum}/{old['problem']}"}
            | {"position": old["condition_draw"], "assigned_at": old["started_at"]}
        )
        design = bodies[old["design_id"]]
        visited += (own := [*_visits(old, design, bodies.get(old["posttest_design_id"]))])
        device = old["device"]
        if old["answered_at"] and old["status"] != "withdrawn":
            owes = old["posttest_design_id"] and not old["posttest_at"]
            is_out = own[-1]["done_at"]
            device = ("later" if owes else "done") if is_out else device or "ended"
        changes.append(
            {"which": old["id"], "lesson": "lesson", "step": "problems", "device": device}
            | {"problem_stratum": stratum, "allowed_ms": design["minutes"] * 60_000}
            | {"begun_at": None if old["pretest_due"] else old["pretest_at"] or old["started_at"]}
            | {"visit_number": None if old["pretest_due"] else 2 if design.get("pretest") else 1}
        )
    if changes:
        bind.execute(sessions.update().where(sessions.c.id == sa.bindparam("which")), changes)
        bind.execute(assignments.insert(), drawn)
        bind.execute(visits.insert(), visited)


def _visits(old: Row, design: Row, of_posttest: Row | None) -> Iterator[Row]:
    first = 1 if design.get("pretest") else 0  # The place of the problems.
    follows_at_once = bool(design.get("posttest")) and not design.get("posttest_later")

    def visit(place: int, step: str, start: datetime, end: datetime | None, **more: Any) -> Row:
        status = "finished" if end else "active"
        if not end and old["status"] == "withdrawn":
            status, end = "withdrawn", datetime.now(UTC)
        return (
            {key: old[key] for key in ("participant_id", "design_id", "condition")}
            | {"session_id": old["id"], "number": place + 1, "lesson": "lesson", "step": step}
            | {"lesson_number": 0, "place": place, "next_place": place + 1, "timed": False}
            | {"kind": "test" if step.endswith("test") else step, "status": status}
            | {"started_at": start, "deadline": start, "ended_at": end, "done_at": end}
            | {"given_back_ms": 0, **more}
        )

    if first:
        yield visit(0, "pretest", old["started_at"], old["pretest_at"])
    if old["pretest_due"]:
        return
    begun_at, ended_at = old["pretest_at"] or old["started_at"], old["ended_at"] or old["deadline"]
    if not old["answered_at"]:  # Their next page moves them on, if their chat has closed.
        yield visit(first, "problems", begun_at, None)
        return
    yield visit(first, "problems", begun_at, ended_at, status=old["status"])
    after = {} if follows_at_once else {"next_place": None}
    yield visit(first + 1, "questionnaire", ended_at, old["answered_at"], **after)
    if of_posttest is None:
        return
    is_held = bool(of_posttest.get("posttest_later"))
    is_waiting = old["device"] is None or (is_held and not old["open_lesson"])
    if is_waiting and not old["posttest_at"] and design.get("posttest_later"):
        return
    where: Row = {"place": 3 if of_posttest.get("pretest") else 2}
    where |= {"lesson": "later", "lesson_number": 1, "place": 0} if is_held else {}
    started_at = max(old["answered_at"], old["last_login"] or old["answered_at"])
    own = {"design_id": old["posttest_design_id"], "number": first + 3, "next_place": None}
    yield visit(0, "posttest", started_at, old["posttest_at"]) | where | own


def _drop_fixed_stages() -> None:
    in_lesson = (
        "SELECT lesson FROM step_visits v WHERE v.session_id = a.session_id AND step = sitting"
    )
    for table, column, lesson, step in (
        ("answers", "text", f"({in_lesson})", "sitting"),
        ("responses", "value", "'lesson'", "'questionnaire'"),
    ):
        op.execute(f"CREATE TABLE before_steps AS SELECT * FROM {table}")
        op.drop_table(table)
        key = ["lesson", "step", "item"]
        _of_a_session(table, key, *map(_column, key), _column(column))
        op.execute(
            f"INSERT INTO {table} (session_id, lesson, step, item, {column}) "
            f"SELECT session_id, coalesce({lesson}, 'lesson'), {step}, item, {column} "
            "FROM before_steps a"
        )
        op.drop_table("before_steps")

    op.alter_column("sessions", "answered_at", new_column_name="left_at")
    op.alter_column("classes", "posttest_released_at", new_column_name="lesson_opened_at")
    with _altering("sessions") as sessions:
        sessions.drop_constraint("uq_sessions_participant_id", type_="unique")
        sessions.create_unique_constraint(
            "uq_sessions_participant_id_number", ["participant_id", "number"]
        )
        for column in ("pretest_due", "pretest_at", "posttest_design_id", "posttest_at"):
            sessions.drop_column(column)
        sessions.drop_column("condition_draw")
    with _altering("classes") as classes:
        classes.create_foreign_key("fk_classes_arm_design_id", "designs", ["arm_design_id"], ["id"])


@contextlib.contextmanager
def _altering(table: str) -> Iterator[BatchOperations]:
    """SQLite makes the table anew. Others refer to its rows, so those must leave and come back."""
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    if is_sqlite:
        op.execute("PRAGMA defer_foreign_keys = ON")  # Until the commit.
        op.execute(f"CREATE TABLE before_steps AS SELECT * FROM {table}")
        op.execute(f"DELETE FROM {table}")
    with op.batch_alter_table(table) as batch:
        yield batch
    if is_sqlite:
        kept = ", ".join(column["name"] for column in sa.inspect(op.get_bind()).get_columns(table))
        op.execute(f"INSERT INTO {table} ({kept}) SELECT {kept} FROM before_steps")
        op.drop_table("before_steps")
