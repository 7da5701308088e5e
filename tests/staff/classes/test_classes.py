import csv
import io
import logging
import re
from datetime import timedelta
from urllib.parse import unquote

from sqlalchemy import select

from app.db.events import Act
from app.db.tables import Base
from app.staff.studies.erasure import OF_A_SESSION, erase_students, past_their_date
from tests.support.model_server import Says
from tests.support.school import on_sqlite
from tests.support.staff import fields_of, words
from tests.support.stored import searchable
from tests.support.study import QUESTION, Study, codes_on
from tests.support.waiting import until


def all_that_is_stored(school):
    async def dump(db):
        return [(await db.execute(select(table))).all() for table in Base.metadata.sorted_tables]

    files = b"".join(it.read_bytes() for it in school.settings.data_dir.glob("stratl.sqlite3*"))
    return searchable(str(school.in_database(dump)).encode() + files).decode(errors="replace")


def test_a_list_is_previewed_then_made_once_and_no_name_is_kept(school, caplog):
    caplog.set_level(logging.INFO)
    study, lead = Study(school), school.lead
    saved = "Liste\n\nNom;Classe\nZoé Quibble;9A\n=Xavier <i>;9b\nYann Quibble;9B\n".encode(
        "cp1252"
    )
    form = {"form_token": lead.token, "study": "mine"}
    preview = lead.post("/staff/classes/-/preview", data=form, files={"file": ("9.csv", saved)})
    assert "Zoé Quibble" in words(preview)
    assert study.export().participants == []

    slips, again = (lead.post("/staff/classes/-/slips", data=fields_of(preview)) for _ in "12")
    assert codes_on(slips) == codes_on(again)
    assert "<i>" not in slips.text
    key = unquote(re.search(r'charset=utf-8,([^"]*)', slips.text)[1]).removeprefix("\ufeff")
    rows = list(csv.DictReader(io.StringIO(key)))
    assert [(it["name"], it["class"]) for it in rows] == [
        ("Zoé Quibble", "9A"),
        ("'=Xavier <i>", "9b"),
        ("Yann Quibble", "9b"),
    ]
    study.student(rows[0]["code"])
    export = study.export()
    assert export.sessions[0]["participant_id"] == rows[0]["participant_id"]
    assert len(export.participants) == 3
    assert not re.search("Quibble|Xavier", all_that_is_stored(school) + caplog.text)


@on_sqlite
def test_a_wrong_list_names_its_row_and_makes_nothing(school):
    study = Study(school)
    for fields, cause in [
        ({"names": f"Name,Class\nAda Byron,9A\nAl Turing,{'x' * 61}"}, "3"),
        ({"names": "Name,Class\nAda Byron,9A\n,9A\nAl Turing,9A"}, "ow 3"),
        ({"count": "1001"}, "1 to 1,000"),
        ({"count": "2", "names": "Ada Byron"}, "one of the three"),
    ]:
        refused = school.lead.submit("/staff/classes/-/preview", fields, study="mine")
        assert (refused.status_code, cause in words(refused)) == (422, True)
    assert study.export().participants == []


@on_sqlite
def test_a_teacher_has_their_own_class_and_sees_nothing_of_consent_or_conditions(school):
    study = Study(school, guardian_consent=True, posttest=[QUESTION], posttest_later=True)
    teacher, codes = school.staff("teacher"), study.codes(2)
    study.codes(1, "9C")
    own, other = study.class_page(), study.class_page("9C")
    (account,) = school.lead.fields("/staff/team")["account"]
    school.lead.save(own, f"{own}/settings", teacher=account)

    def seen():
        return [teacher.get(path).text for path in ("/staff/classes", own, f"{own}/slips")]

    before = seen()
    holders = [it["participant_id"] for it in study.export().participants]
    school.lead.submit(f"{own}/consent", consent=holders)
    study.student(codes[0]).say("Hello")
    study.submit("/withdraw", code=codes[1])
    assert seen() == before
    assert all(code in before[2] for code in codes)
    assert "9C" not in before[0]

    assert len(codes_on(study.enrol(teacher, count=1, **{"class": own.rpartition("/")[2]}))) == 1
    assert teacher.submit(f"{own}/release").status_code == 204
    refused = [
        teacher.get(other),
        teacher.get(f"{other}/slips"),
        teacher.submit(f"{other}/release"),
    ]
    refused.append(teacher.submit("/staff/classes/-/preview", study="mine", count=1))
    assert {page.status_code for page in refused} == {404}


def test_withdrawal_erases_a_students_words_even_in_mid_reply_and_still_counts_them(school, model):
    study = Study(school, conditions=["V2"], pretest=[QUESTION])
    leaving, staying = map(study.student, study.codes(2))
    for student, text in ((leaving, "Zebra"), (staying, "Yak")):
        student.post("/pretest", data={"half": text})
        student.say(text)
    model.replies.append(slow := Says("Zebra| crossing"))
    leaving.post_message("Zebra again")
    until(lambda: len(model.requests) == 3)
    assert "no code or participant" in words(study.submit("/withdraw", code=school.codes(1)[0]))
    study.submit("/withdraw", code=leaving.code.lower())
    slow.go_on()
    until(lambda: "381 tokens" in words(school.lead.get(f"{study.home}/progress")))

    assert "Zebra" not in all_that_is_stored(school)
    assert leaving.get("/chat").url.path == "/"
    assert leaving.log_in(leaving.code).url.path == "/paper"
    export = study.export()
    assert [(it["status"], it["condition"]) for it in export.sessions] == [
        ("withdrawn", "V2"),
        ("active", "V2"),
    ]
    assert (export.turns[0]["student_text"], export.tests[0]["answer"]) == ("Yak", "Yak")


def test_erasing_covers_every_table_that_holds_part_of_a_session():
    holding = {it.name for it in Base.metadata.tables.values() if "session_id" in it.columns}
    # A visit keeps its times when its student withdraws, as their session does.
    assert holding == {table.__tablename__ for table in OF_A_SESSION} | {"step_visits"}


def test_only_a_study_past_its_date_is_erased(school):
    today = school.clock().date()
    ending = Study(school, keep_until=str(today))
    lasting = Study(school, keep_until=str(today + timedelta(days=2)))
    ending.student().say("Zebra")
    lasting.student().say("Yak")

    async def erase(db, days):
        act = Act(None, school.clock() + timedelta(days=days))
        past = await past_their_date(db, act)
        for study, _ in past:
            await erase_students(db, study, act)
        return [study.slug for study, _ in past]

    assert [school.in_database(lambda db, n=n: erase(db, n)) for n in (0, 1, 1)] == [
        [],
        ["mine"],
        [],
    ]
    erased = ending.export()
    assert erased.sessions == erased.participants == erased.turns == []
    assert (len(erased.designs), erased.events[-1]["actor"]) == (1, "(command line)")
    assert "It is closed" in school.lead.get(ending.home).text
    assert len(lasting.export().turns) == 1
