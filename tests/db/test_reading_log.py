import re
from datetime import timedelta

from sqlalchemy import select

from app.db.events import Kind
from app.db.tables import Event
from tests.support.staff import words
from tests.support.term import IDEAS, Term


def readings(school):
    async def read(db):
        kinds = Event.kind.in_([Kind.TRANSCRIPT_OPENED, Kind.LINES_READ])
        return (await db.scalars(select(Event).where(kinds).order_by(Event.id))).all()

    return school.in_database(read)


def test_every_page_that_shows_a_transcript_records_its_reader(school, model):
    term = Term(school, model)
    study, teacher, rater = term.study, term.lesson.teacher, term.raters[0]
    session = next(row for row in study.export().turns if row["student_text"] == IDEAS[1])
    pages = [
        (school.lead, f"/staff/sessions/{session['session_id']}", "transcript_opened"),
        (school.lead, f"/staff/sessions?words={IDEAS[1].split()[0]}", "lines_read"),
        (school.lead, f"{study.home}/moments", "lines_read"),
        (teacher, f"{term.lesson.home}/moments", "lines_read"),
        (teacher, term.marked, "transcript_opened"),
        (teacher, f"{term.lesson.home}/students/{term.worried.id}", "transcript_opened"),
        (rater.browser, rater.path, "transcript_opened"),
    ]
    for reader, path, kind in pages:
        school.ahead += timedelta(minutes=3)
        before = len(readings(school))
        assert [reader.get(path).status_code for _ in range(2)] == [200, 200]
        (new,) = readings(school)[before:]
        assert new.kind == kind
        assert f"signed in as {new.actor}," in words(reader.get("/staff/account"))
    assert (new.detail, bool(new.session_id)) == ("to score it, blind", True)

    log = words(school.lead.get(f"{study.home}/log"))
    assert re.search(f"Transcript opened to score it, blind ?{new.actor}", log)
    assert new.session_id not in log

    before = [(event.actor, event.at, event.detail) for event in readings(school)]
    assert study.submit("/withdraw", code=term.worried.id).status_code == 204
    assert [(event.actor, event.at, event.detail) for event in readings(school)] == before
