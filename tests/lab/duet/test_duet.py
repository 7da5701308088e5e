"""`stratl duet`, against scripted agents."""

import itertools
import json
import re

import pytest

from app.lab.duet.mode import ACCURACY
from tests.support.cases import FOLDER
from tests.support.duet import agents, briefing, is_extraction, problem, written
from tests.support.model_server import Fails, Says

ONCE = ("--runs", 1, "--concurrency", 1)


@pytest.fixture
def half(tmp_path):
    return written(tmp_path / "half.jsonl", problem(7))


def numbered(model):
    count = itertools.count(1)
    model.rule = agents(lambda body: Says(rf"Message {next(count)}. $\boxed{{3.5}}$"))


def by_mode(printed):
    return {it["mode"]: it for it in printed["modes"]}


def test_the_papers_modes_run_on_the_bundled_problems_and_resume(lab, model):
    numbered(model)
    assert [*by_mode(lab.json("duet", "--limit", 5))] == [*ACCURACY]
    assert len(model.requests) == 1 + 4 * 10
    assert {it["temperature"] for it in model.requests} == {0.5}
    printed = lab.json("duet", "--limit", 6)
    assert (printed["done"], printed["total"], len(model.requests)) == (6, 28 * 5 * 3, 42)
    assert "model-written" in (lab.out / "report.html").read_text()
    assert "digest" in lab.mistake("duet", "--sample", 3)


def test_only_the_teacher_is_given_the_problem_and_nobody_the_reference(lab, model, half):
    numbered(model)
    models = ("--tutor-model", "big", "--student-model", "small")
    printed = lab.json("duet", half, "--modes", "teacher-student,single", *models, *ONCE)
    *dialogue, alone = model.requests
    assert [it["model"] for it in model.requests] == ["big", "small"] * 5 + ["small"]
    assert ["half of 7" in json.dumps(it) for it in dialogue] == [True, False] * 5
    assert "half of 7" in briefing(alone)
    assert "SECRET" not in json.dumps(model.requests)
    assert ["last message" in json.dumps(it) for it in dialogue] == [False] * 9 + [True]
    assert [it["accuracy"] for it in printed["modes"]] == [100, 100]
    assert [it["tokens_per_right_answer"] for it in printed["modes"]] == [1270, 127]
    assert "different models" in printed["warnings"][0]


def test_reciprocal_agents_swap_roles_and_each_keeps_its_own_words(lab, model, half):
    numbered(model)
    lab.json("duet", half, "--modes", "reciprocal", "--rounds", 2, "--tutor-model", "a", *ONCE)
    roles = [re.search(r"you are the (\w+)", briefing(it))[1] for it in model.requests]
    assert roles == ["teacher", "student"] * 2
    assert [it["model"] for it in model.requests] == ["a", "scripted", "scripted", "a"]
    own = [it["content"][:9] for it in model.requests[3]["messages"] if it["role"] == "assistant"]
    assert own == ["Message 1"]
    assert ["last message" in json.dumps(it) for it in model.requests] == [False] * 3 + [True]
    assert re.search("Message 2.*Message 3", model.requests[3]["messages"][-1]["content"], re.S)


def test_a_researcher_adds_a_mode_with_a_file(lab, model, half, tmp_path):
    numbered(model)
    mode = tmp_path / "check.yaml"
    text = """
name: Checked
rounds: 1
roles:
  solver: {prompt: Solve it.}
  checker: {prompt: Check it., sees_problem: no, answers: no}
order:
  - first as solver, Second as checker, first as solver
"""
    mode.write_text(text.replace("Second as checker", "second as chequer"))
    assert re.search("line 8.*did you mean 'checker'", lab.mistake("duet", half, "--modes", mode))
    mode.write_text(text.replace("Solve it.", "Solve it., answers: no"))
    assert "gives the answer" in lab.mistake("duet", half, "--modes", mode)
    mode.write_text(text)
    assert by_mode(lab.json("duet", half, "--modes", mode, *ONCE))["checked"]["right"] == 1
    assert [briefing(it)[:5] for it in model.requests] == ["Solve", "Check", "Solve"]


def test_a_condition_teaches_by_the_classrooms_turn_without_the_solution(lab, model, half):
    numbered(model)
    assert "--teacher needs" in lab.mistake(
        "duet", half, "--modes", "reciprocal", "--teacher", "V1"
    )
    options = ("--modes", "teacher-student", "--teacher", "V1,V2,plain", "--rounds", 2)
    printed = lab.json("duet", half, *options, *ONCE)
    assert [*by_mode(printed)] == [f"teacher-student{it}" for it in (" (V1)", " (V2)", "")]
    student, tracer, tutor = map(json.dumps, model.requests[:3])
    assert "half of 7" in student
    assert "features" in tracer
    assert "teaching_notes" in tutor
    assert "7/2" not in json.dumps(model.requests)
    assert lab.items[0]["result"]["lines"][2]["turn"]["selection"]["intents"]


def test_right_wrong_unanswered_and_failed_attempts_are_counted_apart(lab, model, tmp_path):
    said = {
        1: Says(r"<think>\boxed{9}</think> It is $\boxed{\dfrac{2}{4}}$."),
        2: Says("So the half is 1, I think."),
        3: Says(r"\boxed{2}"),
        4: Says("I cannot do this."),
        5: Says("Hmm, no idea"),  # The model that copies out answers solves this one itself.
        6: Says(rf"\boxed{{{'9' * 2000}}}"),
        7: Fails(500),
        8: Says("I ran out of", finish="length"),
        9: Says("It is 4.5"),
    }
    copied = {2: Says(r"\boxed{1}"), 5: Says(r"\boxed{2.5}"), 9: Fails(500)}

    def number(body):
        return int(re.search(r"half of (\d)", json.dumps(body))[1])

    model.rule = agents(
        lambda it: said[number(it)], lambda it: copied.get(number(it), Says("NONE"))
    )
    file = written(tmp_path / "nine.jsonl", *map(problem, said))
    printed = lab.json("duet", file, "--modes", "single", *ONCE)
    (single,) = printed["modes"]
    counts = [single[it] for it in ("right", "wrong", "too_large", "no_answer", "failed")]
    assert counts == [2, 2, 1, 3, 2]
    assert single["accuracy"] == pytest.approx(100 * 2 / 7)
    assert {number(it) for it in model.requests if is_extraction(it)} == {2, 4, 5, 8, 9}

    said[7], copied[9] = Says(r"\boxed{3.5}"), Says(r"\boxed{4.5}")
    again = lab.json("duet", file, "--modes", "single", "--retry-failed", *ONCE)
    assert (again["modes"][0]["right"], again["failures"]) == (4, [])


def test_gsm8k_is_marked_by_the_number_after_its_working(lab, model):
    model.rule = agents(lambda body: Says(r"$\boxed{18}$"))
    printed = lab.json("duet", FOLDER / "gsm8k-shape.jsonl", "--modes", "single", *ONCE)
    assert (by_mode(printed)["single"]["right"], printed["warnings"]) == (2, [])


def test_a_reference_that_cannot_be_read_is_named(lab, model, tmp_path):
    model.rule = agents(lambda body: Says(r"$\boxed{18}$"))
    file = written(tmp_path / "own.jsonl", problem(7), problem(36, answer="about 18"))
    printed = lab.json("duet", file, "--modes", "single", *ONCE)
    assert by_mode(printed)["single"]["unreadable"] == 1
    (warning,) = printed["warnings"]
    assert "could not be read" in warning
    assert "own.jsonl, line 2" in warning


def test_a_mode_with_no_mark_has_no_accuracy_and_text_stays_text(lab, model, tmp_path):
    hostile = "<script>alert(1)</script>"
    model.rule = agents(lambda it: Says(hostile) if "good at" in briefing(it) else Says(""))
    file = written(tmp_path / "one.jsonl", problem(1, subject=hostile))
    modes = by_mode(lab.json("duet", file, "--modes", "single,peer-to-peer", *ONCE))
    assert (modes["single"]["accuracy"], modes["peer-to-peer"]["accuracy"]) == (0, None)
    assert hostile not in (lab.out / "report.html").read_text()
    assert re.search(r"peer-to-peer +failed", lab("runs", "report", lab.out).stdout)


def test_a_message_that_met_the_token_limit_is_marked_and_reported(lab, model, half):
    model.rule = agents(lambda body: Says(r"It is $\boxed{3.5}$, because", finish="length"))
    printed = lab.json("duet", half, "--modes", "single", *ONCE)
    assert printed["modes"][0]["right"] == 1
    assert printed["warnings"][0].startswith("In 1 attempt, a message was cut off")
