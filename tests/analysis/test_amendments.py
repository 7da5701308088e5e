"""A report is built from what each session ran under."""

import subprocess
import sys

import pytest

from app.acts.counts import grouped
from app.acts.dialogue import Tagged
from app.acts.from_export import corpus_in_export
from app.acts.shares import contrasts_in
from app.analysis.run import analyze
from app.analysis.script_files import write_scripts
from app.paper.compose import compose
from app.paper.methods import methods
from app.render.markdown import markdown
from app.settings import Settings
from app.study.conditions.condition_file import ConditionFile, make_tutor
from benchmarks.amended_export import write_amended_export
from benchmarks.recomputed import differences
from tests.analysis.written import design, only
from tests.export.stored import StoredStudy

LOW, HIGH = [0, 1, 1, 0, 1], [3, 4, 4, 3, 3]


def arm(name, weight=1, **keys):
    tutor = make_tutor(ConditionFile(name=name, **keys), Settings(model="made-up"))
    return {"name": name, "weight": weight, "tutor": tutor}


V1, V2 = arm("V1"), arm("V2", intents_from="nowhere")


def run(export, version, **scores):
    for name, values in scores.items():
        export.students(name, "pf_score", values, design_version=version, class_id=f"c{version}")


def sizes(results):
    """Of each pair that is compared."""
    rows = (row for row in results.comparisons if row.outcome == "pf_score" and any(row.n))
    return {row.conditions: row.n for row in rows}


def questions(*numbers):
    return [{"id": f"q{n}", "text": f"What is {n} + 1?", "answer": str(n + 1)} for n in numbers]


def test_conditions_that_were_never_offered_together_are_not_compared(export):
    export.designs = [design(conditions=[V1]), design(conditions=[V2])]
    run(export, 1, V1=HIGH)
    run(export, 2, V2=LOW)
    results = export.results()
    for test in (*results.comparisons, *results.models):
        assert (test.p, test.difference, test.design_versions) == (None, None, ())
        assert "No student could have drawn either" in test.note
    report = markdown(compose(results)[0])
    assert not any(claim in report for claim in ("at random", "intention to treat", "p = ", "p < "))
    assert "In version 2, the only condition was V2, so nobody was randomised" in methods(results)
    assert "no comparison is made" in compose(results)[0].sections[0].paragraphs[0]


def test_an_added_arm_is_compared_only_with_those_who_could_have_drawn_it(export):
    added = arm("V3", strategy="socratic")
    export.designs = [design(conditions=[V1, V2]), design(conditions=[V1, V2, added])]
    run(export, 1, V1=HIGH, V2=HIGH)
    run(export, 2, V1=LOW[:3], V2=LOW[:4], V3=LOW)
    results = export.results()
    assert sizes(results) == {("V1", "V2"): (8, 9), ("V1", "V3"): (3, 5), ("V2", "V3"): (4, 5)}
    assert [model.n for model in results.models if model.outcome == "pf_score"] == [22, 12, 12]
    assert "only among students who could have drawn either" in methods(results)


def test_other_minutes_and_another_strategy_are_told_and_not_pooled(export):
    amended = design(conditions=[arm("V1", strategy="socratic"), V2], minutes=30)
    export.designs = [design(conditions=[V1, V2]), amended]
    run(export, 1, V1=HIGH, V2=LOW)
    run(export, 2, V1=LOW[:3], V2=HIGH[:4])
    results = export.results()
    assert sizes(results) == {
        ("V1 (version 1)", "V2 (version 1)"): (5, 5),
        ("V1 (version 2)", "V2 (version 2)"): (3, 4),
    }
    for said in (
        f"(version 1) has the SHA-256 hash {export.designs[0].hash()}",
        f"Version 2, with the hash {amended.hash()}, changed the time limit",
        "in minutes from 15 to 30; changed V1 from the strategy “Productive Failure”",
        "to the strategy “Socratic questioning”",
        "10 took part under version 1 and 7 under version 2",
        "15 minutes in version 1 and 30 minutes in version 2",
        "V1 (version 1) was steered by the strategy “Productive Failure”",
    ):
        assert said in methods(results)
    assert "the tutor's strategy and the time limit" in results.warnings[0]


def test_new_odds_or_a_changed_problem_are_not_pooled(export):
    first = design(conditions=[V1, V2])
    harder = first.problems[0].model_copy(update={"statement": "Another table."})
    export.designs = [first, design(conditions=[V1 | {"weight": 4}, V2], problems=[harder])]
    run(export, 1, V1=LOW, V2=LOW)
    run(export, 2, V1=HIGH, V2=HIGH[:2])
    results = export.results()
    assert [*sizes(results).values()] == [(5, 5), (5, 2)]
    assert results.flow.problems == ("consistency (version 1)", "consistency (version 2)")
    assert "in the ratio 4:1" in methods(results)


@pytest.mark.parametrize(
    ("old", "new"), [(("V1", "V2"), ("V1", "Plain")), ("AB", "BA"), ("Ab", "aB")]
)
def test_a_renamed_condition_stays_one_arm(export, old, new):
    export.designs = [
        design(conditions=[V1 | {"name": steered}, V2 | {"name": plain}])
        for steered, plain in (old, new)
    ]
    run(export, 1, **{old[0]: HIGH, old[1]: LOW})
    run(export, 2, **{new[0]: HIGH, new[1]: LOW})
    results = export.results()
    assert sizes(results) == {tuple(new): (10, 10)}
    assert results.comparisons[0].mean == (3.4, 0.6)


def test_two_names_for_one_tutor_stay_two_arms_and_are_called_the_same(export):
    export.designs = [design(conditions=[V2, V2 | {"name": "Again"}])] * 2
    run(export, 1, V2=LOW, Again=LOW)
    run(export, 2, V2=LOW, Again=LOW)
    results = export.results()
    assert sizes(results) == {("V2", "Again"): (10, 10)}
    assert "V2 and Again are the same tutor" in markdown(compose(results)[0])


def test_an_amendment_that_nobody_met_changes_no_result(export):
    export.designs = [design(conditions=[V1, V2]), design(conditions=[V2], minutes=40)]
    run(export, 1, V1=HIGH, V2=LOW)
    results = export.results()
    assert (sizes(results), results.setting.minutes) == ({("V1", "V2"): (5, 5)}, 15)
    assert "10 took part under version 1 and 0 under version 2" in methods(results)


def test_a_session_whose_version_is_not_known_is_not_guessed(export):
    export.designs = [design(), design(minutes=30)]
    export.student(design_version=None)
    assert "row 2: the design was amended, and without design_version" in export.mistake()
    export.designs[1] = design(contact="Ask the office")
    export.student(design_version=None)
    assert "do not say how many students met each version" in methods(export.results())
    export.student(design_version=3)
    assert "design_version 3 is not in designs.jsonl" in export.mistake()


def test_a_pilot_is_described_by_its_own_design(tmp_path):
    stored = StoredStudy(Settings(data_dir=tmp_path / "data"))
    piloted = stored.version(draft=True, conditions=[V1, V2], minutes=5, title="Piloted")
    stored.session("early", ["Hi"], run="pilot")
    stored.version(conditions=[V1, V2, arm("Later", strategy="socratic")], minutes=45)
    stored.session("late", ["Hi"], condition="Later")
    stored.export("csv", pilot=True)
    results = analyze(stored.out, pilot=True)
    setting = results.setting
    assert (setting.title, setting.hash, setting.minutes) == ("Piloted", piloted.hash, 5)
    assert "Later" not in markdown(compose(results)[0])


def sit(stored, name, pretest, posttest, **facts):
    """Each test as its questions' numbers, of which the even ones are answered right."""
    before, after = ({f"q{n}": str(n + 1 + n % 2) for n in test} for test in (pretest, posttest))
    facts = {"sat": stored.latest} | facts
    stored.session(name, pretest=before, posttest=after, **facts)


def test_a_gain_counts_only_what_unlike_tests_share(tmp_path):
    stored = StoredStudy(Settings(data_dir=tmp_path / "data"))
    stored.version(pretest=questions(*range(4)), posttest=questions(*range(6)))
    for name in "abc":
        sit(stored, name, range(4), range(6))
    stored.export("csv")
    results = analyze(stored.out)
    assert only(results.groups, outcome="posttest", n=3).mean == 3
    assert (results.gains[0].pretest, results.gains[0].posttest, results.gains[0].gain) == (2, 2, 0)
    report = markdown(compose(results)[0])
    assert "(on the 4 questions in both)" in report
    assert "Post-test score (out of 6)" in report

    (stored.out / "tests.csv").unlink()
    results = analyze(stored.out)
    assert (results.gains, "without tests.csv no gain" in results.warnings[0]) == ((), True)


def test_tests_that_share_nothing_give_a_gain_only_at_one_length(export):
    for posttest, gains in ((questions(7, 8), 1), (questions(7, 8, 9), 0)):
        export.designs = [design(pretest=questions(1, 2), posttest=posttest)]
        export.student(pretest_score=1, posttest_score=2)
        results = export.results()
        assert sum(gain.n for gain in results.gains) == gains
    assert "have 2 and 3 questions, and share none, so no gain is given" in results.warnings[0]


def test_each_form_of_a_post_test_has_its_own_mean_also_when_it_was_held(tmp_path):
    stored = StoredStudy(Settings(data_dir=tmp_path / "data"))
    stored.version(posttest=questions(0, 1), posttest_later=True)
    sit(stored, "first", (), (0, 1))
    stored.version(posttest=questions(0, 2, 4), posttest_later=True)
    sit(stored, "waited", (), (0, 2, 4), design_id=1)
    stored.export("csv")
    results = analyze(stored.out)
    tests = {each.id: each.label for each in results.outcomes if each.kind == "test"}
    assert tests == {
        "posttest_v1": "Post-test score (version 1, out of 2)",
        "posttest_v2": "Post-test score (version 2, out of 3)",
    }
    assert [(g.values, g.missing) for g in results.groups if g.outcome in tests and g.n] == [
        ((1,), 0),
        ((3,), 0),
    ]


def test_a_mended_key_outlasts_its_question(tmp_path):
    stored = StoredStudy(Settings(data_dir=tmp_path / "data"))
    stored.version(pretest=[questions(0)[0] | {"answer": "7"}])
    stored.session("early", pretest={"q0": "1"})
    stored.version(pretest=questions(0))
    stored.version(pretest=questions(5))
    stored.export("csv")
    assert stored.table("sessions.csv", "pretest_score") == [("1",)]


def test_a_reworded_item_is_another_outcome(export):
    item = {"id": "help", "text": "It helped.", "scale": ["No", "Yes"]}
    export.designs = [design([item]), design([item | {"text": "It did not help."}])]
    export.student(answers={"help": 2})
    export.student(answers={"help": 1}, design_version=2)
    asked = {each.id: each.question for each in export.results().outcomes if each.item}
    assert asked == {"help_v1": "It helped.", "help_v2": "It did not help."}


def test_the_methods_name_what_answered_and_the_time_that_students_had(export):
    arms = [arm(name, intents_from="nowhere", prompt=f"Be {name}.") for name in ("Kind", "Stern")]
    export.designs = [design(conditions=arms, minutes=20)]
    export.student("Kind", [{"model": "made-up-0601"}] * 2, chat_ms=300_000, pf_score=1)
    export.student("Stern", [{"model": "made-up-0901"}], chat_ms=720_000, pf_score=2)
    export.student("Stern", chat_ms=60_000)
    for said in (
        "in Kind, made-up-0601 (2 replies); in Stern, made-up-0901 (1 reply)",
        "Kind was not steered, with the base prompt “Be Kind.”",
        "Stern was not steered, with the base prompt “Be Stern.”",
        "the time limit with the tutor was 20 minutes. The chats lasted a median of 5.0 minutes",
        "was missing for 1 student. That left 2 students to be analysed",
    ):
        assert said in methods(export.results())


def test_dialogue_acts_are_compared_among_the_same_students(export):
    export.designs = [design(conditions=[V1]), design(conditions=[V1, V2])]
    for version, name, tag in [(1, "V1", "tell"), (2, "V1", "ask"), (2, "V2", "ask")] * 2:
        export.student(name, [{"student_text": "Hi", "tutor_text": tag}], design_version=version)
    export.write()
    corpus = corpus_in_export(export.folder, pilot=False, model_scores=False)
    tags = {"tell": "S", "ask": "Q"}
    tagged = [
        (each, [Tagged(speaker="tutor", voice="tutor", chunks=("x",), tags=(tags[text],))])
        for each in corpus.dialogues
        for text in [each.messages[-1].text]
    ]
    assert {each.difference for each in contrasts_in(grouped(corpus.groups, tagged))} == {0}


@pytest.mark.slow
def test_the_python_script_follows_the_amendments(tmp_path):
    write_amended_export(tmp_path, 14)
    results = analyze(tmp_path)
    write_scripts(results, tmp_path)
    command = [sys.executable, "-W", "error::RuntimeWarning", tmp_path / "analysis.py", tmp_path]
    subprocess.run(command, check=True)
    found = differences(results, tmp_path / "recomputed-python")
    assert len({gain.outcome for gain in results.gains}) > 2
    assert (found.numbers > 1000, found.largest < 1e-9) == (True, True)


def test_swapped_names_are_told_as_renamed(export):
    export.designs = [
        design(conditions=[V1, V2]),
        design(conditions=[V1 | {"name": "V2"}, V2 | {"name": "V1"}]),
    ]
    run(export, 1, V1=HIGH, V2=LOW)
    run(export, 2, V2=HIGH, V1=LOW)
    results = export.results()
    assert "renamed V1 to V2; renamed V2 to V1." in methods(results)
    assert "V1 of version 1 and V2 of version 2 are one tutor" in results.warnings[0]


def test_an_item_is_not_missing_for_those_who_were_never_asked_it(export):
    item = {"id": "help", "text": "It helped.", "scale": ["No", "Yes"]}
    export.designs = [
        design([item | {"id": name}], analysis={"primary_outcome": name})
        for name in ("old", "help")
    ]
    export.student(answers={"old": 2})
    export.student(answers={"help": 1}, design_version=2)
    results = export.results()
    assert "Help was not asked in this form of 1 student. That left 1" in methods(results)
    assert "The item help is asked only in version 2, and analysed only there." in results.warnings


@pytest.mark.parametrize("comes_later", [False, True])
def test_a_reworded_post_test_stays_primary_in_the_form_that_most_took(tmp_path, comes_later):
    stored = StoredStudy(Settings(data_dir=tmp_path / "data"))
    held = {"posttest_later": True, "analysis": {"primary_outcome": "posttest"}}
    stored.version(posttest=questions(0), **held)
    for name in "abc":
        sit(stored, name, (), (0,))
    stored.version(posttest=questions(2), **held)
    sit(stored, "absent", (), (2,) * comes_later, design_id=1)
    stored.export("csv")
    results = analyze(stored.out)
    lacking = "not asked in this form of" if comes_later else "missing for"
    assert f"was {lacking} 1 student. That left 3 students" in methods(results)
    assert any("not pooled" in warning for warning in results.warnings) == comes_later


def test_a_pilot_that_waits_for_its_post_test_is_not_described_by_the_study(tmp_path):
    stored = StoredStudy(Settings(data_dir=tmp_path / "data"))
    held = {"posttest": questions(0), "posttest_later": True}
    piloted = stored.version(draft=True, title="Piloted", **held)
    stored.version(minutes=40, analysis={"primary_outcome": "n_turns"}, **held)
    stored.session("early", ["Hi"], run="pilot", design_id=1, sat=2)
    stored.export("csv", pilot=True)
    results = analyze(stored.out, pilot=True)
    assert (results.setting.hash, results.flow.outcome) == (piloted.hash, "pf_score")


def test_a_key_is_mended_also_when_its_question_is_renamed(tmp_path):
    stored = StoredStudy(Settings(data_dir=tmp_path / "data"))
    stored.version(pretest=[questions(0)[0] | {"answer": "7"}])
    stored.session("early", pretest={"q0": "1"})
    stored.version(pretest=[questions(0)[0] | {"id": "sum"}])
    stored.export("csv")
    assert stored.table("tests.csv", "item correct") == [("q0", "1")]
