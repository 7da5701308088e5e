"""Keeping a class's list right: an empty class, a code too many, and a mended list."""

import csv
import io
import re
from urllib.parse import unquote

import pytest

from app.errors import UserError
from app.staff.classes.teacher_key import read_key
from tests.staff.classes.test_classes import all_that_is_stored
from tests.support.school import on_sqlite
from tests.support.staff import fields_of, words
from tests.support.study import Study, codes_on
from tests.support.teacher import Lesson

FIRST = "Zoe Quibble\nAl Turing\nAda Byron\nAna Li\nAna Li"
MENDED = "Ana Li\nAna Li\nZoé Quibble\nAda Byron\nEmmy Noether"
ID = "p_0123456789ab"


def key_on(slips):
    return unquote(re.search(r'charset=utf-8,([^"]*)', slips.text)[1])


def rows_of(slips):
    return list(csv.DictReader(io.StringIO(key_on(slips).removeprefix("\ufeff"))))


def answered(study, names, how, key=None):
    """The preview that follows the question."""
    asked = study.lead.submit("/staff/classes/-/preview", study=study.slug, name="9B", names=names)
    assert "Make codes" not in asked.text
    form, files = fields_of(asked) | {"how": how}, key and {"key": ("key.csv", key.encode())}
    return study.lead.post("/staff/classes/-/preview", data=form, files=files)


def made(study, preview, **changes):
    return study.lead.post("/staff/classes/-/slips", data=fields_of(preview) | changes)


@on_sqlite
def test_an_empty_class_is_made_once_and_filled_with_no_ghost(school):
    study = Study(school)
    homes = {study.submit("/classes", name=name).headers["hx-redirect"] for name in ("9B", "9b")}
    assert homes == {home := study.class_page()}
    assert study.submit("/classes", name=" ").status_code == 422
    assert "0 of 0 are in" in words(school.lead.get(f"{home}/door"))
    study.enrol(names="Ada Byron", name="9B")
    assert "0 of 1 are in" in words(school.lead.get(f"{home}/door"))
    again = school.lead.submit("/staff/classes/-/preview", study="mine", name="9B", count=1)
    assert "already has 1 code." in words(again)


@on_sqlite
def test_a_mended_list_removes_no_code_that_was_added_after_its_preview(school):
    study = Study(school)
    preview = answered(study, MENDED, "replace", key_on(study.enrol(names=FIRST, name="9B")))
    (newcomer,) = study.codes(1)
    assert "added codes to 9B since this preview" in words(made(study, preview))
    assert newcomer in school.lead.get(f"{study.class_page()}/slips").text
    assert len(study.export().participants) == 6


def test_removing_a_code_changes_no_pseudonym_and_no_draw(school):
    lesson = Lesson(school, 5)
    other = Lesson(school, 1, lesson.study, "9C")
    names = {tile.id: tile.words.split()[0] for tile in lesson.tiles()}
    code_of = {participant: code for code, participant in lesson.ids.items()}
    gone, withdrawn, *staying = (code_of[participant] for participant in names)
    lesson.study.student(staying[0])
    lesson.study.submit("/withdraw", code=withdrawn)
    for codes, cause in (
        (f"{gone}\n{staying[0]}", "has logged in"),
        (other.codes[0], "This class has no code"),
        ("", "Give 1 to 1,000"),
    ):
        assert cause in words(lesson.post("remove", codes=codes))
    for _ in range(2):
        typed = f"{gone.lower()}, {lesson.ids[withdrawn]}"
        assert lesson.post("remove", key="a", codes=typed).status_code == 204
    assert [row["detail"] for row in lesson.events("codes_removed")] == ["2 from 9B"]
    assert lesson.study.student(gone).page.status_code == 400

    for code in (*staying[1:], *lesson.study.codes(3)):
        lesson.study.student(code)
    now = {tile.id: tile.words.split()[0] for tile in lesson.tiles()}
    assert all(now[lesson.ids[code]] == names[lesson.ids[code]] for code in staying)
    assert len(set(now.values())) == 6
    draws = sorted(int(row["condition_draw"]) for row in lesson.study.export().sessions)
    assert draws == list(range(draws[0], draws[0] + 6))


def test_a_mended_list_with_its_key_keeps_codes_and_doubles_nobody(school):
    study = Study(school)
    first = study.enrol(names=FIRST, name="9B")
    zoe, al, ada, *anas = codes_on(first)
    study.student(zoe)
    assert "has logged in, and may be one" in words(answered(study, MENDED, "replace"))

    preview = answered(study, MENDED, "replace", key_on(first))
    assert "Codes kept: 4. New codes: 1. 1 unused code will be removed" in words(preview)
    slips = made(study, preview)
    late = study.codes(1)
    assert codes_on(made(study, preview)) == codes_on(slips)
    assert codes_on(slips)[:4] == [*anas, zoe, ada]
    assert [row["name"] for row in rows_of(slips)] == MENDED.split("\n")
    everyone = codes_on(school.lead.get(f"{study.class_page()}/slips"))
    assert sorted(everyone) == sorted(codes_on(slips) + late)
    assert al not in everyone
    assert not re.search("Quibble|Noether", all_that_is_stored(school))


@on_sqlite
def test_without_a_key_a_list_is_replaced_or_added_to_as_its_teacher_says(school):
    study = Study(school)
    first, elsewhere = (study.enrol(names=FIRST, name=name) for name in ("9B", "9C"))
    assert "another class's" in words(answered(study, MENDED, "replace", key_on(elsewhere)))
    assert "Rows 5 and 6" in words(answered(study, "Ana Li", "replace", key_on(first)))

    preview = answered(study, MENDED, "replace")
    borrowed = ",".join(row["participant_id"] for row in rows_of(elsewhere))
    assert made(study, preview, holders=borrowed).status_code == 422
    assert not {*codes_on(made(study, preview))} & {*codes_on(first)}
    assert len(study.export().participants) == 10
    made(study, answered(study, "Sophie Germain", "add"))
    assert len(study.export().participants) == 11


@on_sqlite
def test_codes_without_names_never_download_as_the_key(school):
    study = Study(school)
    named = study.enrol(names=FIRST, name="9/B")
    again = school.lead.get(f"{study.class_page('9/B')}/slips")
    files = [re.search('download="([^"]*)', page.text)[1] for page in (named, again)]
    assert re.fullmatch(r"key-9-B-\w+\.csv", files[0])
    assert files[1] == "codes-without-names-9-B.csv"
    assert "teacher's key" not in words(again)


@on_sqlite
def test_the_preview_asks_which_columns_and_keeps_choices_to_their_own_list(school):
    study, path = Study(school), "/staff/classes/-/preview"
    listed = {"study": "mine", "names": "Jina;Ukoo;Umri\n<b>Zoe;Quibble;14\nAl;Turing;14"}
    asked = study.lead.submit(path, listed)
    assert "Choose the column of the names" in words(asked)
    assert "pupils" not in fields_of(asked)
    assert "<b>" not in asked.text

    chosen = fields_of(asked) | {"name_column": ["1", "2"], "row": ["2"]}
    preview = study.lead.submit(path, chosen | listed)
    assert [row["name"] for row in rows_of(made(study, preview))] == ["<b>Zoe Quibble"]
    other = study.lead.submit(path, chosen | listed | {"names": "Ada Byron\nAna Li"})
    assert "2 students" in words(other)
    assert study.lead.submit(path, chosen | listed | {"row": ["x"]}).status_code == 422
    assert "Quibble" not in all_that_is_stored(school)


def test_a_key_is_read_as_a_spreadsheet_saved_it():
    saved = f"Key of 9B\r\n\r\nParticipant ID;NAME\r\n{ID.upper()};Zoë\r\np_{'f' * 12};\r\n"
    (row,) = read_key(saved.encode("cp1252"), "key.csv")
    assert (row.name, row.participant_id) == ("Zoë", ID)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,class\nZoe,9B", "no names beside"),
        (f"name,participant_id\n,{ID}", "no names beside"),
        ("name,participant_id\nZoe,12", "row 2"),
        (f"name,participant_id\nZoe,{ID}\nAl,{ID}", "row 3: row 2"),
    ],
)
def test_a_wrong_key_is_refused_with_its_row_and_no_name(text, cause):
    with pytest.raises(UserError, match=cause) as refusal:
        read_key(text.encode(), "key.csv")
    assert "Zoe" not in str(refusal.value)
