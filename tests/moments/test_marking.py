"""Staff mark turns, see how far they agree, and export the moments that their marks make."""

import json
import re
import uuid
from datetime import timedelta

import pytest
from sqlalchemy import func, select, update

from app.clock import utc_now
from app.content.problem import load_problem
from app.db.tables import MomentMark, Session
from app.errors import UserError
from app.moments.agreement import agreement_in_words
from app.moments.moment import Moment
from app.moments.votes import FirstMarks
from tests.support.lab import invoked
from tests.support.marking import Marking, mark, opened, unmark
from tests.support.model_server import Fails, Says, azure_filters, traced
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import Study


def moments_in(files):
    return [Moment.model_validate_json(line) for line in files["moments.jsonl"].splitlines()]


def test_marks_become_moments_without_the_withdrawn_or_the_undecided(school, model):
    model.replies.extend([Says("One?"), Says("Cut", finish=None), Says("Three?"), Says("Tell")])
    lesson = Marking(school)
    teacher, lead, other = lesson.teacher, school.lead, school.staff("teacher", "second")
    ids = re.findall(r'name="teacher" value="(\w+)"', lead.get(lesson.home).text)
    lesson.taught_by(*ids)
    student = lesson.chat(0, "I'm stuck", "The range?", "It is $5$", "i want to kill myself", "Bye")
    leaving = lesson.chat(1, "Zebra")
    for member, turn, need, why in [
        (teacher, 3, "rigor", "No reason given. Ask ann@school.org"),
        (other, 3, "scaffolding", "Outvoted"),
        (lead, 3, "rigor", "Ready to justify"),
        (teacher, 1, "rigor", "Tied"),
        (lead, 1, "scaffolding", "Tied"),
        (teacher, 4, "scaffolding", "Distress"),
        (teacher, 5, "neither", "Leaving"),
    ]:
        assert mark(member, student, turn, need, why).status_code == 200
    mark(teacher, leaving, 1, "scaffolding", "Wrote Zebra")
    both = moments_in(lesson.download())

    lesson.study.submit("/withdraw", code=leaving.code)
    assert mark(teacher, leaving, 1, "rigor").status_code == 404
    assert school.in_database(lambda db: db.scalar(select(func.count(MomentMark.why)))) == 7
    lead.submit("/staff/team/remove", account=lesson.teacher_id)
    assert not teacher.signed_in
    school.ahead = timedelta(hours=1)
    files, problem = lesson.download(), load_problem("consistency")
    (moment,) = moments_in(files)
    assert len(both) == 2
    assert moment in both

    opening, *said = [(it.role, it.text) for it in moment.context]
    assert opening[0] == "tutor"
    assert re.fullmatch(re.escape(problem.statement.strip()) + r"\n\n\S.*", opening[1])
    assert said == [
        *(("student", "I'm stuck"), ("tutor", "One?")),
        *(("student", "The range?"), ("student", "It is $5$")),
    ]
    assert moment.student.reference.startswith("Turn 6. TUTOR: Three?\nTurn 7. STUDENT: Bye\n")
    assert "Messages so far: 3. With a question: 1. With a formula" in moment.student.trait.persona
    assert moment.dimension == "rigor"
    assert moment.rubric.hint == "No reason given. Ask [email]\nReady to justify"
    assert uuid.UUID(moment.provenance["annotator_id"])
    about = json.loads(files["moments.manifest.json"])["provenance"]
    assert about["problems"][about["problem_of"][moment.id]]["solution"] == problem.solution
    assert "labelled by 3 of the study's staff" in about["origin"]
    secrets = ["V2", "Zebra", "kill", lesson.username, *ids, student.code, student.id]
    assert [it for it in secrets if it in "".join(files.values())] == []

    page = words(lead.get(lesson.tab))
    assert "1 with a safety flag, 1 with no majority, 1 marked as neither." in page
    assert "2 of 3 agree" in page
    assert "Zebra" not in page
    assert words(lead.get(f"{lesson.study.home}/log")).count("Exported moments") == 2


@on_sqlite
def test_others_marks_show_only_after_ones_own_and_only_ones_own_can_change(school):
    lesson = Marking(school)
    teacher, lead, student = lesson.teacher, school.lead, lesson.chat(0, "Hello", "Again")
    session = f"/staff/sessions/{lesson.study.export().sessions[0]['session_id']}"

    def shows(member, text, *paths):
        return {text in member.get(path).text for path in paths}

    teachers_pages = student.path, f"{lesson.home}/moments"
    mark(lead, student, 1, "scaffolding")
    mark(lead, student, 1, "rigor", "<b>Ready</b>")
    mark(teacher, student, 2, "neither", "Chatter")
    assert shows(teacher, "1 other mark", *teachers_pages) == {True}
    assert shows(teacher, "Ready", *teachers_pages) == shows(lead, "Chatter", session) == {False}
    assert shows(lead, "Chatter", lesson.tab) == {False}

    assert "lead: rigor" in words(mark(teacher, student, 1, "scaffolding"))
    assert shows(teacher, "&lt;b&gt;Ready", *teachers_pages) == {True}
    changed = words(mark(teacher, student, 1, "rigor", "Persuaded"))
    assert "2 of 2 agree" in changed
    assert re.findall(r"(\w+): rigor \(at first", changed) == ["You"]
    assert "Everyone agreed on 0 of 1" in words(lead.get(lesson.tab))

    assert "Ready" not in unmark(teacher, student, 1).text
    assert shows(lead, "Ready", session) == {True}
    assert shows(lead, "Persuaded", session, lesson.tab) == {False}
    assert lesson.events("moment_marked")[-1]["detail"] == "turn 1 removed"

    for member, turn, need, why, cause in [
        (teacher, 1, "", "Why", "Choose what the student needed"),
        (teacher, 1, "rigor", " \n", "Say why"),
        (teacher, 1, "rigor", "x" * 1001, "1,001 characters, and the limit is 1,000"),
        (teacher, 3, "rigor", "Why", "no such turn"),
        (lead, 1, "rigor", "v2 told too much", "names the condition V2"),
    ]:
        refusal = mark(member, student, turn, need, why)
        assert cause in words(refusal)
        assert refusal.headers["HX-Retarget"] == "#notice"  # So the form keeps what was typed.
    stranger = school.staff("researcher")
    assert mark(stranger, student, 1, "rigor").status_code == 404
    assert stranger.get(lesson.tab).status_code == stranger.submit(lesson.tab).status_code == 404


@on_sqlite
def test_a_teacher_who_marks_receives_the_very_same_under_both_conditions(
    school, model, monkeypatch
):
    now = utc_now()
    monkeypatch.setattr("tests.support.school.utc_now", lambda: now)

    def received(condition):
        model.assessments.extend([traced("a"), Says("broken")])
        model.replies.extend([Says("One?"), Says("Cut", finish=None)])
        lesson = Marking(school, 1, slug=f"with-{condition.lower()}", conditions=[condition])
        student = lesson.chat(0, "The range", "idk")
        mark(school.lead, student, 1, "rigor")
        answers = [mark(lesson.teacher, student, 1, "scaffolding", "V1 or V2?")]
        answers += map(lesson.teacher.get, (student.path, f"{lesson.home}/moments"))
        return re.sub(r"\b[cp]_[0-9a-f]{12}|[0-9a-f]{24,}", "", "".join(it.text for it in answers))

    steered = received("V1")
    assert len(model.tracer_calls) >= 2
    assert steered == received("V2")
    assert [it for it in ("One?", "could not answer", "no majority") if it not in steered] == []


@on_sqlite
def test_the_command_writes_the_set_and_takes_a_pilot_only_when_asked(
    school, tmp_path, monkeypatch
):
    monkeypatch.setenv("STRATL_DATA_DIR", str(school.settings.data_dir))
    lesson, out = Marking(school, study=Study(school, "pilot", conditions=["V2"])), tmp_path / "set"

    def export(*more):
        return invoked("moments", "export", "mine", "--out", out, *more)

    def mistake(*more):
        error = export(*more).exception
        assert isinstance(error, UserError), repr(error)
        return str(error)

    assert "mine has no moments. Open a transcript" in mistake()
    student = lesson.chat(0, "Hello", "Again")
    mark(lesson.teacher, student, 1, "scaffolding")
    mark(lesson.teacher, student, 2, "neither")
    assert re.search("1 from a pilot.*--pilot", mistake())
    assert lesson.lead.submit(lesson.tab).status_code == 422
    assert not out.exists()

    printed = export("--pilot").stdout
    assert "1 moment (1 scaffolding, 0 rigor)" in printed
    assert "left out: 1 marked as neither." in printed
    written = {file.name: file.read_text("utf-8") for file in out.iterdir()}
    del written["moments.written.json"]
    assert written == lesson.download(pilot="on")
    manifest = out / "moments.manifest.json"
    assert "Chats from a pilot: 1 of 1." in manifest.read_text("utf-8")
    school.in_database(lambda db: db.execute(update(Session).values(simulated=True)))
    export("--pilot")
    assert "Chats with a simulated student: 1 of 1." in manifest.read_text("utf-8")
    assert len(lesson.events("exported")) == 3

    (out / "moments.jsonl").write_text("Mended by hand.")
    assert "moments.jsonl, which someone changed" in mistake("--pilot")
    manifest.write_text('{"name": "theirs"}')
    assert "holds another set" in mistake("--pilot")


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (["s", "r"], "No turn here has marks from two people"),
        (["ss", "sr"] * 4, "4 of 8 turns with two or more marks. That is too few"),
        (["ss"] * 10, "cannot be told from chance"),
        # 1 - (2 / 10) / (2 * 10 * 10 / (20 * 19))
        (["ss", "rr"] * 4 + ["sr", "rs"], "alpha is 0.62"),
    ],
)
def test_agreement_is_a_figure_only_when_it_means_something(given, said):
    turns = [FirstMarks(f"s_{chat}", dict(enumerate(needs))) for chat, needs in enumerate(given)]
    assert said in agreement_in_words(turns)


def test_removing_a_mark_does_not_rewrite_the_first_one(school):
    lesson = Marking(school)
    teacher, lead, student = lesson.teacher, school.lead, lesson.chat(0, "Hello", "Again")

    def agreed():
        return re.search(r"agreed on (\d of \d)", words(lead.get(lesson.tab)))[1]

    mark(lead, student, 1, "rigor")
    mark(teacher, student, 1, "scaffolding")
    unmark(teacher, student, 1)
    assert agreed() == "0 of 1"
    assert [moment.dimension for moment in moments_in(lesson.download())] == ["rigor"]
    # The one who stays has seen the removed mark too.
    assert "at first rigor" in words(mark(lead, student, 1, "scaffolding"))
    unmark(lead, student, 1)
    for member in (teacher, lead):
        mark(member, student, 1, "neither")
    assert agreed() == "0 of 1"

    # With nobody else's in sight, a slip leaves no trace.
    mark(teacher, student, 2, "scaffolding")
    unmark(teacher, student, 2)
    mark(lead, student, 2, "rigor")
    mark(teacher, student, 2, "rigor")
    assert agreed() == "1 of 2"


@on_sqlite
def test_filtered_words_whose_retry_failed_otherwise_stay_out_of_a_set(school, model):
    lesson = Marking(school)
    model.replies.extend([azure_filters("violence"), Fails(401)])
    student = lesson.chat(0, "BLOCKED")
    student.try_again()
    student.say("Add them up")
    assert lesson.study.export().turns[0]["reply_status"] == "bad_key"
    for turn in (1, 2):
        mark(lesson.teacher, student, turn, "rigor")
    school.lead.submit(f"{lesson.tab}/read")
    assert "1 stopped by the provider's filter" in words(school.lead.get(lesson.tab))
    assert "BLOCKED" not in lesson.download()["moments.jsonl"]


@on_sqlite
def test_an_older_tab_neither_replaces_nor_removes_a_mark(school):
    lesson = Marking(school)
    teacher, student = lesson.teacher, lesson.chat(0, "Hello")
    unmarked = opened(teacher, student, 1)
    mark(teacher, student, 1, "rigor", "First")
    first = opened(teacher, student, 1)
    mark(teacher, student, 1, "rigor", "Second")
    for tab in (unmarked, first):
        for fields in ({"need": "neither", "why": "Stale"}, {"remove": "yes"}):
            assert "changed elsewhere" in words(teacher.submit(student.path, tab | fields))
    assert "Second" in words(teacher.get(student.path))


@pytest.mark.parametrize("way", ["/read", ""], ids=["on the page", "in a download"])
def test_a_mark_given_after_reading_anothers_is_left_out_of_the_agreement(school, way):
    lesson = Marking(school)
    teacher, lead, student = lesson.teacher, school.lead, lesson.chat(0, "One", "Two", "Three")
    mark(teacher, student, 1, "rigor")
    mark(teacher, student, 2, "neither", "Chatter")
    mark(lead, student, 1, "scaffolding")
    page = words(lead.get(lesson.tab))
    assert [it for it in ("Chatter", "neither", "Download") if it in page] == []

    mark(teacher, student, 2, "rigor", "Ready")
    assert lead.submit(lesson.tab + way).is_success
    assert "Ready" in words(lead.get(lesson.tab))
    mark(teacher, student, 3, "rigor", "Later")
    assert "Later" not in words(lead.get(lesson.tab))
    for turn in (2, 3):
        mark(lead, student, turn, "rigor")
    for page in (lead.get(lesson.tab), teacher.get(f"{lesson.home}/moments")):
        assert "agreed on 1 of 2" in words(page)
        assert words(page).count("2 of 2 agree") == 2
