"""Lists as school systems export them, and the choices that settle what is in doubt."""

import json

import pytest

from app.errors import UserError
from app.staff.classes.class_list import ListChoices, preview_class_list, read_class_list
from tests.support.cases import FOLDER

LISTS = FOLDER / "class-lists"
EXPECTED = json.loads((LISTS / "expected.json").read_bytes())
BOTH = ["Mia Adler", "Raj Bose"]


def read(text, **choices):
    data = text.encode() if isinstance(text, str) else text
    return read_class_list(data, "list.csv", ListChoices(**choices))


def names(text, **choices):
    return [pupil.name for pupil in read(text, **choices).pupils]


def classes(text, **choices):
    return [pupil.group for pupil in read(text, **choices).pupils]


@pytest.mark.parametrize("file", EXPECTED)
def test_a_school_systems_list_is_read_with_no_choices(file):
    data = (LISTS / file).read_bytes()
    assert names(data) == EXPECTED[file]["names"]
    if EXPECTED[file]["classes"]:
        assert classes(data) == EXPECTED[file]["classes"]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Cognome;Nome;Classe", "{last};{first};9A"),
        ("Klas;Achternaam;Tussenvoegsel;Roepnaam", "9A;{last};;{first}"),
        ("Nazwisko;Imię;Klasa", "{last};{first};9A"),
        ("Фамилия;Имя;Класс", "{last};{first};9A"),
        ("Primer apellido;Segundo apellido;Nombre;Grupo", "{last};;{first};9A"),
        ("Student Surname;Student Forename;Reg. Form", "{last};{first};9A"),
        ("Name (Parent);Name;Class teacher;Class", "Pat Doe{n};{first} {last};Lee;9A"),
        ("Name;First name;Homeroom", "{first} {last};{first};9A"),
        ("Preferred name;First name;Last name;Form", "M;{first};{last};9A"),
        ("Name;Rufname;Vorname;Gruppe;Klasse", "{last};;{first};Chor;9A"),
        ("Student;Schüler;Class;Group", "100{n};{first} {last};;9A"),
        ("Preferred name;Legal name;Period", "{first};{first} {last};9A"),
        ("Name;Darasa", "{first} {last};9A"),
    ],
)
def test_other_headings_of_the_same_kinds_are_understood(header, row):
    people = enumerate(map(str.split, BOTH))
    text = "\n".join([header, *(row.format(n=n, first=a, last=b) for n, (a, b) in people)])
    assert (names(text), classes(text)) == (BOTH, ["9A", "9A"])


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Mulige poeng,,,,,10", "a row about the marks"),
        (",,,,,Muted", "a row about the marks"),
        ("Class average,,,,,", "a row about the marks"),
        ("Testschüler,3,9A,,,", "a test student"),
        ("Tom Lee_PreviewUser,3,9A,,,", "a test student"),
        ("Tom Lee,3,9A,Non-editing teacher,,", "a teacher or another adult"),
        ("Tom Lee,3,9A,Student,Withdrawn,", "no longer enrolled"),
    ],
)
def test_a_row_with_no_student_is_left_out_with_its_reason_unless_it_is_kept(row, reason):
    text = f"Name,ID,Section,Role,Status,Quiz\n{row}\nMia Adler,1,9A,Student,,9\nRaj Bose,2,9A,,,8"
    assert names(text) == BOTH
    assert f"Skipped as {reason}: row 2." in read(text).notes
    kept = preview_class_list(text.encode(), "list.csv", ListChoices(keep=[2]))
    assert [pupil.row for pupil in kept.pupils] == [2, 3, 4]


@pytest.mark.parametrize(
    "text",
    [
        "Name,ID,Class\nAl Test,,\nMia Adler,1,9A\nRaj Bose,2,9A",
        "Name,Email,Quiz\nAl Test,,9\nMia Adler,a@b.ch,8\nRaj Bose,b@b.ch,7",
        "Name,Role\nAl Test,Student assistant\nMia Adler,Student\nRaj Bose,Captain",
        "Name,Parent's job\nAl Test,Teacher\nMia Adler,Baker\nRaj Bose,Nurse",
    ],
)
def test_an_unusual_student_is_not_left_out(text):
    assert names(text) == ["Al Test", *BOTH]


@pytest.mark.parametrize(
    ("text", "cause", "choices"),
    [
        ("Jina;Ukoo;Umri\nMia;Adler;14\nRaj;Bose;14", "like a header", {"names": ["jina", "2"]}),
        ("Eesnimi;Perekonnanimi\nMia;Adler\nRaj;Bose", "like a header", {"names": ["1", "2"]}),
        ("Surname;Known as\nAdler;Mia\nBose;Raj", "column 2 may hold", {"names": ["2", "1"]}),
        ("Student;Mwanafunzi\n11;Mia Adler\n12;Raj Bose", "column 2 may hold", {"names": ["2"]}),
        ("Pat Doe;Mia Adler\nSam Roe;Raj Bose", "several columns", {"names": ["2"]}),
        ("Name;Class;Class\nMia Adler;A;B\nRaj Bose;A;C", "both hold classes", {"group": "2"}),
        ("Name;Groups\nMia Adler;9A, Choir\nRaj Bose;9A", "several groups", {"group": "none"}),
    ],
)
def test_a_doubt_is_refused_with_the_option_that_settles_it(text, cause, choices):
    option = "--name-column" if "names" in choices else "--class-column"
    with pytest.raises(UserError, match=f"row 1: .*{cause}.*{option}") as refusal:
        read(text)
    assert "Mia" not in str(refusal.value)
    assert names(text, **choices) == BOTH


def test_one_word_above_whole_names_is_a_header_or_a_student_as_the_user_says():
    text = "Cher\nMia Adler\nRaj Bose\nEva Cruz"
    with pytest.raises(UserError, match=r"like a header.*--keep-rows"):
        read(text)
    assert names(text, names=["1"]) == [*BOTH, "Eva Cruz"]
    assert "Cher" not in str(read(text, names=["1"]).notes)
    assert names(text, keep=[1]) == ["Cher", *BOTH, "Eva Cruz"]


def test_a_wrong_row_can_be_skipped_and_an_encoding_chosen():
    assert names("Name,Class\nMia Adler,9A\n,9A\nRaj Bose,9A", skip=[3]) == BOTH
    assert names("Name\nÉva".encode("mac_roman"), encoding="mac-roman") == ["Éva"]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"names": ["3"]}, "no column '3'. Give a heading, or a number from 1 to 2"),
        ({"group": "Form"}, "no column 'Form'"),
        ({"names": ["1", "1"]}, "chosen twice"),
        ({"names": ["1"], "group": "Name"}, "chosen twice"),
        ({"names": ["1"] * 5}, "4 columns at most"),
        ({"skip": [3]}, "no row 3"),
        ({"skip": [2]}, "no names"),
        ({"skip": [2], "keep": [2]}, "both skipped and kept"),
        ({"encoding": "rot13"}, "or one of cp1252"),
    ],
)
def test_a_choice_that_does_not_fit_is_refused(choices, cause):
    with pytest.raises(UserError, match=cause):
        read("Name,Class\nMia Adler,9A", **choices)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Class,Subjects\nMia Adler,9A,Ma|En\nRaj Bose,9A,Ma|Fr",
        "Name,Class,Contacts\nMia Adler,9A,a@b.ch;c@d.ch\nRaj Bose,9A,e@b.ch;f@d.ch",
        "Name\tNote\nMia Adler\nRaj Bose\tnew, shy, kind",
        "| Name | Class |\n|---|---|\n| Mia Adler | 9A |\n| Raj Bose | 9A |",
    ],
)
def test_a_sign_within_cells_is_not_taken_for_the_separator(text):
    assert names(text) == BOTH


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name;Klasse\nAdler, Mia;9A\nBose, Raj;9A\nLee, Tom\nRoe, Ann;9B", "Adler, Mia"),
        ("Adler, Mia (new)\nBose, Raj (9A)", "Adler, Mia (new)"),
        ("Mark\nMia\nRaj", "Mark"),
        ("Name,Role\nMark,Student\nMia,Student", "Mark"),
        ("Klass, Mia\nBose, Raj\nLee, Tom", "Klass, Mia"),
        ("Roepnaam;Tussenv.;Achternaam\nJan;van der;Berg", "Jan van der Berg"),
        ("Επώνυμο;Όνομα\nAdler;Mia", "Mia Adler"),
        ("Nama Siswa\nMia Adler\nRaj Bose", "Mia Adler"),
    ],
)
def test_the_first_student_keeps_their_whole_name(text, expected):
    assert names(text)[0] == expected


@pytest.mark.parametrize(
    "row", ["Males: 1", "Teacher: Tom Lee", "Highest,9", "Promedio,8", "合计,17", "Unterschrift"]
)
def test_a_last_row_about_the_class_gets_no_code(row):
    assert names(f"Name,Quiz\nMia Adler,9\nRaj Bose,8\n{row}") == BOTH


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,,Class\nMia,Adler,9A\nRaj,Bose,9A", "column 2 may hold names"),
        ("Students\nMia;Adler\nRaj;Bose\nEva;Cruz", "column 2 may hold names"),
        ("Students\n1;Mia Adler\n2;Raj Bose\n3;Eva Cruz", "column 2 may hold names"),
        ("Name,,Class\nFirst,Last,\nMia,Adler,9A", "row 2 is a header too"),
        ("Surname,Forename\nAdler,Mia\nForename,Surname\nRaj,Bose", "row 3 is a header too"),
        ("9A,9B\nMia,Tom\nRaj,Ann", "several students"),
        ("Group A,Group B\nMia,Tom\nRaj,Ann", "like a header"),
        ("Name,Class,Section\nMia Adler,9,A\nRaj Bose,9,B", "column 2 may hold years"),
        ("Name,Year,Class\nMia Adler,9,A\nRaj Bose,10,A", "in several years of column 2"),
        ("Name,Target\nMia Adler,7a\nRaj Bose,6b\nEva Cruz,7a", "column 2 may hold classes"),
    ],
)
def test_half_names_and_wrong_classes_are_not_made_in_silence(text, cause):
    with pytest.raises(UserError, match=cause):
        read(text)


def test_an_age_is_no_class():
    assert classes("Mia Adler,14 ans\nRaj Bose,13 ans") == ["", ""]


@pytest.mark.parametrize("title", ["Class 9{}", "9{}", "Group {}", "Klasse: 9{}"])
def test_classes_one_under_another_are_merged_only_if_the_user_says_so(title):
    text = f"Name\n{title.format('A')}\nMia Adler\nRaj Bose\n{title.format('B')}\nEva Cruz"
    with pytest.raises(UserError, match=r"row 5: another class.*--skip-rows"):
        read(text)
    assert names(text, skip=[6]) == BOTH
    assert names(text, group="none") == [*BOTH, "Eva Cruz"]


@pytest.mark.parametrize(
    "name", ["ZoÃ« Roy", "Zo\ufffd Roy", "?ukasz Roy", "…mile Roy", "InŽs Roy"]
)
def test_a_garbled_name_is_pointed_out_by_its_row(name):
    sound = "Seán Ó Sé\nŠárka O\u2019Neil\nLéa DUPRÉ\n李明"
    assert "garbled on row 6." in str(read(f"Name\n{sound}\n{name}").notes)
