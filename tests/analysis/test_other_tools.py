"""A folder that has only an outcomes.csv, as another tool might write it."""

import json
import random

import pytest

from app.analysis.run import analyze
from app.errors import UserError
from app.paper.compose import compose
from app.render.markdown import markdown

HEADER = "participant_id,class_id,condition,lesson,outcome,value,grade,sex,year,tutored"


def rows(by_class=True, lessons=1):
    chance = random.Random(1)
    for student in range(48):
        arm = "AB"[(student // 8 if by_class else student) % 2]
        known = f"{chance.randint(0, 99)},{chance.choice('fm')},9,{int(arm == 'A')}"
        for lesson in range(lessons):
            yield f"p{student},c{student // 8},{arm},{lesson},Exam,{chance.random():.3f},{known}"


def numbers(results):
    return [(each.difference, each.se, each.df, each.p) for each in results.models]


def test_the_command_takes_what_a_plan_would_say(export, stratl):
    export.file("outcomes.csv", HEADER, *rows())
    options = "--assign-by", "Class", "--covariates", "Grade, sex"
    [model] = json.loads(stratl("analyze", export.folder, "--json", *options).stdout)["models"]
    assert (model["outcome"], model["conditions"]) == ("Exam", ["A", "B"])
    assert (model["covariates"], model["clusters"]) == (["grade", "sex"], 6)
    printed = stratl("analyze", export.folder / "outcomes.csv", *options).stdout
    assert f"p = {model['p']:.3f}" in " ".join(printed.split())
    assert (export.folder / "analysis" / "estimate.png").read_bytes().startswith(b"\x89PNG")


def test_a_file_as_a_spreadsheet_saves_it_and_covariates_beside_it_give_the_same(export):
    export.file("outcomes.csv", HEADER, *rows())
    expected = numbers(export.results(assign_by="class", covariates=["grade", "sex"]))
    cells = [row.split(",") for row in rows()]
    saved = (";".join(row[:6]).replace(".", ",").swapcase() for row in cells)
    header = "Participant ID;Class ID;Condition;Lesson;Outcome;Value"
    export.file("outcomes.csv", "Results;;;;;", "", header, *saved, ";;;;;", encoding="utf-16")
    known = (f"{row[7].upper()},{row[0]},{row[6]}" for row in reversed(cells))
    export.file("participants.csv", "Sex,participant_id,Grade", *known)
    found = numbers(export.results(assign_by="class", covariates=["grade", "sex"]))
    assert found[0] == pytest.approx(expected[0])


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("grades", "is no column of outcomes.csv or participants.csv; did you mean 'grade'"),
        ("tutored", "tells A from B just as the condition does"),
        ("condition", "tells A from B just as the condition does"),
        ("class_id", "tells A from B just as the condition does"),
        ("exam", "may have been measured after assignment"),
        ("value", "is the outcome itself"),
    ],
)
def test_a_covariate_that_cannot_be_one_is_refused_by_name(export, name, cause):
    export.file("outcomes.csv", HEADER, *rows())
    mistake = export.mistake(assign_by="class", covariates=["sex", name])
    assert (f"The covariate {name!r}" in mistake, cause in mistake) == (True, True)


def test_a_constant_covariate_is_named_and_changes_nothing(export):
    export.file("outcomes.csv", HEADER, *rows())
    results = export.results(assign_by="class", covariates=["year"])
    assert "The covariate year has only one value, so it is left out." in results.warnings
    assert numbers(results) == numbers(export.results(assign_by="class"))


def test_a_word_among_numbers_is_no_reason_to_make_categories_of_them(export):
    export.file("outcomes.csv", HEADER, *rows(), "late,c0,A,0,Exam,1,absent,f,9,1")
    assert "but also 'absent' (outcomes.csv, row 50)" in export.mistake(covariates=["grade"])
    export.file("outcomes.csv", HEADER, *rows(), "late,c0,A,0,Exam,1,NA,f,9,1")
    results = export.results(covariates=["grade"])
    assert (results.models[0].n, results.models[0].left_out) == (48, 1)
    assert "leaves out 1 value for want of a covariate" in markdown(compose(results)[0])


@pytest.mark.parametrize("by_class", [True, False])
def test_if_nobody_says_what_was_assigned_the_rows_do_and_the_report_says_so(export, by_class):
    export.file("outcomes.csv", HEADER, *rows(by_class, lessons=2))
    results = export.results()
    assert numbers(results) == numbers(export.results(assign_by="class" if by_class else "student"))
    assert ("take classes as what was assigned" in results.warnings[-1]) == by_class


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("p0,c0,A,0,exam.,1,,,,", "row 50: this outcome of student 'p0' is a duplicate of row 2"),
        ("p0,c0,B,0,quiz,1,,,,", "row 50: condition 'B' differs from row 2"),
        ("new,c0,NA,0,Exam,1,,,,", "row 50: condition 'NA' must have a value"),
        ("new,,A,0,Exam,1,,,,", "row 50: whole classes were assigned, so class_id must have"),
        ("new,c0,A,0,Exam,half,,,,", "row 50: value 'half' is not a number"),
        ("new,c0,A,,Exam,1,,,,", "row 50: lesson must have a value"),
    ],
)
def test_a_row_that_is_ambiguous_is_refused_with_its_number(export, row, cause):
    export.file("outcomes.csv", HEADER, *rows(), row)
    assert cause in export.mistake(assign_by="class")


def test_the_unit_of_a_value_changes_no_p(export):
    found = []
    for unit in ("", "e-6", "e6"):
        cells = [row.split(",") for row in rows()]
        export.file(
            "outcomes.csv", HEADER, *(",".join([*c[:5], c[5] + unit, *c[6:]]) for c in cells)
        )
        results = export.results(assign_by="class")
        found.append(results.models[0].p)
        assert "difference of 0.00 " not in markdown(compose(results)[0]).replace("\u2212", "")
    assert found == pytest.approx([found[0]] * 3)


def test_an_empty_folder_names_both_files(tmp_path):
    with pytest.raises(UserError, match=r"has no sessions\.csv, outcomes\.csv"):
        analyze(tmp_path)


@pytest.mark.parametrize(
    ("values", "means"),
    [
        (("1,177", "986"), None),
        (("1.177", "98,6"), None),
        (("1,177", "0,5", "3"), [1.177, 0.5, 3]),
        (("1.177", "986", "#NULL!", ".a"), [1.177, 986]),
    ],
)
def test_a_separator_of_thousands_is_never_taken_for_a_decimal(export, values, means):
    lines = (f'p{number},V{number},ms,"{value}"' for number, value in enumerate(values))
    export.file("outcomes.csv", "participant_id,condition,outcome,value", *lines)
    if means:
        assert [each.mean for each in export.results().means] == means
    else:
        assert f"row 2: value {values[0]!r} could be thousands or a decimal" in export.mistake()
