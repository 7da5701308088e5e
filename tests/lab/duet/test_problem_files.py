"""Problems read the same however they were saved, and a bad file is named before any call."""

import json
import re
from collections import Counter

import pytest

from app.lab.duet.problem_files import BUNDLED, read_problems
from app.lab.duet.setup import ProblemFilter, chosen
from tests.support.duet import problem, written

TWO = [problem(1, "Counting & Probability", 2), problem(3, "Algebra", 5)]
READ = [
    ("What is half of 1?", "1/2", "Counting & Probability", 2),
    ("What is half of 3?", "3/2", "Algebra", 5),
]
TABLE = "problem,answer,subject,level\n" + "\n".join(",".join(map(str, it)) for it in READ)
FILES = {
    "lines": "\n".join(map(json.dumps, TWO)).encode(),
    "a list in UTF-16": json.dumps(TWO, indent=2).encode("utf-16"),
    "with answers": "\n\n".join(
        json.dumps(dict(zip(("Problem", "answer", "subject", "level"), it, strict=True)))
        for it in READ
    ).encode("utf-8-sig"),
    "CSV": TABLE.encode(),
    "CSV from Excel": ("Problems\r\n\r\n" + TABLE.replace(",", ";").replace("problem", "Question"))
    .replace("\n", "\r\n")
    .encode("cp1252"),
}


def read(path):
    return [
        (p.problem, p.answer, p.subject, p.level) for p in (it.posed for it in read_problems(path))
    ]


@pytest.mark.parametrize("kind", FILES)
def test_a_file_is_known_by_what_it_holds(tmp_path, kind):
    (tmp_path / "problems").write_bytes(FILES[kind])
    assert read(tmp_path / "problems") == READ


def test_math_is_read_as_its_folders(tmp_path):
    for name, it in zip(("a", "b"), TWO, strict=True):
        (tmp_path / "test" / name).mkdir(parents=True)
        (tmp_path / "test" / name / "1.json").write_text(json.dumps(it, indent=4))
        (tmp_path / "test" / name / "._1.json").write_bytes(b"\0")
    (tmp_path / "README.txt").write_text("MATH")
    assert read(tmp_path) == READ
    assert read_problems(tmp_path)[1].posed.source == "test/b/1.json"


def test_a_decimal_comma_is_read_where_semicolons_separate(tmp_path):
    (tmp_path / "a").write_text("problem;answer;level\nOne?;3,5;2,0\nTwo?;3, 5;Level ?")
    assert [(it[1], it[3]) for it in read(tmp_path / "a")] == [("3.5", 2), ("3, 5", None)]


@pytest.mark.parametrize(
    ("worked", "answer"),
    [
        ("He pays 2*617 = <<2*617=1234>>1,234 dollars.\n#### 1,234", "1234"),
        ("It falls.\n####-3\n", "-3"),
        ("#### Step 1\nSo it is $\\boxed{4}$.\n#### Step 2", "4"),
        ("12 green apples", "12 green apples"),
        ("infinitely many solutions", "infinitely many solutions"),
        ("There are 6*3 = 18 pens in all.", ""),
        ("The answer is 18.", ""),
        ("6*3 = <<6*3=18>>18\n####", ""),
    ],
)
def test_a_worked_answer_gives_its_result_or_none(tmp_path, worked, answer):
    assert (
        read(written(tmp_path / "a", {"question": "How many?", "answer": worked}))[0][1] == answer
    )


def test_zero_is_an_answer(tmp_path):
    assert read(written(tmp_path / "a", {"problem": "1 - 1?", "answer": 0}))[0][1] == "0"


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (json.dumps(TWO[0]) + '\n{"problem": "Why?", "solution": "So."}', "line 2: .* no answer"),
        ("problem,answer\nOne?,1\nTwo?,", "row 3: .* no answer"),
        ("problem,answer\nWhich point?,(1,2)", "row 2: .* more cells"),
        ("problem,answer\nOne?,#DIV/0!", "row 2: .* no answer"),
        ("problem,answer\nHalf?,02-Jan", "row 2: the spreadsheet has made a date"),
        ("problem,answer\nOne?,1\nTotal,1", "row 3: this is a total"),
        ("problem,level\nOne?,1", "no column named answer"),
        ("problem,answer\n,1", "row 2: the problem is empty"),
        ('{"problem": "One?", "answer": [1]}', "line 1: the answer should be text"),
        ('{"prompt": "One?"}', "no known format"),
        ("Some notes about problems.", "no known format"),
        ("", "no known format"),
        ("# " * 2000, "no known format"),
        ("PAR1", "Parquet"),
        ("problem,answer\n" + "x" * 20_001 + ",1", "more than 20,000 characters"),
    ],
    ids=lambda it: it[:24],
)
def test_a_bad_file_is_named_before_any_call(lab, model, tmp_path, content, named):
    (tmp_path / "bad").write_text(content)
    assert re.search(named, lab.mistake("duet", "bad"))
    assert (model.requests, lab.out.exists()) == ([], False)


def test_a_sample_is_seeded_even_and_filtered(lab, tmp_path):
    subjects = ["Algebra"] * 30 + ["Counting & Probability"] * 10
    many = [problem(n, it, 1 + n % 5) for n, it in enumerate(subjects)]
    found = read_problems(written(tmp_path / "many", *many, {"problem": "No answer", "level": 1}))

    def sample(seed=0, source=found, **wanted):
        return chosen(source, ProblemFilter(skip_unanswered=True, **wanted), seed)

    assert [*Counter(it.subject for it in sample(sample=8)).values()] == [4, 4]
    assert sample(sample=8) == sample(sample=8, source=found[::-1]) != sample(1, sample=8)
    some = sample(levels=["Level 4-5"], subjects=["counting_and_probability"])
    assert sorted(it.level for it in some) == [4, 4, 5, 5]
    assert "levels are 1, 2, 3, 4 and 5" in lab.mistake("duet", "many", "--level", 6)
    assert "did you mean 'Algebra'" in lab.mistake("duet", "many", "--subject", "algebr")


def test_the_bundled_problems_cover_the_papers_subjects():
    problems = chosen(read_problems(BUNDLED), ProblemFilter(), 0)
    assert [*Counter(it.subject for it in problems).values()] == [4] * 7


def test_bars_in_every_problem_are_not_taken_for_the_separator(tmp_path):
    (tmp_path / "bars.csv").write_text("problem,answer\nFind |-3|,3\nFind |-2|,2\nFind |-5|,5\n")
    assert [it.posed.answer for it in read_problems(tmp_path / "bars.csv")] == ["3", "2", "5"]


def test_working_with_no_words_is_no_answer(tmp_path):
    file = written(tmp_path / "sums", {"question": "How many?", "answer": "3+4=7\n7*2=14"})
    assert [it.posed.answer for it in read_problems(file)] == [""]
