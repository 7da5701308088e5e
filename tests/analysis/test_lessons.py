"""Studies of lessons, and others that the paper's analysis does not fit."""

import re
import subprocess
import sys
from collections import defaultdict

import pytest
from scipy import stats

from app.acts.from_export import corpus_in_export
from app.paper.compose import compose
from app.paper.files import write_analysis
from app.render.markdown import markdown
from benchmarks.recomputed import differences
from tests.analysis.written import design, only
from tests.support.lessons import ALONE, HALF, HINTS, PAGE, SUM, a_test

PRACTICE = {"id": "practice", "problems": ["sum", "half"], "give": "all", "minutes": 20}
EXAM = a_test("exam")
FOR_HINTS = PAGE | {"only": ["Hints"]}


def of_lessons(*steps, **keys):
    plans = [{"id": f"day{number}", "steps": own} for number, own in enumerate(steps, start=1)]
    usual = {"conditions": [ALONE, HINTS], "analysis": {"primary_outcome": "exam"}}
    return design([], problems=[SUM, HALF], lessons=plans, **usual | keys)


def enrol(export, arm, *exams, versions=(1, 1), class_id="c1", **facts):
    """A student with a value of the exam, or None, for each lesson."""
    own = {"participant_id": f"p{len(export.tables['participants'])}", "class_id": class_id}
    order, number = arm.split(">"), 0
    for place, value in enumerate(exams):
        if value is None:
            continue
        where = own | {"lesson": f"day{place + 1}", "design_version": versions[place]}
        where["condition"] = order[place % len(order)]
        for problem in ("sum", "half"):
            number += 1
            posed = {"problem": problem, "step": "practice", "session_number": number}
            session = export.student(**where | posed | {"tutor": "none", "n_turns": None} | facts)
        for step, kind in (("practice", "problems"), ("exam", "test")):
            export.tables["steps"].append(
                where | {"step": step, "kind": kind, "status": "finished"}
            )
        export.tables["outcomes"].append(where | {"outcome": "exam", "value": value, "out_of": 9})
    drawn = {"session_id": session, "arm": arm, "position": 0}
    export.tables["participants"].append(own | drawn)


def words_of(results):
    return markdown(compose(results)[0])


@pytest.mark.parametrize(
    ("keys", "lessons", "effects", "clustered_by"),
    [
        ({}, 1, ("class",), None),
        ({}, 2, ("lesson", "class"), "student"),
        ({"assign_by": "class"}, 1, (), "class"),
        ({"assign_by": "class"}, 2, ("lesson",), "class"),
        ({"assign_by": "list"}, 1, ("class",), None),
        ({"crossover": True}, 2, ("lesson", "student"), "student"),
    ],
)
def test_the_model_follows_the_design(export, keys, lessons, effects, clustered_by):
    export.designs = [of_lessons(*[[PRACTICE, EXAM]] * lessons, **keys)]
    first, second = export.designs[0].arm_weights
    exams = [(2, 5), (4, None), (3, 3), (7, 1), (8, 3), (6, 7)]
    for place, own in enumerate(exams):
        class_id = f"c{place % 2}" + f"{place // 3}" * (clustered_by == "class")
        enrol(export, (first, second)[place // 3], *own[:lessons], class_id=class_id, pf_score=2)
    results = export.results()

    [model] = results.primary.contrasts
    assert (model.fixed_effects, model.clustered_by) == (effects, clustered_by)
    assert (model.outcome, model.exploratory, model.p is None) == ("exam", False, False)
    assert results.comparisons == results.fidelity == ()
    group = only(results.by_lesson.groups, lesson="day1", outcome="exam", condition="Alone")
    assert (group.n, group.mean, group.sd) == (3, 3, 1)
    assert [(arm.condition, arm.assigned) for arm in results.flow.arms] == [(first, 3), (second, 3)]
    report, is_drawn = words_of(results), keys.get("assign_by") != "list"
    assert ("not drawn at random" in report) != is_drawn
    assert ("intention to treat" in report) == (is_drawn and not model.unpaired)
    if lessons == 2:
        missed = only(results.by_lesson.flow, lesson="day2", arm=first)
        assert (missed.began, missed.finished, missed.absent) == (2, 2, 1)
        lost = {arm.condition: arm.due - arm.measured for arm in results.primary.followup}
        in_second = "Hints" if "crossover" in keys else "Alone"
        assert lost == {"Alone": 0, "Hints": 0, in_second: 1}


@pytest.mark.parametrize("assign_by", ["class", "list"])
def test_one_class_an_arm_gives_a_difference_and_the_reason_for_no_test(export, assign_by):
    export.designs = [of_lessons([PRACTICE, EXAM], assign_by=assign_by)]
    for value, class_id in enumerate("aaabbbcc"):
        enrol(export, "Alone" if class_id == "a" else "Hints", value, class_id=class_id)
    results = export.results()
    [model] = results.models
    assert (model.difference, model.se, model.p) == (pytest.approx(-4), None, None)
    assert "too few classes for a test: Alone has only one class" in words_of(results)
    assert not re.search(r"\bp [=<]", words_of(results))


def test_answers_that_wait_make_the_result_provisional_and_hidden_outcomes_give_none(export):
    export.designs = [of_lessons([PRACTICE, EXAM])]
    values = {"Alone": [2, 4, 3], "Hints": [7, 5, 9, 6]}
    for arm, own in values.items():
        for value in own:
            enrol(export, arm, value)
    export.tables["outcomes"][0]["undecided"] = 2
    results = export.results()
    assert results.models[0].p == pytest.approx(stats.ttest_ind(*values.values()).pvalue)
    assert "2 of the 63 answers in exam of the lesson day1 (2 in Alone" in results.warnings[0]
    assert "provisional" in compose(results)[0].sections[0].paragraphs[0]
    hidden = export.results(hide_outcomes=True)
    assert (hidden.primary, hidden.modelled) == (None, ())
    assert hidden.models == hidden.means == hidden.baseline == hidden.by_lesson.groups == ()


def test_several_sessions_of_a_student_are_never_independent_rows(export):
    rows = [f"s{n},p{n // 2},V{1 + n // 4},country,{n % 5},," for n in range(8)]
    export.file(
        "sessions.csv", "session_id,participant_id,condition,problem,pf_score,n_rsms,x", *rows
    )
    turns = (f"s{n},1,Hi,Why?,complete,,,0,1" for n in range(8))
    header = "session_id,turn,student_text,tutor_text,reply_status"
    export.file("turns.csv", f"{header},features,intents,tracer_fallback,wait_ms", *turns)
    results = export.results()
    assert results.comparisons == ()
    assert [(each.n, each.mean) for each in results.by_lesson.groups] == [(2, 1.5), (2, 1.75)]
    assert results.models[0].n == 4
    assert corpus_in_export(export.folder, pilot=False, model_scores=False).descriptive


def test_what_an_amendment_changed_is_described_apart_by_the_script_too(export, tmp_path):
    harder = {"id": "exam", "test": [{"id": "mean", "text": "Harder?", "answer": "1"}]}
    export.designs = [
        of_lessons([PRACTICE, EXAM], [PRACTICE, EXAM]),
        of_lessons([FOR_HINTS, PRACTICE, EXAM], [FOR_HINTS, PRACTICE, harder]),
    ]
    for arm in ("Alone", "Hints"):
        for value, versions in enumerate([(1, 1), (1, 1), (1, 2), (2, 2)]):
            enrol(export, arm, value, value, versions=versions, pf_score=value)
    results = export.results()
    sizes = defaultdict(dict)
    for group in results.by_lesson.groups:
        sizes[group.lesson, group.outcome][group.condition] = group.n
    first, second = "Hints (version 1)", "Hints (version 2)"
    assert sizes["day1", "exam"] == {"Alone": 4, first: 3, second: 1}
    assert sizes["day2", "exam (version 1)"] == {"Alone": 2, first: 2}
    assert sizes["day2", "exam (version 2)"] == {
        "Alone": 2,
        second: 1,
        f"{first}, then {second}": 1,
    }
    said = " ".join(results.warnings)
    assert "analysed apart, because they differ in their steps" in said
    assert "day2, version 1 and version 2 measure exam differently" in said

    write_analysis(results, out := tmp_path / "out")
    subprocess.run([sys.executable, out / "analysis.py", export.folder], check=True)
    assert differences(results, out / "recomputed-python").largest < 1e-9


def test_an_arm_with_no_chat_has_no_turns_in_the_papers_analysis(export):
    export.designs = [design(conditions=[design().conditions[0].model_dump(), ALONE])]
    for score in (1, 2):
        chat, alone = ({"participant_id": f"{arm}{score}"} for arm in "ca")
        export.student("V1", [{"wait_ms": 5}], pf_score=score, tutor="chat", **chat)
        export.student("Alone", pf_score=score + 1, tutor="none", n_turns=None, **alone)
        export.tables["outcomes"] += (
            whose | {"condition": arm, "lesson": "lesson", "outcome": name, "value": value}
            for whose, arm in ((chat, "V1"), (alone, "Alone"))
            for name, value in (("problems", score - 1), ("time_on_task", 60 * score))
        )
    results = export.results()
    assert only(results.comparisons, outcome="pf_score", problem="consistency").difference == -1
    turns = only(results.groups, outcome="n_turns", problem="consistency", condition="Alone")
    assert (turns.n, turns.missing) == (0, 0)
    assert [each.condition for each in results.fidelity] == ["V1"]
    assert "n_turns" not in {test.outcome for test in (*results.comparisons, *results.models)}
    for outcome, means in (("problems", (0.5, 0.5)), ("time_on_task", (90, 90))):
        assert only(results.comparisons, outcome=outcome, problem="consistency").mean == means
    assert "Time on task" in words_of(results)
    assert "Students and teachers are not blind" in words_of(results)


def test_a_test_that_differs_between_conditions_is_warned_of(export):
    exams = [EXAM | {"only": ["Alone"]}, a_test("other") | {"id": "exam", "only": ["Hints"]}]
    export.designs = [of_lessons([PRACTICE, *exams])]
    enrol(export, "Alone", 1)
    assert "do not all get exam with the same questions" in " ".join(export.results().warnings)
