"""A study of lessons and steps, taken through its pages and read back from its export."""

from datetime import timedelta

import pyreadstat
from sqlalchemy import select, update

from app.db.studies import find_study
from app.db.tables import DesignVersion, Participant
from app.export.progress import progress_of
from app.study.codes import read_code
from tests.export.stored import StoredStudy, all_bytes
from tests.support.lessons import (
    ALONE,
    EXAM,
    HINTS,
    PAGE,
    PRACTICE,
    RATINGS,
    a_test,
    action,
    lessons,
    press,
    where,
    work,
)
from tests.support.school import on_sqlite
from tests.support.study import Study
from tests.support.waiting import until


def cut(rows, columns):
    return [tuple(row[name] for name in columns.split()) for row in rows]


def test_outcomes_work_and_steps_of_two_lessons(school):
    steps = lessons([PRACTICE, EXAM, RATINGS], [a_test("exam", "4")])
    study = Study(school, conditions=[HINTS], analysis={"primary_outcome": "exam"}, **steps)
    student, absent = map(study.student, study.codes(2))
    work(student, working="=400+300", answer="700", check="yes")
    work(student, hint="1")
    work(student, answer="717")
    school.ahead += timedelta(minutes=2)
    press(student)
    work(student, answer="about a half, or so")
    assert press(student) != "/problem"
    school.ahead += timedelta(minutes=11)
    press(student, mean="7")
    press(student, effort="3")
    school.lead.submit(f"{study.class_page()}/release")
    student.log_in(student.code)
    press(student, mean="4")

    def mend(body):
        body["lessons"][0]["steps"][1]["test"][0]["answer"] = "7"
        body["problems"][0]["answer"] = "700"
        return body

    before = study.export()
    own = [
        row
        for row in before.outcomes
        if row["participant_id"] == before.sessions[0]["participant_id"]
    ]
    assert cut(own, "condition lesson outcome out_of undecided") == [
        ("Hints", "day1", "exam", "1", "0"),
        ("Hints", "day1", "effort", "", ""),
        ("Hints", "day1", "practice", "2", "1"),
        ("Hints", "day1", "time_on_task", "", ""),
        ("Hints", "day2", "exam", "1", "0"),
    ]
    assert [
        int(float(row["value"]) / 10) if "time" in row["outcome"] else row["value"] for row in own
    ] == ["0", "3", "1", 12, "1"]
    assert own == before.outcomes  # The other student is still at the first problem.
    assert cut(before.sessions, "lesson step problem tutor session_number n_turns") == [
        ("day1", "practice", "sum", "hints", "1", ""),
        ("day1", "practice", "half", "hints", "2", ""),
        ("day1", "practice", "sum", "hints", "1", ""),
    ]
    assert cut(before.answers, "answer correct readable last checked told") == [
        ("700", "0", "1", "0", "1", "wrong"),
        ("717", "1", "1", "1", "0", ""),
        ("about a half, or so", "0", "0", "1", "0", ""),
    ]
    assert cut(before.hints, "hint") + cut(before.working, "working_text") == [
        ("1",),
        ("=400+300",),
    ]
    assert cut(before.tests, "lesson step correct") == [
        ("day1", "exam", "0"),
        ("day2", "exam", "1"),
    ]
    assert cut(before.responses, "lesson step item") == [("day1", "ratings", "effort")]
    assert cut(before.steps, "lesson step status") == [
        ("day1", "practice", "finished"),
        ("day1", "exam", "timed_out"),
        ("day1", "ratings", "finished"),
        ("day2", "exam", "finished"),
        ("day1", "practice", "active"),
    ]
    exam = before.steps[1]
    assert (exam["time_ms"], int(exam["late_ms"]) // 10_000) == ("600000", 6)

    async def amend(db):
        last = await db.scalar(select(DesignVersion).order_by(DesignVersion.id.desc()).limit(1))
        same = {key: getattr(last, key) for key in ("study_id", "hash", "created_at")}
        db.add(DesignVersion(version=2, body=mend(study_body), **same))

    study_body = before.designs[0]["design"]
    school.in_database(amend)
    school.ahead += timedelta(minutes=8)
    after = study.export()
    scores = [row for row in after.outcomes if row["out_of"]]
    # The other lesson's exam has the same words, and keeps its own key.
    assert cut(scores, "lesson outcome value") == [
        ("day1", "exam", "1"),
        ("day1", "practice", "0"),
        ("day2", "exam", "1"),
        ("day1", "practice", "0"),
    ]
    assert where(absent) == "/posttest"


@on_sqlite
def test_a_test_that_the_clock_closes_counts_only_if_something_was_saved(school):
    study = Study(
        school, conditions=[ALONE], analysis={"primary_outcome": "exam"}, **lessons([EXAM])
    )
    typed, _ = map(study.student, study.codes(2))
    where(typed)
    saved = typed.post(action(typed, "/step/answers"), data={"mean": "6"})
    assert saved.status_code < 300
    school.ahead += timedelta(minutes=11)
    until(lambda: study.export().tests)
    export = study.export()
    assert cut(export.outcomes, "participant_id value") == [
        (export.sessions[0]["participant_id"], "1")
    ]
    assert cut(export.sessions, "problem n_turns chat_ms reached") == [("", "", "", "")] * 2


@on_sqlite
def test_covariates_are_columns_and_a_withdrawn_student_leaves_none(school, tmp_path):
    plan = {"primary_outcome": "exam", "covariates": ["pilot", "2nd-grade"]}
    steps = lessons([PRACTICE, EXAM], [EXAM])
    study = Study(school, conditions=[ALONE, HINTS], stratify_by=["with"], analysis=plan, **steps)
    codes = study.codes(2)
    given = [{"with": "=1+1", "pilot": "007", "2nd-grade": "4.5"}, {"with": "private"}]

    async def give(db):
        for code, values in zip(codes, given, strict=True):
            own = update(Participant).filter_by(code=read_code(code))
            await db.execute(own.values(covariates=values))

    school.in_database(give)
    stays, leaves = map(study.student, codes)
    work(leaves, working="private", answer="private")
    for student in (stays, leaves):
        press(student)
        press(student)
        press(student, mean="6" if student is stays else "private")
    study.submit("/withdraw", code=codes[1])
    school.export_to(out := tmp_path / "out", study.slug)

    assert b"private" not in all_bytes(out)
    files = StoredStudy(school.settings)
    files.out = out
    rows = files.table("participants-spreadsheet.csv")
    rows.sort(key=lambda row: row["withdrawn_at"])
    assert cut(rows, "with covariate_pilot 2nd-grade pilot") == [
        ("'=1+1", "007", "4.5", "0"),
        ("", "", "", "0"),
    ]
    assert [[*map(bool, drawn)] for drawn in cut(rows, "arm stratum position")] == [
        [True, True, False],
        [True, False, False],
    ]
    draws = files.table("sessions.csv", "participant_id condition_draw")
    assert {*draws} == {(rows[0]["participant_id"], ""), (rows[1]["participant_id"], "")}
    assert {*files.table("outcomes.csv", "participant_id")} == {(rows[0]["participant_id"],)}
    for read, suffix in ((pyreadstat.read_sav, "sav"), (pyreadstat.read_dta, "dta")):
        assert read(out / f"participants.{suffix}")[0]["cov_2nd_grade"].sum() == 4.5
        sessions = read(out / f"sessions.{suffix}")[0]
        assert (sessions["t_day1_exam_mean"].sum(), sessions["t_day2_exam_mean"].count()) == (1, 0)


def did(study):
    async def read(db):
        study_id = (await find_study(db, study.slug)).id
        return await progress_of(db, study_id, study.school.clock(), pilot=False)

    return study.school.in_database(read).conditions


def test_a_student_who_walks_away_has_not_done_the_step_and_needs_work_to_be_measured(school):
    plan = {"analysis": {"primary_outcome": "exam"}, **lessons([PAGE, PRACTICE, EXAM])}
    study = Study(school, conditions=[ALONE], **plan)
    idle, typed, one, both, late = map(study.student, study.codes(5))
    for student in (idle, typed, one, both):
        press(student)
    work(typed, answer="717")
    school.ahead += timedelta(minutes=2)
    for student in (one, both, both):
        press(student, answer="717")
    study.lead.submit(f"{study.class_page()}/lesson", step="end", of="day1/practice/1")
    press(late)
    school.ahead += timedelta(hours=2)

    export = study.export()
    students = [*dict.fromkeys(row["participant_id"] for row in export.sessions)]
    values = {
        (students.index(whose), outcome): float(value)
        for whose, outcome, value in cut(export.outcomes, "participant_id outcome value")
    }
    assert [values.get((number, "practice")) for number in range(5)] == [None, 1, 1, 1, None]
    assert [(number, "time_on_task") in values for number in range(5)] == [0, 1, 1, 1, 0]
    statuses = [row["status"] for row in export.steps if row["step"] == "practice"]
    assert statuses[:4] == ["abandoned", "abandoned", "abandoned", "finished"]
    assert did(study)["Alone"].done["day1", "practice"] == 1


@on_sqlite
def test_students_count_under_the_version_that_drew_their_arm(school):
    plan = {"analysis": {"primary_outcome": "exam"}, **lessons([a_test("pre")], [PRACTICE, EXAM])}
    study = Study(school, conditions=[ALONE, HINTS], **plan)
    student = study.student()
    press(student, mean="5")
    study.edit(**{"conditions.1.weight": "3"}, reason="More hints")
    school.lead.submit(f"{study.class_page()}/release")
    student.log_in(student.code)
    assert where(student) == "/problem"
    export = study.export()
    ((arm, version),) = cut(export.participants, "arm assigned_version")
    assert (version, cut(export.sessions, "design_version")) == ("1", [("2",)])
    assert [*did(study)] == ["Alone", "Hints"]  # The new weights have drawn nobody yet.
    study.student()
    counted = [name for name, tally in did(study).items() if tally.statuses]
    assert [name for name in counted if "version 2" not in name] == [f"{arm} (version 1)"]


@on_sqlite
def test_the_short_form_has_outcomes_too(stored):
    first, second = ({"id": name, "text": f"{name}?", "answer": "1"} for name in ("a", "b"))
    item = {"id": "problems", "text": "Hard?", "scale": ["No", "Yes"]}
    stored.version([item], pretest=[first], posttest=[first, second])
    stored.session("s", ["Hi"], {"problems": "2"}, {"a": "2"}, {"a": "1", "b": "1"})
    stored.session("never", status="abandoned", begun_at=None)
    stored.export("csv")
    assert stored.table("outcomes.csv", "participant_id outcome value out_of") == [
        ("p_s", "pretest", "0", "1"),
        ("p_s", "posttest", "2", "2"),
        ("p_s", "gain", "1", "1"),
        ("p_s", "problems_item", "2", ""),
        ("p_s", "time_on_task", "900", ""),
        ("p_s", "n_turns", "1", ""),
    ]


def test_the_draw_of_problems_does_not_show_a_withdrawn_students_stratum(school):
    study = Study(school, stratify_by=["support"])
    codes, other_class = study.codes(4), study.codes(1, "9C")

    async def give(db):
        for code, level in zip(codes, ("no", "no", "no", "yes"), strict=True):
            own = update(Participant).filter_by(code=read_code(code))
            await db.execute(own.values(covariates={"support": level}))

    school.in_database(give)
    for code in (*codes, *other_class):
        study.student(code)
    assert [row["problem_draw"] for row in study.export().sessions] == [*"01200"]
    study.submit("/withdraw", code=codes[3])
    assert [row["problem_draw"] for row in study.export().sessions] == ["", "", "", "", "0"]
