"""A trial in a real lesson: its draws, and what the export and the analysis make of them."""

import random

import pytest
from sqlalchemy import update

from app.analysis.run import analyze
from app.clock import utc_now
from app.db.studies import find_study
from app.db.tables import Turn
from app.paper.compose import compose
from app.render.markdown import markdown
from app.tutor.draws import trial_draw
from app.tutor.vocabulary import paper_vocabulary
from tests.support.answers import cut
from tests.support.lessons import PRACTICE, lessons, work
from tests.support.model_server import Fails, Says, traced
from tests.support.school import on_sqlite
from tests.support.study import Study
from tests.support.trials import TrialStudy
from tests.support.waiting import until

TUTOR = {"name": "Tutor", "based_on": "V1", "strategy": "productive-failure-trials"}
INTENTS = paper_vocabulary().intents


def with_trials(school, **keys):
    plan = {"trials": ["after_error"]}
    return Study(school, conditions=[TUTOR | keys], analysis=plan, messages_a_minute="none")


def gives(intent, call):
    return any(INTENTS[intent].instruction in message["content"] for message in call["messages"])


@pytest.mark.parametrize("start_early", [False, True])
def test_a_draw_is_the_seeds_at_every_try_and_its_success_is_the_next_messages(
    school, model, early_starts, start_early
):
    study = with_trials(school, start_early=start_early)
    student, refuses = study.student(), []
    model.rule = lambda body: Fails(400) if body.get("stream") and refuses else None
    for features in ("a", "f", "a", "d", "a"):
        model.assessments.append(traced(features))
        refuses[:] = [True] * (len(model.tracer_calls) in (0, 5))
        student.say("My try")
        if len(model.tracer_calls) == 1:
            first, _ = model.tutor_calls[-1], refuses.clear()
            model.assessments.append(traced(features))
            student.try_again()
            assert model.tutor_calls[-1]["messages"] == first["messages"]
    export = study.export()
    seed = school.in_database(lambda db: find_study(db, study.slug)).seed
    assert cut(export.draws, "turn trial chance success delivered next_message") == [
        ("1", "after_error", "0.5", "1", "1", "traced"),
        ("3", "after_error", "0.5", "0", "1", "traced"),
        ("5", "after_error", "0.5", "0", "0", "none"),
    ]
    for row in export.draws:
        drawn = trial_draw(seed, row["session_id"], int(row["turn"]), "after_error", 0.5)
        move = "guide_self_correction" if drawn else "hint"
        assert (row["drawn"], row["move"]) == (f"{drawn:d}", move)
        assert export.turns[int(row["turn"]) - 1]["intents"] == move
    assert gives(export.draws[0]["move"], first)
    assert export.records[0]["record"]["selection"]["draws"][0][0] == "after_error"


@on_sqlite
def test_a_worker_that_takes_a_turn_over_gets_the_same_draw(school, model):
    study = with_trials(school)
    student = study.student()
    for number, features in enumerate("afafa", 1):
        model.assessments += [traced(features)] * 2
        model.replies += [slow := Says(f"Old{number} |reply."), Says(f"New{number}.")]
        student.post_message("My try")
        until(lambda number=number: f"Old{number}" in student.updates())
        lost = update(Turn).where(Turn.number == number).values(attempt=2, lease_until=utc_now())
        school.in_database(lambda db, lost=lost: db.execute(lost))
        slow.go_on()
        assert f"New{number}." in student.settled()
        first, second = model.tutor_calls[-2:]
        assert first["messages"] == second["messages"]
    assert cut(study.export().draws, "turn delivered") == [("1", "1"), ("3", "1"), ("5", "1")]


@on_sqlite
def test_a_draw_whose_reply_failed_counts_though_the_retry_is_traced_otherwise(school, model):
    study = with_trials(school)
    student = study.student()
    model.assessments += [traced("a"), traced("d")]
    model.replies.append(Fails(404))
    student.say("My try")
    student.try_again()
    assert cut(study.export().draws, "turn delivered") == [("1", "0")]


@on_sqlite
def test_a_right_answer_in_the_box_is_no_leaving(school, model):
    study = TrialStudy(school, model, **lessons([PRACTICE]))
    for before, after in (("", "717"), ("", "700"), ("717", "")):
        student = study.student()
        if before:
            work(student, answer=before, check="yes")
        student.say("mark a of mine")
        if after:
            work(student, answer=after, check="yes")
    found = cut(study.export().draws, "next_message success")
    assert sorted(found) == [("answer", "1"), ("none", "0"), ("none", "0")]


@on_sqlite
def test_a_whole_study_recovers_the_effect_that_its_students_have(school, model, tmp_path):
    """They mend an error 80% of the time after a hint, and 20% after being led to find it."""

    study, luck = TrialStudy(school, model), random.Random(1)
    for code in study.codes(20):
        student = study.student(code)
        for _ in range(5):
            page = student.say("mark a of mine")
            was_hinted = page.rfind("Try the range.") > page.rfind("Look again.")
            student.say(f"mark {'f' if luck.random() < (0.8 if was_hinted else 0.2) else 'd'} now")
    school.export_to(tmp_path / "out", study.slug, formats=["csv"])
    results = analyze(tmp_path / "out")
    found = results.trials[0]
    assert (found.trial, found.turns, found.students) == ("after_error", 100, 20)
    assert [side.delivered for side in found.sides] == [side.turns for side in found.sides]
    # The study's seed is its own, so this allows five standard errors.
    assert found.difference == pytest.approx(-0.6, abs=0.4)
    assert found.p < 0.05
    assert results.traffic[0].not_reproduced == 0
    report, drawings = compose(results)
    assert "trial after_error: \N{MINUS SIGN}" in " ".join(
        text.words for text in drawings["strategy1"].texts
    )
    assert "causal excursion effect" in markdown(report)
    hidden = analyze(tmp_path / "out", hide_outcomes=True)
    assert (hidden.trials, hidden.traffic, hidden.fidelity[0].intents) == ((), (), {})
