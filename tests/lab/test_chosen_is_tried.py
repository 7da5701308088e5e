"""A run tries what was chosen, and its report says what that was."""

import json

import pytest

from app.content.problem import load_problem
from app.lab.duet.mode import MODES
from app.tutor.strategies.strategy import STRATEGIES
from tests.support import duet, moments
from tests.support.lab import calls_by, playing
from tests.support.marking import Marking, mark
from tests.support.model_server import Says, traced
from tests.support.school import on_sqlite
from tests.support.staff import fields_of, words
from tests.support.study import Study

BRIEF = ("--conversations", 1, "--turns", 1)
MINE = {"name": "Mine", "based_on": "V1", "strategy": "mine"}
FROZEN, EDITED = "Speak of the walrus.", "Speak of the heron."


def save_strategy(lead, instruction):
    """In the workbench, as `mine`."""
    strategy = {
        "name": "mine",
        "intents": {"speak": {"instruction": instruction}},
        "start": ["speak"],
        "arrows": [{"from": "any", "when": "always", "to": "speak"}],
    }
    saved = lead.get("/staff/strategies/mine")
    fields = fields_of(lead.upload("strategies", json.dumps(strategy).encode()))
    if saved.status_code == 200:
        fields |= {"opened": fields_of(saved)["opened"], "name": "mine"}
    answer = lead.submit("/staff/strategies/-/save", fields)
    assert answer.status_code < 300, words(answer)


def told(model):
    """Each model that got one of the two instructions, with that instruction."""
    return {
        (body["model"], instruction)
        for body in model.requests
        for instruction in (FROZEN, EDITED)
        if instruction in json.dumps(body)
    }


def report_of(lab):
    stored = json.loads((lab.out / "report.json").read_text())["report"]
    return json.dumps(stored, ensure_ascii=False)


@on_sqlite
def test_a_frozen_study_is_simulated_with_its_frozen_strategy_on_any_model(school, lab, model):
    save_strategy(school.lead, FROZEN)
    Study(school, conditions=[MINE, "V2"])
    save_strategy(school.lead, EDITED)
    school.lead.upload("conditions", b"name: Today\nstrategy: mine")

    for name, options, expected in [
        ("as frozen", (), {("scripted", FROZEN)}),
        ("on another", ("--tutor-model", "other"), {("other", FROZEN)}),
        ("one arm", ("--tutor-model", "other", "--conditions", "mine"), {("other", FROZEN)}),
        (
            "beside a new one",
            ("--tutor-model", "other", "--conditions", "Mine,Today"),
            {("other", FROZEN), ("other", EDITED)},
        ),
    ]:
        lab.out, model.requests = lab.out.with_name(name), []
        printed = lab.json("simulate", "mine", *BRIEF, *options)
        assert told(model) == expected, name
    fingerprints = {arm["strategy"]["fingerprint"] for arm in printed["arms"].values()}
    assert len(fingerprints) == 2
    assert all(fingerprint in report_of(lab) for fingerprint in fingerprints)


@on_sqlite
def test_another_tutors_model_leaves_a_frozen_arm_its_own_tracers_model(school, lab, model):
    own = {"name": "Own", "based_on": "V1", "model": "large", "tracer_model": "small"}
    Study(school, conditions=[own, "V4"], language="fr")
    arms = lab.json("simulate", "mine", *BRIEF, "--tutor-model", "other")["arms"]
    assert [(arm["model"], arm["tracer_model"]) for arm in arms.values()] == [
        ("other", "small"),
        ("other", "other"),
    ]
    assert {body["model"] for body in calls_by(model, "tracer")} == {"small", "other"}
    assert {body["model"] for body in calls_by(model, "selector")} == {"other"}


@on_sqlite
def test_moments_are_replayed_with_the_frozen_strategy_on_each_model(school, lab, model):
    save_strategy(school.lead, FROZEN)
    # An arm may have the name of a bundled prompt.
    lesson = Marking(school, conditions=[MINE | {"name": "plain"}])
    mark(lesson.teacher, lesson.chat(0, "I'm stuck"), 1, "scaffolding")
    save_strategy(school.lead, EDITED)

    model.rule, model.requests = moments.replaying(tracer=lambda body: traced("g")), []
    lab.json("moments", "run", "--study", "mine", "--tutors", "plain", "--tutor-model", "a,b")
    assert told(model) == {("a", FROZEN), ("b", FROZEN)}
    assert "plain on a is steered by the strategy mine" in report_of(lab)
    assert "Model: plain on a has the model a; plain on b has the model b." in report_of(lab)


@on_sqlite
def test_a_frozen_study_is_rehearsed_with_its_frozen_strategy(school, lab, model):
    save_strategy(school.lead, FROZEN)
    Study(school, conditions=[MINE])
    save_strategy(school.lead, EDITED)
    small = ("--url", school.url, "--students", 1, "--turns", 1, "--pause", 0)
    lab.json("rehearse", "mine", *small, "--tutor-model", "scripted")
    assert told(model) == {("scripted", FROZEN)}
    assert "Mine is steered by the strategy mine, with" in report_of(lab)


@on_sqlite
def test_a_rehearsal_refuses_a_model_that_no_condition_would_get(school, lab):
    Study(school, "draft", conditions=[{"name": "V2", "model": "own"}])
    assert "each condition names its own" in lab.mistake("rehearse", "mine", "--tutor-model", "x")


@pytest.mark.parametrize(
    ("command", "idle"),
    [
        ("duet --modes single --tutor-model x", "--tutor-model"),
        ("duet --modes first.yaml --student-model x", "--student-model"),
        ("duet --modes single --rounds 2", "--rounds"),
        ("moments run --tutors human --tutor-model x", "--tutor-model"),
        ("moments run --tutors human --student-model x", "--student-model"),
        ("tracer compare labels.jsonl --tracers fast,full:own --model x", "--model"),
    ],
)
def test_an_option_that_would_have_no_effect_is_refused(lab, model, tmp_path, command, idle):
    alone = (MODES / "single.yaml").read_text()
    (tmp_path / "first.yaml").write_text(alone.replace("second as", "first as"))
    line = {"problem": "country", "tutor": "Well?", "student": "Hm", "features": "g"}
    (tmp_path / "labels.jsonl").write_text(json.dumps(line))
    assert lab.mistake(*command.split()).startswith(f"{idle} would have no effect, because")
    assert (model.requests, lab.out.exists()) == ([], False)


@pytest.mark.parametrize(
    "command",
    [
        "duet --modes single --student-model x",
        "duet --modes single,reciprocal --tutor-model x --rounds 2",
        "duet --modes single --tutor-model x --student-model x --judge-model x",
        "moments run --tutors human --tutor-model x --student-model x --judge-model x",
    ],
)
def test_options_that_take_effect_are_taken_and_so_are_all_three_models(lab, command):
    assert lab.json(*command.split(), "--estimate")["items"] > 0


@pytest.mark.parametrize(
    ("keys", "score"),
    [
        ({"name": "V1", "strategy": "socratic"}, None),
        ({"name": "V1", "strategy": "edited.yaml"}, None),
        ({"name": "V1", "tracer": "short-memory"}, None),
        ({"name": "V1", "answer_guard": True}, None),
        ({"name": "V1", "temperature": 0.2}, None),
        ({"name": "V2", "intents_from": "nowhere", "prompt": "Be gentle."}, None),
        ({"name": "V2", "intents_from": "nowhere", "sees_solution": False}, None),
        ({"name": "V4", "intents_from": "model", "selector_intents": ["hint"]}, None),
        ({"name": "V1", "intents_from": "nowhere"}, 1.33),
        ({"name": "Steered", "model": "other"}, 3.67),
        ({"name": "Constant", "strategy": "constant-released"}, 4.00),
    ],
)
def test_the_papers_figures_go_by_what_an_arm_is_and_not_by_its_name(lab, tmp_path, keys, score):
    papers = (STRATEGIES / "productive-failure.yaml").read_text()
    (tmp_path / "edited.yaml").write_text(papers.replace("when: l or m", "when: l"))
    (tmp_path / "arm.yaml").write_text(json.dumps(keys))
    options = ("--conditions", "arm.yaml", "--problems", "consistency", "--limit", 0)
    theirs = [figure["mean"] for figure in lab.json("simulate", *options)["paper"]]
    assert theirs[1:] == ([] if score is None else [score])
    assert ("Puech" in report_of(lab)) == (score is not None)


def test_a_report_says_whose_figures_it_prints_and_what_each_arm_got(lab, tmp_path):
    (tmp_path / "a.yaml").write_text("name: Steered")
    (tmp_path / "b.yaml").write_text("name: Gentle\nintents_from: nowhere\nprompt: Be gentle.")
    lab.json("simulate", "--conditions", "a.yaml,b.yaml,V2", "--limit", 0)
    report = report_of(lab)
    for said in (
        '''"paper's V1", "2.34"''',
        "Steered has its instructions after the student's message, and the paper's had them in",
        "Steered is steered by the strategy “Productive Failure” (productive-failure), with",
        "Gentle is not steered, with the base prompt “Be gentle.”",
        "V2 is not steered, with the usual base prompt",
        "How they differ. Steering: Steered has intents from a strategy's graph; Gentle and V2",
    ):
        assert said in report


def test_the_papers_figures_are_not_for_another_problem_with_its_id(lab, tmp_path):
    other = load_problem("country").model_dump(mode="json") | {"id": "consistency"}
    (tmp_path / "other.yaml").write_text(json.dumps(other))
    assert lab.json("simulate", "--problems", "other.yaml", "--limit", 0)["paper"] == []


def test_the_papers_study_keeps_its_figures_on_the_embedded_model(lab):
    printed = lab.json("simulate", "--tutor-model", "@embedded", "--limit", 0)
    assert len(printed["paper"]) == 12


def test_a_modes_figure_goes_by_its_roles_and_a_teacher_is_described(lab, model, tmp_path):
    model.rule = duet.agents(lambda body: Says(r"$\boxed{1}$"))
    alone = (MODES / "single.yaml").read_text()
    (tmp_path / "a.yaml").write_text(alone.replace("name: single", "name: alone"))
    (tmp_path / "b.yaml").write_text(alone.replace("step by step", "in your head"))
    options = ("--modes", "a.yaml,b.yaml,teacher-student", "--teacher", "plain,V2", "--limit", 0)
    assert {mode["mode"]: mode["published"] for mode in lab.json("duet", *options)["modes"]} == {
        "alone": 47.43,
        "single": None,
        "teacher-student": 52.33,
        "teacher-student (V2)": None,
    }
    said = "teacher-student (V2) is not steered, with the usual base prompt, no solution in its"
    assert said in report_of(lab)


@on_sqlite
@pytest.mark.parametrize("state", ["draft", "open"])
@pytest.mark.parametrize("keys", [{}, {"start_early": True}])
def test_a_simulation_starts_early_only_where_a_condition_asks(school, lab, model, state, keys):
    Study(school, state, conditions=[{"name": "V1", "tracer": "features-first", **keys}])
    model.rule = playing(tracer=lambda body: Says('{"features": [], "justification": "None."}'))
    lab.json("simulate", "mine", *BRIEF)
    assert ("start_early" in (lab.out / "settings.json").read_text()) is bool(keys)
    assert '"justification":"None."' in (lab.out / "items.jsonl").read_text()
