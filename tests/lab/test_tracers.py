import json

import pytest

from app.lab.tracers.setup import USUAL
from tests.support.lab import playing
from tests.support.model_server import Says, traced


@pytest.fixture
def labels(tmp_path):
    def write(*lines):
        usual = {"problem": "country", "tutor": "What next?"}
        (file := tmp_path / "labels.jsonl").write_text(
            "\n".join(json.dumps(usual | it) for it in lines)
        )
        return file

    return write


def asked(body):
    return body["messages"][-1]["content"].split("<student>\n")[-1].split("\n")[0]


def test_tracers_are_scored_side_by_side(lab, model, labels):
    said = {"one": ("ad", "a"), "two": ("g", "gm"), "three": ("c", "f"), "four": ("f", None)}

    def tracer(body):
        labelled, answer = said[asked(body)]
        return (
            traced(labelled) if body["model"] == "best" else traced(answer) if answer else Says("?")
        )

    model.rule = playing(tracer=tracer)
    file = labels(*({"student": text, "features": it[0]} for text, it in said.items()))
    printed = lab.json(
        "tracer", "compare", file, "--tracers", "full:best,full", "--price", "best=1/0"
    )
    best, full = printed["tracers"]
    assert best["micro"] == {"precision": 1, "recall": 1, "f1": 1}
    assert best["ci95"]["f1"] == pytest.approx([0.025**0.25, 1])
    # The message that it failed on is no miss.
    assert (full["micro"], full["failed"]) == ({"precision": 0.5, "recall": 0.5, "f1": 0.5}, 1)
    assert full["features"]["d"] == {"precision": None, "recall": 0, "f1": 0, "support": 1}
    assert full["f1_less_the_first"]["difference"] == -0.5
    assert full["ci95"]["f1"][0] < 0.5 < full["ci95"]["f1"][1]
    assert full["wrong"][2] == {"where": "labels.jsonl, line 3", "labelled": "c", "traced": "f"}
    assert best["per_1000_messages"] == {"tokens": 127_000, "cost": pytest.approx(0.12)}
    assert full["per_1000_messages"]["cost"] is None
    assert "full missed incomplete (d)." in (lab.out / "report.html").read_text()


def test_a_session_is_traced_as_a_lesson_traces_it_and_stays_off_the_staff_page(lab, model, labels):
    lines = [{"student": f"idea {n}", "tutor": f"ask {n}", "turn": n} for n in (5, 4, 3, 2, 1)]
    lines[1]["turn"] = 4.0
    file = labels(*(it | {"session_id": "s_1", "features": "m"} for it in lines))
    printed = lab("tracer", "compare", file, "--tracers", "full,short-memory").stdout
    assert "in the paper 0.64 0.75 0.68" in " ".join(printed.split())
    full, short = (json.dumps(it["messages"][1:]) for it in model.requests if asked(it) == "idea 5")
    assert full.index("ask 1") < full.index("idea 1") < full.index("ask 2") < full.index("idea 4")
    assert ("idea 2" in short, "idea 3" in short) == (False, True)
    assert '\\"m\\"' not in full
    assert json.loads(lab("runs", "list", "--json").stdout) == {"runs": []}


def test_the_fast_tracer_needs_no_model_and_scores_as_its_own_test_does(lab, labels, monkeypatch):
    for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY"):
        monkeypatch.delenv(name)
    file = labels(
        {"student": "How do I even start?", "features": "g"},
        {"student": "What does quota mean?", "features": "hm"},
    )
    (fast,) = lab.json("tracer", "compare", file, "--tracers", "fast")["tracers"]
    own = json.loads(lab("tracer", "test", file, "--json").stdout)
    assert 0 < fast["micro"]["f1"] == own["micro"]["f1"] < 1


@pytest.mark.parametrize(
    ("line", "tracers", "said"),
    [
        ({"features": "z"}, "full", "labels.jsonl, line 2"),
        ({"problem": "nowhere"}, "full", "labels.jsonl, line 2"),
        ({}, "ful", "did you mean 'full'?"),
        ({}, "V2", "has no tracer"),
    ],
)
def test_a_mistake_is_named_before_any_call(lab, model, labels, line, tracers, said):
    good = {"student": "help", "features": "g"}
    assert said in lab.mistake("tracer", "compare", labels(good, good | line), "--tracers", tracers)
    assert model.requests == []


def test_features_first_is_a_usual_tracer_and_a_begun_run_keeps_its_own(lab, model, labels):
    file = labels({"student": "How?", "features": "d"})
    model.rule = playing(tracer=lambda body: Says('{"features": ["d"], "justification": ""}'))
    (first,) = lab.json("tracer", "compare", file, "--tracers", "features-first")["tracers"]
    assert (first["micro"]["f1"], [body["stream"] for body in model.requests]) == (1, [True])
    assert lab.json("tracer", "compare", file)["tracers"] == [first]
    assert "features-first" in USUAL
