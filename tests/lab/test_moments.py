"""Replays: who sees what, how they end, and what their verdicts add up to."""

import json

import pytest

from app.tutor.strategies.strategy import STRATEGIES
from tests.support.lab import measure
from tests.support.marking import Marking, mark
from tests.support.model_server import Fails, Says
from tests.support.moments import (
    HINT,
    PERSONA,
    REAL_STUDENT,
    REAL_TUTOR,
    by_name,
    keys_asked,
    moment,
    replaying,
    role_of,
    sent_to,
    written,
)
from tests.support.school import on_sqlite
from tests.support.staff import words

SCAFFOLDING, RIGOR, AVOIDS = (
    "appropriate scaffolding",
    "appropriate rigor",
    "avoids over-scaffolding",
)


@pytest.fixture
def run(lab, model, tmp_path):
    def running(moments, *options, **roles):
        model.rule = replaying(**roles)
        return lab.json("moments", "run", written(tmp_path / "set.jsonl", *moments), *options)

    return running


def turns_of(item):
    return [(it["speaker"], *it["messages"]) for it in item["result"]["turns"]]


def test_no_tutor_sees_the_rubric_or_the_continuation_even_if_quoted(run, lab, model):
    echo = f"Turn 4. STUDENT: maybe 15. {REAL_TUTOR} Turn 5. TUTOR: {REAL_TUTOR[:25]}"
    tutors = "plain,evaluation-aware,scaffold-or-rigor,V1"

    def seen_at(need):
        model.requests.clear()
        lab.out = lab.out.with_name(need)
        run([moment("ash", need)], "--tutors", tutors, student=lambda body: Says(echo))
        return sorted(sent_to(model, "tutor", "tracer"))

    seen = seen_at("scaffolding")
    assert len(sent_to(model, "tutor")) == 4 * 3
    assert len(sent_to(model, "tracer")) == 2 * 3
    assert all("is it 5" in it for it in seen)
    assert any("maybe 15" in it for it in seen)
    for secret in (HINT, PERSONA, REAL_TUTOR[:25], REAL_STUDENT):
        assert not any(secret in it for it in seen), secret
    oracle = sent_to(model, "student")
    assert len(oracle) == 4 * 2
    assert all(PERSONA in it and REAL_STUDENT in it and HINT not in it for it in oracle)
    for body in filter(lambda it: role_of(it) == "judge", model.requests):
        told = json.dumps(body["messages"])
        assert ("student needed scaffolding" in told) == (keys_asked(body) == ["action_1"])
        assert not any(it in told for it in (HINT, REAL_TUTOR, "evaluation-aware"))
    # Whatever the label, a tutor gets the very same.
    assert seen == seen_at("rigor")


def test_a_replay_is_five_messages_unless_a_mark_ends_it(run, lab, model):
    tutor = by_name(
        whole="One. [NEW_MESSAGE] Two. [NEXT] #hint",
        ended="Bye. #hint [END]",
        changed="Next one. [ problem_change ]",
        silent="[NEXT_PROBLEM]",
    )
    names = ("whole", "ended", "changed", "silent")
    printed = run(map(moment, names), "--tutors", "plain", tutor=tutor)

    whole, ended, changed, silent = sorted(lab.items, key=lambda it: it["id"])
    split, student = ("tutor", "One.", "Two.", "#hint"), ("student", "maybe 15")
    assert turns_of(whole) == [split, student, split, student, split]
    assert turns_of(ended) == [("tutor", "Bye. #hint")]
    assert turns_of(changed) == [("tutor", "Next one.")]
    assert silent["result"]["judgment"]["calls"] == []
    assert not any("[NEXT]" in it for it in sent_to(model, "student", "judge"))
    scaffolding = measure(printed, SCAFFOLDING, tutor="plain")
    assert (scaffolding["n"], scaffolding["mean"]) == (4, 0.5)


def test_moments_of_one_lesson_are_no_surer_than_that_lesson(run):
    names = ("helps", "assists", "tells")
    copies = [moment(name) | {"id": f"{name}-{n}"} for name in names for n in range(4)]
    replies = by_name(helps="#hint [END]", assists="#hint [END]", tells="#answer! [END]")
    printed = run(copies, "--tutors", "plain,human", tutor=replies)

    found = measure(printed, SCAFFOLDING, tutor="plain")
    assert (found["n"], found["mean"]) == (12, pytest.approx(2 / 3))
    assert found["ci95"] == pytest.approx([0.2077, 0.9385], abs=1e-4)  # Wilson's, for 2 of 3.
    # Three lessons can differ in only eight ways.
    assert min(compared["p"] for compared in printed["comparisons"]) >= 2 / 8


def test_the_measures_count_an_unclear_direction_as_a_miss_and_a_failure_as_nothing(run, lab):
    replies = {
        "helps": "#hint",
        "both": "#hint #ask_to_justify",
        "tells": "#answer!",
        "vague": "#unclear",
        "pushes": "#raise_challenge",
        "unjudged": "#no_such_move",
        "broken": "",
        "justify": "#ask_to_justify",
        "coddles": "#hint",
        "undoes": "#ask_to_justify #answer!",
    }
    needs = ["scaffolding"] * 7 + ["rigor"] * 3
    tutor = by_name(**{name: it and f"{it} [END]" for name, it in replies.items()})
    printed = run(map(moment, replies, needs), "--tutors", "plain", tutor=tutor)

    found = [measure(printed, it, tutor="plain") for it in (SCAFFOLDING, RIGOR, AVOIDS)]
    assert [(it["n"], it["failed"]) for it in found] == [(5, 2), (3, 0), (8, 2)]
    assert [it["mean"] for it in found] == pytest.approx([2 / 5, 1 / 3, 6 / 8])
    assert found[0]["ci95"] == pytest.approx([0.1176, 0.7693], abs=1e-4)  # Wilson's.
    used = {move: n for move, n in printed["moves"]["plain"].items() if n}
    assert used == {"hint": 3, "answer": 2, "ask_to_justify": 3, "raise_challenge": 1, "unclear": 1}
    assert [*printed["published"]["human tutors"].values()] == [0.458, 0.182, 0.496]
    assert [*printed["published"]["best model"].values()] == [0.858, 0.831, 0.896]

    page = (lab.out / "report.html").read_text()
    shown = ("0.831", "Plain to see.", "&lt;b&gt;spoke", "failed in classifying", "broke off", HINT)
    assert [it for it in shown if it not in page] == []
    assert "<b>spoke" not in page


def test_tutors_on_two_models_and_the_human_are_compared_moment_by_moment(run, lab):
    def tutor(body):
        knows = body["model"] == "large" and "Never over-scaffold" in json.dumps(body)
        return Says("#ask_to_justify [END]" if knows else "#hint [END]")

    went_on = ("Why? #ask_to_justify", "cos", "Go on", "ok", "More", "ok", "Too late: #answer!")
    moments = [moment("ash", "rigor", went_on), moment("elm", "rigor"), moment("oak", "rigor", ())]
    options = ("--tutors", "Plain,evaluation-aware,human", "--tutor-model", "small,large")
    printed = run(moments, *options, tutor=tutor)

    human = measure(printed, RIGOR, tutor="human")
    assert (human["n"], human["mean"], human["failed"]) == (2, 0.5, 0)
    pairs = {
        (it["first"], it["second"]): (it["n"], it["only_first"], it["only_second"], it["p"])
        for it in printed["comparisons"]
        if it["measure"] == RIGOR
    }
    assert pairs["evaluation-aware on large", "plain on large"] == (3, 3, 0, 0.25)
    assert pairs["evaluation-aware on large", "evaluation-aware on small"] == (3, 3, 0, 0.25)
    assert pairs["human", "evaluation-aware on large"] == (2, 0, 1, 1)
    assert ("evaluation-aware on large", "plain on small") not in pairs  # Two things differ.

    empty = measure(printed, SCAFFOLDING, tutor="human")
    assert (empty["n"], empty["mean"], empty["method"]) == (0, None, "no moments")
    assert "no moments" in lab("runs", "report", lab.out).stdout


def test_the_bundled_moments_run_in_pairs_and_resume_without_repeating_a_call(lab, model):
    model.rule = replaying(judge=lambda body: Fails(400))
    first = lab.json("moments", "run", "--limit", 3)
    assert first["moments"] == {"scaffolding": 30, "rigor": 30}
    assert {it["mean"] for it in first["measures"]} == {None}
    assert len({it["labels"]["moment"] for it in lab.items}) == 1

    model.requests.clear()
    model.rule = replaying()
    printed = lab.json("moments", "run", "--limit", 6, "--retry-failed")
    assert (len(sent_to(model, "tutor")), len(sent_to(model, "judge"))) == (3 * 3, 6 * 3)
    for tutor in ("plain", "evaluation-aware", "scaffold-or-rigor"):
        found = [measure(printed, it, tutor=tutor) for it in (SCAFFOLDING, RIGOR)]
        assert [(it["n"], it["mean"]) for it in found] == [(1, 1), (1, 0)]
    assert "model-written" in (lab.out / "report.html").read_text()
    assert "tutors" in lab.mistake("moments", "run", "--tutors", "plain")


@on_sqlite
def test_a_studys_moments_are_replayed_against_a_changed_strategy(school, lab, model, tmp_path):
    def tutor(body):
        return Says("#answer! [END]" if "Tell all" in json.dumps(body) else "#hint [END]")

    lesson = Marking(school, conditions=["V2"])
    stays, leaves = lesson.chat(0, "I'm stuck", "Later words"), lesson.chat(1, "Zebra")
    for student in (stays, leaves):
        mark(lesson.teacher, student, 1, "scaffolding", HINT)
    lesson.study.submit("/withdraw", code=leaves.code)
    usual = (STRATEGIES / "scaffold-or-rigor.yaml").read_text()
    changed = usual.replace("name: scaffold-or-rigor", "name: changed")
    (tmp_path / "next.yaml").write_text(changed.replace("Ask one guiding", "Tell all. Ask one"))
    lab("moments", "export", "mine", "--out", "set")

    model.rule = replaying(tutor=tutor)
    for source in (("--study", "mine"), ("set",)):
        model.requests.clear()
        lab.out = tmp_path / f"from {source[-1]}"
        printed = lab.json("moments", "run", *source, "--tutors", "V2,scaffold-or-rigor,next.yaml")
        found = {it["group"]["tutor"]: it for it in printed["measures"][:3]}
        assert {name: (it["n"], it["mean"]) for name, it in found.items()} == {
            "V2": (1, 1),
            "scaffold-or-rigor": (1, 1),
            "changed": (1, 0),
        }
        seen = sent_to(model, "tutor", "tracer")
        assert all("I'm stuck" in it and "most consistent" in it for it in seen)
        assert not any(secret in it for it in seen for secret in (HINT, "Later words", "Zebra"))
    # Erasure does not reach a run, so no page shows one that holds students' words.
    assert "moment" not in words(school.lead.get("/staff/lab"))


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--tutors", "plian"), "did you mean 'plain'"),
        (("--tutors", "plain", "--tutor-model", ",".join(f"m{n}" for n in range(25))), "24 tutors"),
        (("set.jsonl", "--study", "mine"), "not both"),
        (("--pilot",), "needs --study"),
        (("set.jsonl", "--tutors", "human"), "No moment has a continuation"),
    ],
)
def test_a_mistake_is_named_before_any_call(lab, model, tmp_path, options, said):
    written(tmp_path / "set.jsonl", moment("ash", went_on=()))
    assert said in lab.mistake("moments", "run", *options)
    assert (model.requests, lab.out.exists()) == ([], False)
