"""Covariates and a list's arms, from a class list or a later file."""

import csv
import io

import pytest
from sqlalchemy import select

from app.db.tables import Event, Participant
from app.errors import UserError
from app.staff.classes.class_list import ListChoices, read_class_list
from app.staff.classes.covariate_columns import Wanted
from app.staff.classes.covariate_file import read_covariates
from tests.staff.classes.test_enrolment import answered, key_on, made, rows_of
from tests.support.school import on_sqlite
from tests.support.staff import fields_of, words
from tests.support.study import Study

GRADE = Wanted(("prior_grade",))
LISTED = {"assign_by": "list", "analysis": {"covariates": ["prior_grade"]}}
LIST = "Name;Class;Group;Prior-Grade;Shoes\nAda Byron;9B;v2;2,75;38\nAl Turing;9B;V1;NA;41"


def grades(*cells, separator=";"):
    rows = [f"code{separator}Prior grade", *(f"C{n}{separator}{c}" for n, c in enumerate(cells))]
    file = read_covariates("\n".join(rows).encode(), "f.csv", GRADE, {})
    return [row.values.get("prior_grade") for row in file.rows]


def stored(school, key):
    async def read(db):
        students = await db.scalars(select(Participant))
        return {each.id: (each.allocation, each.covariates) for each in students}

    found = school.in_database(read)
    return [found[row["participant_id"]] for row in key]


def upload(study, text, **fields):
    form, files = {"form_token": study.lead.token} | fields, {"file": ("g.csv", text.encode())}
    return study.lead.post(f"{study.home}/covariates", data=form, files=files)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["2,50", "1,250", "08", "", "n/a"], ["2.5", "1.25", "8", None, None]),
        (["1.250", "2,5", "1 300", "\u22120"], ["1250", "2.5", "1300", "0"]),
        (["1,250.5", "0.125", "1e2"], ["1250.5", "0.125", "100"]),
        (["85%", "7,5 %"], ["85", "7.5"]),
        (["f", "F", "f", "m", "7"], ["f", "f", "f", "m", "7"]),
    ],
)
def test_values_are_stored_in_one_spelling(cells, values):
    assert grades(*cells) == values


@pytest.mark.parametrize(
    ("cells", "separator", "cause"),
    [
        (["3", "1,250"], ";", "row 3: .* decimals or thousands"),
        (["1.250", "980"], ";", "row 2: .* decimals or thousands"),
        (["3", "2,5"], ",", "row 3: there are more cells"),
        ([*"1234", "absent"], ",", "row 6: prior_grade is not a number"),
        (["#DIV/0!"], ",", "row 2: .* spreadsheet's error"),
        (["x" * 61], ",", "row 2: .* longer than 60"),
        (["1" * 16], ",", "row 2: .* 15 digits"),
        (["Ada Byron", "Al Turing"], ",", "never stored"),
        (["ada", "al", "emmy", "sofia", "carl", "ida", "leo", "mia"], ",", "never stored"),
        (["", "ada@example.org"], ",", "row 3: .* never stored"),
    ],
)
def test_a_value_in_doubt_is_refused_with_its_row(cells, separator, cause):
    with pytest.raises(UserError, match=cause):
        grades(*cells, separator=separator)


def test_arms_are_told_from_classes_and_names_are_never_a_covariate():
    def read(text, wanted, **choices):
        found = read_class_list(text.encode(), "f.csv", ListChoices(wanted=wanted, **choices))
        return [(pupil.group, pupil.values) for pupil in found.pupils]

    orders = Wanted(arms=("A>B", "B>A"))
    typed = 'Name,Group\nAda Byron,a then b\nAl Turing,"B, A"\nIda Rhodes,A > B'
    assert read(typed, orders) == [("", {"arm": arm}) for arm in ("A>B", "B>A", "A>B")]
    assert read("Name,Group,Condition\nAda Byron,9A,b>a", orders) == [("9A", {"arm": "B>A"})]
    assert read("Name,Group\nAda Byron,9A", orders) == [("9A", {})]
    assert read("Name,prior grade\nAda B,7a\nAl T,7a", GRADE) == [("", {"prior_grade": "7a"})] * 2
    with pytest.raises(UserError, match=r"row 3: the arm is not one of this study's: A>B or B>A"):
        read("Name,Group\nAda Byron,A>B\nAl Turing,A", orders)
    for column in "12":
        with pytest.raises(UserError, match="never stored"):
            read("Name,Called\nAda Byron,Ada", GRADE, names=["1"], columns={"prior_grade": column})


def test_a_list_gives_arms_and_covariates_and_a_later_file_mends_all_or_nothing(school):
    study = Study(school, "draft", **LISTED)
    refused = school.lead.submit("/staff/classes/-/preview", study="mine", names="Ada Byron")
    assert (refused.status_code, "gives no arm" in words(refused)) == (422, True)
    slips = study.enrol(names=LIST)
    ada, al = key = rows_of(slips)
    assert stored(school, key) == (first := [("V2", {"prior_grade": "2.75"}), ("V1", None)])
    assert "2.75" not in slips.text
    study.become("open")
    study.student(ada["code"])
    assert study.export().sessions[0]["condition"] == "V2"

    head = f"Code,Arm,prior_grade\n{al['code'].lower()},V2,4\n"
    for last, cause in [
        (f"{ada['code']},V1,1", "row 3: that student has begun"),
        (f"{al['participant_id']},V2,1", "row 3: row 2 is the same student"),
        ("CCCC-CCCC,V2,1", "row 3: no student of mine has that code"),
        (",V2,1", "row 3: there is a value but no code"),
    ]:
        assert cause in words(upload(study, head + last))
        assert stored(school, key) == first
    assert "prior_grade: 2 of 2" in words(upload(study, f"{head}{ada['code']},V2,")).replace(
        " :", ":"
    )
    assert stored(school, key) == [first[0], ("V2", {"prior_grade": "4"})]

    made(study, answered(study, "Ada Byron\nAl Turing", "replace", key_on(slips)))
    study.submit("/withdraw", code=ada["code"])
    mended = upload(study, f"code,prior_grade\n{ada['code']},1\n{al['code']},", clear="yes")
    assert "1 student who withdrew" in words(mended)
    assert stored(school, key) == [("V2", None), ("V2", None)]

    async def logged(db):
        own = select(Event.detail).filter_by(kind="covariates_set").order_by(Event.id)
        return [*await db.scalars(own)]

    assert school.in_database(logged) == [
        "arm added for 2; prior_grade added for 1",
        "arm changed for 1; prior_grade added for 1",
        "prior_grade removed for 1",
    ]


@on_sqlite
def test_a_teacher_s_list_sets_no_arm_and_their_pages_show_no_value(school):
    study, teacher = Study(school, "draft", **LISTED), school.staff("teacher")
    home = study.submit("/classes", name="9B").headers["hx-redirect"]
    (account,) = school.lead.fields("/staff/team")["account"]
    school.lead.save(home, f"{home}/settings", teacher=account)
    own = {"class": home.rpartition("/")[2]}
    preview = teacher.submit("/staff/classes/-/preview", own, names=LIST)
    assert "cannot start until a researcher adds it" in words(preview)
    form = fields_of(preview)
    form["pupils"] = form["pupils"][0].replace(
        '"values": {}', '"values": {"arm": "V1", "shoes": "4"}'
    )
    slips = teacher.post("/staff/classes/-/slips", data=form)
    assert stored(school, rows_of(slips)) == [(None, {"prior_grade": "2.75"}), (None, None)]
    for shown in (preview, slips, teacher.get(home), teacher.get(f"{home}/board")):
        assert not {"2,75", "2.75", "v2", "V1"} & {*words(shown).split()}


@on_sqlite
def test_the_commands_take_other_headings_and_say_what_a_list_lacks(school, stratl):
    Study(school, "draft", stratify_by=["gender"], analysis={"covariates": ["prior_grade"]})
    listed, command = "Name,Sex\nAda Byron,f", ("roster", "import", "mine", "-")
    assert "gives no gender" in stratl.mistake(*command, stdin=listed)
    done = stratl(*command, "--column", "gender=Sex", stdin=listed)
    assert "Not given: prior_grade for 1 new student" in done.stderr
    key = [*csv.DictReader(io.StringIO(done.stdout))]
    header, row = done.stdout.split("\n")[:2]
    later = f"{header},Mark\n{row},5.5"
    done = stratl("study", "covariates", "mine", "-", "--column", "prior_grade=5", stdin=later)
    assert "prior_grade added for 1" in done.stderr
    assert stored(school, key) == [(None, {"gender": "f", "prior_grade": "5.5"})]


def test_no_value_is_stored_that_the_ethics_pack_does_not_list(school):
    study = Study(school, "draft", analysis={"covariates": ["needs", "shoes", "grade", "year"]})
    (code,) = study.codes(1)
    upload(study, f"code,needs,shoes,grade,year\n{code},dyslexia,38,2,9")
    study.edit(**{"analysis-covariates": "grade, year"})
    assert "needs: 1 of 1 students" in words(study.lead.get(f"{study.home}/classes"))
    assert "later file: grade, year, needs, shoes." in words(study.lead.get(f"{study.home}/ethics"))
    assert "shoes removed for 1" in words(study.submit("/covariates/erase", name="shoes"))

    study.become("open")
    study.edit(**{"analysis-covariates": "year"}, reason="Too few have a grade")
    assert not study.submit("/covariates/erase", name="grade").is_success
    export = study.export()
    assert stored(school, export.participants) == [(None, {"grade": "2", "year": "9"})]
    logged = [row["detail"] for row in export.events if row["kind"] == "covariates_set"]
    assert logged[1:] == ["shoes removed for 1", "needs removed for 1"]
    assert words(study.lead.get(f"{study.home}/ethics")).count("the student: grade, year.") == 2
