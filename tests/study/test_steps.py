"""A file of lessons: what is refused, what is warned of, and how it is put in words."""

from datetime import date

import pytest

from app.files.mistakes import Mistakes
from app.files.yaml_documents import FileMistakes
from app.study.check import study_warnings
from app.study.design_words import assignment_words, not_blind_words, steps_words
from tests.study.test_protocol import design_of, read

WORK = "{id: work, problems: [country]}"
TEST = "test: [{id: q, text: Half, answer: 1}]"


def file(*steps, conditions="[V1, V2]", more=""):
    """Its conditions are on line 3, its steps start on line 7, and `more` follows them."""
    lines = "".join(f"      - {step}\n" for step in steps)
    head = f"slug: mine\ntitle: Mine\nconditions: {conditions}\n"
    return f"{head}lessons:\n  - id: one\n    steps:\n{lines}{more}"


def warnings(text):
    protocol = read(text + "\ncontact: Us\nkeep_until: 2099-01-01")
    found = study_warnings(protocol, design_of(protocol), date(2030, 1, 1))
    return " ".join(warning.text for warning in found)


REFUSED = {
    "line 8: The step 'a' is empty": file(WORK, "{id: a}"),
    "line 7: The step 'a' has page and teacher": file("{id: a, page: A, teacher: B}"),
    "line 7: minutes: it has no effect on a page step": file("{id: a, page: A, minutes: 5}"),
    "line 8: only: there is no condition 'V9'": file(WORK, "{id: a, page: A, only: V9}"),
    "line 3: V2 has no steps in 'one'": file("{id: a, page: A, only: V1}"),
    "line 8: id: a student would meet 'work' twice": file(WORK, WORK),
    "line 7: problems: 'country' is given twice": file("{id: a, problems: [country, country]}"),
    "line 7: id: 'gain' is also the name of an outcome": file(f"{{id: gain, {TEST}}}"),
    "line 8: id: 'one' is given twice": file(WORK, more=f"  - {{id: one, steps: [{WORK}]}}"),
    "line 8: steps: a lesson needs 1 to 30": file(WORK, more="  - {id: two, steps: []}"),
    "line 8: crossover: each of the 2 conditions needs a lesson": file(WORK, more="crossover: yes"),
    "line 8: posttest: this study has `lessons`": file(WORK, more="post" + TEST),
    "line 8: problems: this study has `lessons`, and no step": file(WORK, more="problems: sale"),
    "line 3: based_on: it would have no effect": file(
        WORK, conditions="[{name: A, tutor: none, based_on: V1}]"
    ),
    "line 9: stratify_by: it blocks students within a class": file(
        WORK, more="assign_by: class\nstratify_by: sex"
    ),
    "line 8: stratify_by: students are assigned as they log in": file(
        WORK, more="stratify_by: work"
    ),
    "line 8: covariates: 'surname' cannot be": file(WORK, more="analysis: {covariates: surname}"),
    "line 8: covariates: 'n_turns' is an outcome": file(
        WORK, more="analysis: {covariates: n_turns}"
    ),
    "line 8: covariates: 'work' is the primary outcome": file(
        WORK, more="analysis: {primary_outcome: work, covariates: work}"
    ),
    "line 9: covariates: the step 'a' has no score": file(
        "{id: a, page: A}", WORK, more="analysis: {covariates: a}"
    ),
    "line 8: primary_outcome: n_turns counts a chat's messages": file(
        WORK, conditions="[{name: A, tutor: none}]", more="analysis: {primary_outcome: n_turns}"
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_lessons_that_cannot_work_are_refused_with_line_and_cause(cause):
    with pytest.raises(FileMistakes) as refusal:
        read(REFUSED[cause])
    assert cause in str(refusal.value)


def test_a_key_that_cannot_be_marked_is_refused_at_its_question():
    with pytest.raises(Mistakes) as refusal:
        design_of(read(file(WORK, "{id: a, test: [{id: q, text: Half, answer: 1 or 2}]}")))
    assert [each.place for each in refusal.value.found] == [
        ("lessons", 0, "steps", 1, "test", 0, "answer")
    ]


ALONE = "[V2, {name: Alone, tutor: none}]"
WARNED = {
    "pf_score, is a measure of chats, and there are none in Alone": file(WORK, conditions=ALONE),
    "nobody in Alone can send a message": file(
        WORK, conditions=ALONE, more="analysis: {exclude: no_messages}"
    ),
    "there is no `answer` in country": file(WORK, more="analysis: {primary_outcome: work}"),
    "no step of V2 measures the primary outcome, exam": file(
        WORK, f"{{id: exam, only: V1, {TEST}}}", more="analysis: {primary_outcome: exam}"
    ),
    "V2 has no problems step": file("{id: a, page: A}", "{id: b, problems: country, only: V1}"),
}


@pytest.mark.parametrize("warning", WARNED)
def test_what_is_probably_not_meant_is_warned_of(warning):
    assert warning in warnings(WARNED[warning])


def test_a_pre_test_as_a_covariate_is_not_warned_of():
    assert warnings(file(f"{{id: pre, {TEST}}}", WORK, more="analysis: {covariates: pre}")) == ""


def test_only_what_shows_is_said_to_unblind_and_no_condition_is_named():
    assert not_blind_words(design_of(read(file(WORK)))) == ""
    three = design_of(read(file(WORK, conditions="[V1, V2, {name: Alone, tutor: none}]")))
    assert not_blind_words(three) == (
        "Students and teachers are not blind: the conditions give different kinds of help. "
        "2 of the 3 conditions still look alike, and no page tells them which is which."
    )
    assert steps_words(three, "Alone") == (
        "Students work on 1 problem without a tutor for up to 15 minutes."
    )


@pytest.mark.parametrize("by", ["student", "class", "list"])
def test_only_a_draw_is_called_random(by):
    design = design_of(read(file(WORK, more=f"assign_by: {by}")))
    assert ("random" in assignment_words(design)) == (by != "list")
    assert bool(not_blind_words(design)) == (by != "student")
