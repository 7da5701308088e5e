from pathlib import Path

import pytest

from app.content.problem import load_problem
from app.errors import UserError
from app.resources import PROBLEMS

SOURCE = (PROBLEMS / "country.yaml").read_text().replace("new country\n", "pays élu\n", 1)


@pytest.fixture
def load(tmp_path):
    def load(data):
        path = tmp_path / "mine.yaml"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return load_problem(str(path))

    return load


@pytest.mark.parametrize(
    "saved",
    [
        SOURCE.encode("utf-8-sig"),
        SOURCE.encode("utf-16"),
        SOURCE.encode("utf-16-be"),
        SOURCE.encode("cp1252"),
        SOURCE.replace("\n", "\r\n"),
        SOURCE.replace("\n", "\r"),
        SOURCE.replace("title:", "Title:").replace("rubric:", "RUBRIC :"),
        "\n\n# Mine\n---\n" + SOURCE + "\n\n",
        f"```yaml\n{SOURCE}```\n",
        SOURCE.replace("title: ", "title:\xa0").replace("\n  - ", "\n\xa0\xa0-\xa0"),
        SOURCE.replace("id: country", "id: Country").replace("ill-", "Ill-"),
    ],
    ids=[
        *["bom", "utf-16", "utf-16-be", "windows", "crlf", "cr", "case", "extra-lines"],
        *["code-fence", "no-break-spaces", "capitals"],
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(load, saved):
    assert load(saved) == load(SOURCE)
    assert load(saved).title == "Seats for a pays élu"


def test_text_that_looks_like_something_else_stays_text(load):
    assert load(SOURCE.replace("id: country", "id: 007")).id == "007"
    assert load(SOURCE.replace("id: country", "id: no")).id == "no"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (SOURCE.replace("grade: 9", "grade: ninth"), "line 5: grade: .*whole number from 1"),
        (SOURCE.replace("grade:", "grad:"), "line 5: 'grad' is not a known key"),
        (SOURCE.replace("minutes: 15\n", ""), "'minutes' is missing"),
        (SOURCE.replace("grade: 9", "grade: 9\ngrade: 8"), "line 6: 'grade' is given twice"),
        (SOURCE.replace("grade: 9", "\tgrade: 9"), "line 5: this is not YAML"),
        ("a: &a [1]\nb: [*a, *a]", "line 2: aliases"),
        ("[" * 100_000, "nested deeper than the limit"),
        ("#" * 300_000, "larger than the limit of 256,000 bytes"),
        ("just words", "should hold `key: value` pairs"),
        ("", "is empty"),
        (b"PK\x03\x04\x00\x00\x81", "not a text file"),
    ],
    ids=range(11),
)
def test_a_mistake_is_named(load, data, message):
    with pytest.raises(UserError, match=message):
        load(data)


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(UserError, match="did you mean 'country'"):
        load_problem("contry")


def test_a_folder_is_not_a_problem(tmp_path: Path):
    with pytest.raises(UserError, match="Cannot read"):
        load_problem(str(tmp_path))
