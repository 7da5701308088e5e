"""Which outcomes are analysed, of whom, and what counts as planned."""

import json

import pytest

from app.analysis.run import analyze
from app.settings import Settings
from tests.analysis.written import design, only
from tests.export.stored import StoredStudy

PACE = {"id": "pace", "text": "The pace?", "scale": ["Slow", "Right", "Fast"]}
FAILED = {"reply_status": "timeout"}


def planned(results):
    return {it.outcome for it in (*results.comparisons, *results.models) if not it.exploratory}


def lesson(export, **plan):
    export.designs = [design(analysis=plan)]
    export.student(turns=[{}], pf_score=4)
    export.student(status="abandoned", pf_score=0)
    export.student(turns=[FAILED], status="abandoned")
    export.student(turns=[FAILED, {}], pf_score=2)
    export.student(turns=[{}], status="active")
    export.student(status="withdrawn", pf_score=1)
    export.student(None, status="declined", problem=None)
    export.student("V2", turns=[{}], pilot=1, pf_score=3)
    used = [it["session_id"] for it in export.tables["sessions"]]
    export.tables["participants"] = [
        {"participant_id": "p", "session_id": it} for it in [*used, None]
    ]
    return export.results()


def test_everyone_assigned_is_analysed_by_default(export):
    results = lesson(export)
    flow, arm = results.flow, results.flow.arms[0]
    assert (flow.codes_issued, flow.codes_unused, flow.used_in_other_run) == (9, 1, 1)
    assert (flow.logged_in, flow.on_paper, flow.assigned) == (7, 1, 6)
    assert (arm.withdrawn, arm.excluded, arm.analysed, arm.with_outcome) == (1, {}, 5, 3)
    own = [it for it in results.groups if (it.problem, it.condition) == ("consistency", "V1")]
    assert only(own, outcome="pf_score").values == (0, 2, 4)
    assert only(own, outcome="n_turns").missing == 1  # The one that is still active.
    assert (planned(results), results.warnings[1:]) == ({"pf_score"}, ())


def test_each_excluded_student_is_counted_under_the_first_rule_that_applies(export):
    results = lesson(export, exclude=["no_messages", "abandoned", "tutor_failed"])
    arm = results.flow.arms[0]
    assert arm.excluded == {"no_messages": 1, "abandoned": 1, "tutor_failed": 1}
    assert (arm.analysed, results.groups[0].values) == (2, (4,))
    assert results.fidelity[0].failed_replies == {"timeout": 2}

    (export.folder / "turns.csv").unlink()
    results = export.results()
    assert results.exclusions == ("no_messages", "abandoned")
    assert any("tutor_failed is not applied" in it for it in results.warnings)


def test_a_pilot_is_analysed_alone(export):
    lesson(export)
    results = export.results(pilot=True)
    assert [it.assigned for it in results.flow.arms] == [0, 1]
    assert (results.flow.used_in_other_run, results.groups[1].values) == (7, (3,))


def test_hidden_outcomes_are_nowhere_in_the_results(export):
    shown, hidden = lesson(export), export.results(hide_outcomes=True)
    assert hidden.outcomes + hidden.groups + hidden.comparisons + hidden.models + hidden.gains == ()
    assert (hidden.outcomes_hidden, hidden.flow) == (True, shown.flow)


def test_a_models_scores_are_used_only_when_asked_for_and_are_never_planned(export):
    export.designs = [design()]
    export.student(pf_score=1, n_rsms=2, model_pf_score=4)
    export.student(pf_score=2)
    assert export.results().groups[0].values == (1, 2)
    results = export.results(model_scores=True)
    assert [it.values for it in results.groups if it.n and it.outcome != "n_turns"] == [(4,)]
    assert {it.outcome for it in results.comparisons if it.model_labelled} == {"pf_score", "n_rsms"}
    assert planned(results) == set()
    export.student(pf_score=1)
    assert "has no scores in model_pf_score" in export.mistake(model_scores=True)


def test_rsms_are_analysed_on_invention_problems_and_wherever_they_were_counted(export):
    for problem, count in (("consistency", None), ("country", None), ("own", 2), ("other", None)):
        export.student(problem=problem, n_rsms=count)
    counted = [it.problem for it in export.results().groups if it.outcome == "n_rsms"]
    assert counted == ["consistency", "own"]


def test_only_scales_are_outcomes(export):
    options = {"id": "device", "text": "?", "options": ["Phone", "Laptop"]}
    export.designs = [design([PACE, options, {"id": "age", "text": "?", "free_text": True}])]
    export.student(answers={"pace": "3.0", "device": 1, "age": 14})
    assert [(it.id, it.high) for it in export.results().outcomes[3:]] == [("pace", 3)]
    export.student(answers={"pace": 4})
    assert "responses.csv, row 2: value '4' of pace is not from 1 to 3" in export.mistake()
    export.student(answers={"pace": 1, "Pace": 2})
    assert "responses.csv, row 3: this answer of session 's2' is a duplicate" in export.mistake()


def test_with_no_design_numbers_are_ratings_and_nothing_is_planned(export):
    for comment, slip in (("NA", 1), ("5", 2), ("NA", "three")):
        export.student(answers={"pace": 2, "comment": comment, "slip": slip})
    export.student("V2")
    results = export.results()
    assert ([it.id for it in results.outcomes[3:]], planned(results)) == (["pace"], set())
    assert any("row 10: this answer is not a number, so slip" in it for it in results.warnings)


def test_an_amended_scale_is_another_outcome_and_an_amended_plan_is_announced(export):
    longer = PACE | {"scale": list("abcde")}
    export.designs = [design([PACE]), design([longer], analysis={"primary_outcome": "pace"})]
    export.student(answers={"pace": 3})
    export.student(answers={"pace": 5}, design_version=2)
    results = export.results()
    rated = {it.outcome: it.values for it in results.groups if it.n and "pace" in it.outcome}
    assert (rated, planned(results)) == ({"pace_v1": (3,), "pace_v2": (5,)}, {"pace_v2"})
    assert (results.setting.hash, results.setting.amendments) == (export.designs[0].hash(), 1)
    assert any("primary_outcome from pf_score to pace" in it for it in results.warnings)


def test_a_design_that_was_edited_or_broken_is_pointed_out(export):
    lesson(export)
    line = json.loads((export.folder / "designs.jsonl").read_text())
    line["design"]["minutes"] = 20
    export.file("designs.jsonl", json.dumps(line))
    assert "does not match its hash" in export.results().warnings[0]
    export.file("designs.jsonl", json.dumps(line | {"design": {}}))
    assert "designs.jsonl, line 1: this is not a design" in export.mistake()


@pytest.mark.parametrize(("pilot", "title", "mean"), [(False, "Frozen", 3), (True, "Draft", 1)])
def test_a_real_export_is_read_with_no_warning(tmp_path, pilot, title, mean):
    stored = StoredStudy(Settings(data_dir=tmp_path / "data"))
    stored.version([PACE], draft=True, title="Draft")
    stored.session("early", ["Hi"], {"pace": "1"}, run="pilot")
    if not pilot:
        stored.version([PACE], title="Frozen")
        stored.session("late", ["Hi", "=2+3"], {"pace": "3"})
    stored.export("csv", "spreadsheet", pilot=True)
    results = analyze(stored.out, pilot=pilot)
    assert only(results.groups, outcome="pace", n=1).mean == mean
    assert (results.setting.title, results.setting.amendments, results.warnings) == (title, 0, ())
