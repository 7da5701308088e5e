import json

import pytest
from typer.testing import CliRunner

from app.cli.tracer import commands
from app.content.problem import load_problem
from app.errors import UserError
from app.stats.f1 import F1Score, score
from app.study.demo import demo_design
from app.tutor.fast.labelled import EXAMPLES, example_files, read_labelled
from app.tutor.fast.tracer import load_tracer


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False).stdout


def written(path, *lines):
    path.write_text("".join(json.dumps(it) + "\n" for it in lines))
    return path


def line(student="hi", features="", problem="country"):
    return {"problem": problem, "tutor": "Well?", "student": student, "features": features}


def test_scores_count_letters():
    pairs = [("ac", "a"), ("", "cg"), ("g", "g")]
    assert score(pairs) == F1Score(precision=2 / 3, recall=1 / 2, f1=4 / 7, support=4)
    assert score(pairs, "c") == F1Score(0, 0, 0, 1)
    assert score(pairs, "m") == F1Score(None, None, None, 0)


def test_every_bundled_example_can_be_read():
    assert len(read_labelled(example_files())) > 5000


def test_it_is_scored_as_a_table_or_as_json(tmp_path):
    labels = written(
        tmp_path / "labels.jsonl",
        line("how do i start?", ["G"]),
        line("what is a quota?", "l"),
        line("Je ne sais pas", "j", "sale"),
    )
    result = json.loads(run("test", labels, "--json"))
    assert result["features"]["g"]["recall"] == 1
    assert result["features"]["k"]["support"] == 1  # The problem is well-structured.
    assert (result["micro"]["support"], result["unsure_share"]) == (4, 1 / 3)
    assert "micro average" in run("test", tmp_path)


def test_retraining_learns_a_studys_labels_and_is_repeatable(tmp_path, monkeypatch):
    few = [EXAMPLES / "paint-a.jsonl", EXAMPLES / "tanks-a.jsonl"]
    monkeypatch.setattr("app.tutor.fast.labelled.example_files", lambda: few)
    labels = written(tmp_path / "labels.jsonl", *(line(f"wombat {n}", "l") for n in range(20)))
    for name in ("one.npz", "two.npz"):
        assert "and 20 of yours" in run("train", "--out", tmp_path / name, labels)
    assert (tmp_path / "one.npz").read_bytes() == (tmp_path / "two.npz").read_bytes()
    [new] = read_labelled([written(tmp_path / "new.jsonl", line("a wombat"))])
    assert load_tracer(tmp_path / "one.npz").read(new.conversation).features == "l"


def test_training_never_writes_over_labels(tmp_path):
    with pytest.raises(UserError, match=r"must name a \.npz file"):
        run("train", "--out", written(tmp_path / "labels.jsonl", line()))
    (own := tmp_path / "data.npz").write_text("Mine.")
    with pytest.raises(UserError, match="a file that is not a tracer"):
        run("train", "--out", own)
    assert own.read_text() == "Mine."


def test_an_export_brings_its_own_problems_and_must_use_the_papers_letters(tmp_path, settings):
    design = demo_design(settings).model_dump(mode="json")
    design["problems"] = [load_problem("sale").model_dump() | {"id": "country"}]
    written(tmp_path / "designs.jsonl", {"version": 1, "design": design})
    labels = written(tmp_path / "labels.jsonl", line())
    assert read_labelled([labels])[0].problem.title == load_problem("sale").title

    steering = next(it for c in design["conditions"] if (it := c["tutor"].get("steering")))
    steering["strategy"]["features"]["a"]["description"] = "sings."
    written(tmp_path / "designs.jsonl", {"version": 1, "design": design})
    with pytest.raises(UserError, match="gives the letter a a meaning of its own"):
        read_labelled([labels])


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([line(), line(features="az")], "line 2: the fast tracer knows only a to m"),
        ([line(problem="contry")], "line 1: There is no problem"),
        ([{"problem": "country", "student": "hi"}], "line 1: .*features"),
        ([], "holds no labelled messages"),
    ],
)
def test_a_mistake_in_the_labels_is_named(tmp_path, lines, message):
    with pytest.raises(UserError, match=message):
        run("test", written(tmp_path / "labels.jsonl", *lines))
