"""Bytes become the text that was saved, or are refused with their line."""

import csv
import io

import pytest

from app.errors import UserError
from app.files.decoding import CODE_PAGES, WINDOWS, decoded, separator_of


@pytest.mark.parametrize("text", ["title: Café\n", "A £5 note", "Zoé", "3² ÷ 4 at 90°", "« été »"])
def test_a_short_windows_file_with_an_accent_or_two_is_read(text):
    assert decoded(text.encode("cp1252"), "f").text == text


@pytest.mark.parametrize(
    "text",
    [
        "Nom\nInès\nHugo",
        "Zoé",
        "Name\nZoë",
        "Søren Berg",
        "Ana Muñoz",
        "Name\r\nMia Adler\r\nÉmile Roy\r\nRaj Bose\r\n",
    ],
)
def test_a_short_windows_list_is_not_taken_for_a_rarer_code_page(text):
    assert decoded(text.encode("cp1252"), "f", CODE_PAGES).text == text


@pytest.mark.parametrize("code_pages", [WINDOWS, CODE_PAGES], ids=["files", "lists"])
@pytest.mark.parametrize("start", ["title: Größe", "Zoë", "\ufeffplain", "李明, 张伟", "Иван"])
@pytest.mark.parametrize("bad", [b"\x92", b"\xe9", b"\x81", b"\xff", b"\xc3"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_utf8_with_one_bad_byte_is_refused_with_its_line(start, bad, line_end, code_pages):
    data = f"{start}{line_end}b{line_end}c".encode() + bad + f"d{line_end}".encode()
    with pytest.raises(UserError, match="f, line 3: a character is damaged"):
        decoded(data, "f", code_pages)


def test_utf8_with_more_pasted_windows_text_than_accents_is_refused_too():
    with pytest.raises(UserError, match="line 2"):
        decoded("Größe\n".encode() + "“été” à “Noël”".encode("cp1252"), "f")


def test_a_cut_off_utf16_file_is_refused_with_its_line():
    with pytest.raises(UserError, match="line 2"):
        decoded("Anna\nBen".encode("utf-16")[:-1], "f")


@pytest.mark.parametrize("sign", ",;\t|")
@pytest.mark.parametrize("title", ["", "Class 9B\n\n", "Klassenliste, 2025\n"])
@pytest.mark.parametrize("footer", ["", "Printed on May 3, 2025\n"])
@pytest.mark.parametrize("count", [3, 30])
@pytest.mark.parametrize("row", [["O'Brien, Sean", "9B", "4,5"], ["Anna", "9B", ""]])
def test_the_separator_is_found_among_titles_and_commas(sign, title, footer, count, row):
    table = io.StringIO()
    csv.writer(table, delimiter=sign).writerows([["Name", "Class", "Mark"], *[row] * count])
    assert separator_of(title + table.getvalue() + footer).sign == sign


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850"])
@pytest.mark.parametrize("name", ["Jürgen Groß", "José Gil", "Émile Roy", "Ana Muñoz", "Björn Ek"])
def test_one_accented_name_is_enough_in_a_western_code_page(encoding, name):
    text = f"Name\r\nMia Adler\r\nRaj Bose\r\n{name}"
    assert decoded(text.encode(encoding), "list.csv", CODE_PAGES).text == text
