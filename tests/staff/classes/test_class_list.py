import io
import zipfile
from contextlib import suppress
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.errors import UserError
from app.staff.classes.class_list import (
    MAX_CLASS_LIST_BYTES,
    MAX_STUDENTS,
    ListedStudent,
    read_class_list,
)
from app.staff.classes.enrolment import Slip, key_as_csv

NAMES = ["Anna Smith", "Jürgen Müller", "Léa Côté"]


def read(data):
    return read_class_list(data.encode() if isinstance(data, str) else data, "list.csv")


def names(data):
    return [pupil.name for pupil in read(data).pupils]


def refusal(data):
    with pytest.raises(UserError) as caught:
        read(data)
    assert "Anna" not in str(caught.value)
    return str(caught.value)


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def archive(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("top", "line", "group"),
    [
        ("", "{first} {last}", ""),
        ("", "{n}. {first} {last}", ""),
        ("", "- {first}\u00a0 {last}\u200b ", ""),
        ("", "{first} \x1b[1m{last}\x1b[0m", ""),
        ("", "{first}\t{last}", ""),
        ("", "{n};{first};{last};9B;f", "9B"),
        ("", "{first} {last}, 9B", "9B"),
        ("", "{first} {last},Student,p{n}@school.ch", ""),
        ("Class 9B\n\n", "{first} {last}", ""),
        (" NAME \n", "{first} {last}\n", ""),
        ("Students\nPupil's name\n", "{first} {last}", ""),
        ("Student,Full name,Parent name,Form\n", "{n},{first} {last},Jo Doe,9B", "9B"),
        ("StudentID|LastName|first_name|email\n", "{n}|{last}|{first}|p{n}@school.ch", ""),
        ("Name,Surname\n", '"{first}", "{last}"', ""),
        ("sep=;\nName;Vorname;Klasse\n", "{last};{first};9B", "9B"),
        ("Klassenliste, 2025;;\n;;\nNr.;Schüler/in;Note\n", "{n};{first} {last};4,5", ""),
        ("NOM;Prénom;Classe\n", "{last};{first};3e B", "3e B"),
        ("Nom de l'élève\tDate de naissance\n", "{first} {last}\t01.02.2011", ""),
        (",Name,Class\n", ",{first} {last},9B,,", "9B"),
    ],
)
@pytest.mark.parametrize("footer", ["", "Total: 3", "3 élèves"])
def test_a_list_is_read_however_it_is_laid_out(top, line, group, footer):
    parts = enumerate(map(str.split, NAMES), start=1)
    lines = [line.format(n=n, first=first, last=last) for n, (first, last) in parts]
    found = read(top + "\r\n".join([*lines, footer]))
    assert [(it.name, it.group) for it in found.pupils] == [(name, group) for name in NAMES]
    assert not any(word in str(found.notes) for word in " ".join(NAMES).split())


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman", "cp850"]
)
def test_accents_survive_any_usual_encoding(encoding):
    assert names("\r".join(["Élève", *NAMES]).encode(encoding)) == NAMES


@pytest.mark.parametrize(
    "pupils",
    [
        ["Anna"],
        ["Smith, Anna", "Müller, Ben", "Cher"],
        ["Franz List", "Anna Page", "Wei Sum"],
        ["Student 1", "Student 2"],
        ["P1", "P2", "P3"],
        ["李明", "Олена", "O'Brien"],
    ],
)
@pytest.mark.parametrize("top", ["", "Name\n"])
def test_a_pasted_column_loses_nobody(top, pupils):
    assert names(top + "\n".join(pupils)) == pupils


@pytest.mark.parametrize("text", ["```csv\nAnna\nBen\nCara\n```", "Anna,absent\nBen,\nCara,"])
def test_a_code_fence_or_a_remark_is_no_part_of_a_name(text):
    assert names(text) == ["Anna", "Ben", "Cara"]


def test_notes_say_what_was_assumed():
    found = read("Maths 9B\n\nVorname;Name;Klasse\nAnna;Sum;9B\nBen;Roth;9B\nanna;sum;9C\nTotal;3")
    assert [pupil.row for pupil in found.pupils] == [4, 5, 6]
    assert found.notes == (
        "Row 3 is the header.",
        'Names come from "Vorname" and "Name".',
        'Classes come from "Klasse".',
        "Skipped as a title: row 1.",
        "Skipped as a heading, total or footer: row 7.",
        "The same name is on rows 4 and 6. Each counts as a student.",
    )


def test_a_workbook_is_read_from_its_first_filled_sheet():
    book = workbook(["9B"], [], ["Name", "Born", "Class"], ["Anna\nSmith", date(2011, 2, 1), 9])
    book.create_sheet("Empty", 0)
    found = read(saved(book))
    assert found.pupils == (ListedStudent(4, "Anna Smith", "9"),)
    assert "Only sheet 2 of the workbook's 2 was read." in found.notes


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "list.csv is empty"),
        (" \n;;\n", "list.csv is empty"),
        ("Name,Class\n", "no names"),
        ("Name,Class\nAnna,9B\n,9B", "row 3: there is data but no name"),
        ('Name\nBen\n"Anna', 'row 3: a quotation mark (") is not closed'),
        ('Name\n"Anna\nBen\n"Cara"\nDev', "row 2: a quotation mark"),
        ("id,email\n1,Anna@school.ch", "row 1: this looks like a header, but it has no name"),
        ("Jina;Umri\nAnna;14\nBen;14", "row 1: this looks like a header"),
        ("Name,Class\nSmith, Anna,9B", "row 2: there are more cells than the header"),
        ("101\n102\n103", "row 1: there is no name column"),
        ("Anna, Ben, Cara", "row 1: several columns could hold the names"),
        ("Name;Name\nAnna;Ben", "row 1: columns 1 and 2 could both hold names"),
        ("Anna\nBen\nCara\nName\nOmar", "row 4: this looks like the header, but there are names"),
        ("Ben\n" + "Anna" * 26, "row 2: the name is longer than 100 characters"),
        ("Anna\n" * (MAX_STUDENTS + 1), "row 5001: there are too many rows"),
        ("a" * (MAX_CLASS_LIST_BYTES + 1), "larger than the limit"),
        (b"%PDF-1.7", "is a PDF. Save it as .xlsx or CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", ".xls"),
        (b"<html><table>", "is HTML"),
        (b"\x1f\x8b\x08\x00\x01", "neither text nor"),
        (b"PK\x03\x04Anna", "is damaged"),
        (archive({"content.xml": ""}), ".ods"),
        (archive({"Index/Document.iwa": ""}), "Numbers"),
        (archive({"xl/workbook.xml": " " * 9_000_000}), "unpacks to more than"),
    ],
    ids=lambda it: ascii(it[:20]) if it[:2] != b"PK" else "zip",
)
def test_a_refusal_names_the_row_and_the_cause(data, cause):
    assert cause in refusal(data)


def test_a_huge_sparse_sheet_is_refused():
    book = workbook(["Anna"])
    book.active["XFD1048576"] = "Ben"
    assert "empty rows" in refusal(saved(book))


def test_a_workbook_may_not_define_entities():
    with zipfile.ZipFile(io.BytesIO(saved(workbook(["Anna"])))) as zipped:
        members = {name: zipped.read(name) for name in zipped.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    members[sheet] = b'<!DOCTYPE a [<!ENTITY b "c">]>' + members[sheet]
    assert "is damaged" in refusal(archive(members))


WORDS = st.text("abÉü李=+-@,;|\"'.1", min_size=1, max_size=8).filter(lambda it: it[0] != "'")
ANY_NAME = st.lists(WORDS, min_size=1, max_size=3).map(" ".join) | st.sampled_from(
    ["Total", "name", "1. Anna", "Class 9B"]
)


@given(st.lists(st.tuples(ANY_NAME, st.sampled_from(["", "9B", "-9"])), min_size=1, max_size=8))
def test_the_teachers_key_reads_back(pupils):
    key = key_as_csv(Slip(name, "ABC-DEF", "p1", group) for name, group in pupils)
    assert [(it.name, it.group) for it in read(key).pupils] == pupils


PIECES = ["Name", "Vorname", "Class", "Anna", "9B", "Total", "sep=", "1.", *',;\t|"\n\n ']


@given(st.binary(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_file_is_read_or_refused(data):
    with suppress(UserError):
        found = read(data)
        assert found.pupils
        assert all(pupil.name for pupil in found.pupils)
        assert "Anna" not in str(found.notes)
