"""Who is compared with whom when lessons were amended, missed or marked by hand."""

import pytest

from tests.analysis.test_lessons import EXAM, PRACTICE, of_lessons, words_of
from tests.analysis.written import design, only
from tests.support.lessons import ALONE, HALF, HINTS, PAGE, SUM, a_test

PRE, DELAYED = a_test("pre"), a_test("delayed")
MENDED = PAGE | {"page": "Mended."}
PAIR = ("Alone", "Hints")
NO_TURNS = ("There is no turns.csv, so fidelity is not reported.",)


def take(export, arms, *versions, assigned=1):
    """Two students in each arm, who take each lesson under that version, or miss it."""
    for arm in (*arms, *arms):
        own = {"participant_id": f"p{len(export.tables['participants'])}", "condition": arm}
        sessions = []
        for place, version in enumerate(versions):
            plan = export.designs[version - 1].lessons[place] if version else None
            for step in plan.steps_for(arm) if plan else ():
                where = own | {"lesson": plan.id, "step": step.id, "design_version": version}
                export.tables["steps"].append(where | {"kind": step.kind, "status": "finished"})
                sessions += [where | {"problem": problem} for problem in step.problems]
                if step.test:
                    value = len(export.tables["participants"])
                    export.tables["outcomes"].append(where | {"outcome": step.id, "value": value})
        for number, row in enumerate(sessions or [where | {"problem": "", "step": ""}], start=1):
            session = export.student(**row, session_number=number, tutor="none", n_turns=None)
        drawn = {"session_id": session, "arm": arm, "position": 0, "assigned_version": assigned}
        export.tables["participants"].append(own | drawn)


def compared(results, outcome):
    """Each tested pair, with the students of all conditions in its model."""
    tests = (test for test in results.models if test.outcome == outcome)
    return {test.conditions: test.students for test in tests if test.p is not None}


def test_an_arm_added_after_a_pretest_is_compared_only_with_those_who_could_draw_it(export):
    lessons, new = ([PRE], [PRACTICE, EXAM]), ALONE | {"name": "New"}
    export.designs = [of_lessons(*lessons), of_lessons(*lessons, conditions=[ALONE, HINTS, new])]
    take(export, PAIR, 1, 2)
    take(export, (*PAIR, "New"), 2, 2, assigned=2)
    results = export.results()
    sizes = {PAIR: 10, ("Alone", "New"): 6, ("Hints", "New"): 6}
    assert compared(results, "exam") == sizes
    assert "4 were assigned under version 1 and 6 under version 2" in words_of(results)


@pytest.mark.parametrize("second_class", [False, True])
def test_other_weights_part_only_the_students_whom_they_drew(export, second_class):
    lessons, heavier = ([PRE], [PRACTICE, EXAM]), [ALONE, HINTS | {"weight": 3}]
    export.designs = [of_lessons(*lessons), of_lessons(*lessons, conditions=heavier)]
    take(export, PAIR, 1, 2)
    take(export, PAIR if second_class else (), 2, 2, assigned=2)
    results = export.results()
    apart = [tuple(f"{arm} (version {version})" for arm in PAIR) for version in (1, 2)]
    assert compared(results, "exam") == dict.fromkeys(apart if second_class else [PAIR], 4)
    assert ("ratio 1:3" in words_of(results)) == second_class


@pytest.mark.parametrize("before", [(), ([PAGE, DELAYED],)])
def test_a_later_lesson_that_all_met_in_one_form_splits_nothing(export, before):
    export.designs = [
        of_lessons([PRACTICE, EXAM], *before),
        of_lessons([PRACTICE, EXAM], [MENDED, DELAYED]),
    ]
    take(export, PAIR, 1, 2)
    results = export.results()
    assert results.conditions == PAIR
    assert compared(results, "exam") == compared(results, "delayed") == {PAIR: 4}
    assert results.warnings == NO_TURNS


def test_a_lesson_met_in_two_forms_costs_only_its_own_comparisons(export):
    export.designs = [of_lessons([PRACTICE, EXAM], [page, DELAYED]) for page in (PAGE, MENDED)]
    take(export, PAIR, 1, 1)
    take(export, PAIR, 1, 2)
    take(export, PAIR, 2, 2, assigned=2)
    results = export.results()
    assert compared(results, "exam") == {PAIR: 12}
    assert compared(results, "delayed") == {("Alone (version 2)", "Hints (version 2)"): 4}
    assert "No outcome of the lesson day2 is compared for Alone (version 1)" in words_of(results)


def test_a_follow_up_that_repeats_the_exam_leaves_its_first_result(export):
    export.designs = [of_lessons([PRACTICE, EXAM]), of_lessons([PRACTICE, EXAM], [PRACTICE, EXAM])]
    take(export, PAIR, 1, 2)
    take(export, PAIR, 1)
    results = export.results()
    test = only(results.models, outcome="exam")
    assert (test.n, test.difference, test.exploratory) == (8, pytest.approx(-1), False)
    assert "is compared only in day1" in words_of(results)


@pytest.mark.parametrize("primary", ["exam", "delayed"])
def test_an_outcome_that_arms_take_in_different_lessons_is_not_compared(export, primary):
    first, second = (EXAM | {"only": [arm]} for arm in PAIR)
    plan = {"primary_outcome": primary}
    export.designs = [of_lessons([PRACTICE, first], [second, DELAYED], analysis=plan)]
    take(export, PAIR, 1, 1)
    results = export.results()
    assert (compared(results, "exam"), compared(results, "delayed")) == ({}, {PAIR: 4})
    assert "each class or lesson has only one of them" in words_of(results)


def test_a_repeated_exam_stays_one_outcome_when_one_lessons_form_is_amended(export):
    harder = a_test("harder") | {"id": "exam"}
    export.designs = [of_lessons([PRACTICE, EXAM], [PRACTICE, exam]) for exam in (EXAM, harder)]
    take(export, PAIR, 1, 1)
    take(export, PAIR, 1, 2)
    results = export.results()
    [model] = results.primary.contrasts
    assert (model.outcome, model.n, model.exploratory) == ("exam", 16, False)
    forms = {group.outcome for group in results.by_lesson.groups if group.lesson == "day2"}
    assert forms == {"exam (version 1)", "exam (version 2)"}


def test_a_test_rewritten_before_anyone_took_it_has_one_form(export):
    rewritten = a_test("other") | {"id": "exam"}
    export.designs = [of_lessons([PRACTICE], [exam]) for exam in (EXAM, rewritten)]
    take(export, PAIR, 1, 2)
    results = export.results()
    assert ([outcome.id for outcome in results.outcomes], results.warnings) == (["exam"], NO_TURNS)


def test_a_problem_rewritten_before_anyone_met_it_has_one_form(export):
    frozen = of_lessons([PAGE], [PRACTICE, EXAM])
    problems = [SUM | {"statement": "What is 700 + 17?"}, HALF]
    export.designs = [frozen, frozen.model_validate(frozen.model_dump() | {"problems": problems})]
    take(export, PAIR, 1, 2)
    results = export.results()
    assert (results.problems, results.warnings) == (("sum", "half"), NO_TURNS)


def test_those_who_came_after_the_conditions_differed_are_counted(export):
    export.designs = [of_lessons([PRE], [PRACTICE], [EXAM])]
    take(export, PAIR, None, 1, 1)
    take(export, ["Hints"], None, None, 1)
    results = export.results()
    assert compared(results, "exam") == {PAIR: 6}
    said = "2 students (2 in Hints) first logged in after the last lesson"
    assert said in results.warnings[-1]
    assert words_of(results).count(said) == 2


def test_scores_typed_by_hand_are_counted_by_student(export):
    export.designs = [of_lessons([PRACTICE, EXAM])]
    take(export, PAIR, 1)
    export.tables["ratings"] = []
    for session in export.tables["sessions"]:
        session["pf_score"] = 1
    assert export.results().edits.scores_typed == 4


@pytest.mark.parametrize(("gain", "is_stale"), [((0, 1), True), ((0, 0), True), ((1, 0), False)])
def test_a_gain_that_was_left_behind_by_a_decided_answer_is_warned_of(export, gain, is_stale):
    export.designs = [design(assign_by="class", pretest=EXAM["test"], posttest=EXAM["test"])]
    own = {"participant_id": "p1", "condition": "V1", "lesson": "lesson", "design_version": 1}
    export.student(**own, step="problems")
    for name, (value, waiting) in {"pretest": (0, 0), "posttest": (1, 0), "gain": gain}.items():
        marks = {"outcome": name, "value": value, "out_of": 1, "undecided": waiting}
        export.tables["outcomes"].append(own | marks)
    said = "The gain of 1 student does not agree with their tests."
    assert (said in export.results().warnings) == is_stale
