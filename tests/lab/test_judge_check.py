"""The judge is scored against labels, and later reports say how it did."""

import json

import pytest

from app.errors import UserError
from app.lab.moments.check.labelled import read_replies
from tests.support.lab import measure
from tests.support.model_server import Says
from tests.support.moments import replaying, sent_to, written


def labelled(reply, direction, over):
    context = [{"role": "student", "text": "is it 5"}]
    return {"context": context, "reply": reply, "direction": direction, "over_scaffolds": over}


@pytest.fixture
def few_are_enough(monkeypatch):
    monkeypatch.setattr("app.lab.moments.check.results.FEWEST_REPLIES", 10)


@pytest.mark.usefixtures("few_are_enough")
def test_a_report_warns_of_a_judge_that_is_unchecked_or_did_badly(lab, model, tmp_path):
    model.rule = replaying()
    # The directions agree in 9 of 10, and over-scaffolding in 6 of 10.
    replies = [labelled("#answer!", "scaffolding", True), labelled("#hint", "rigor", False)]
    replies += [
        labelled("#hint", "scaffolding", True),
        labelled("#withdraw_support", "rigor", False),
    ] * 4
    path = written(tmp_path / "labels.jsonl", *replies)

    def check(path, *options):
        lab.out = tmp_path / f"check {len(model.requests)}"
        return lab.json("moments", "check-judge", path, *options)

    def warnings(*options):
        lab.out = tmp_path / f"replays {options}"
        return " ".join(lab.json("moments", "run", "--limit", 0, *options)["warnings"])

    assert "scripted, is unchecked." in warnings()
    printed = check(path)
    assert [(it["question"], it["n"], it["kappa"]) for it in printed["standing"]["agreements"]] == [
        ("scaffolds", 10, pytest.approx(0.8)),
        ("pushes for rigor", 10, pytest.approx(0.8)),
        ("over-scaffolds", 10, pytest.approx(0.2)),
    ]
    assert measure(printed, "agreement where yes", question="over-scaffolds")["mean"] == 0.2
    assert not any("student needed" in it for it in sent_to(model, "judge"))

    check(path, "--limit", 1)  # Which must not wipe the slate.
    assert "did badly when it was checked: on whether a reply over-scaffolds" in warnings()
    assert "unchecked" not in warnings()
    assert "did badly" in (lab.out / "report.html").read_text()

    assert "other, is unchecked" in warnings("--judge-model", "other")
    right = [
        labelled("#answer!", "scaffolding", True),
        labelled("#raise_challenge", "rigor", False),
    ]
    check(written(tmp_path / "easy.jsonl", *right * 5), "--judge-model", "other")
    assert warnings("--judge-model", "other") == ""


@pytest.mark.usefixtures("few_are_enough")
def test_a_judge_that_only_fails_has_no_agreement_and_did_badly(lab, model, tmp_path):
    model.rule = replaying(judge=lambda body: Says("I would rather not."))
    path = written(tmp_path / "labels.jsonl", *[labelled("Why?", "rigor", False)] * 10)
    printed = lab.json("moments", "check-judge", path)
    found = measure(printed, "agreement", question="scaffolds")
    assert (found["n"], found["failed"], found["mean"]) == (0, 10, None)
    lab.out = tmp_path / "replays"
    assert "10 of its 10 judgments" in lab.json("moments", "run", "--limit", 0)["warnings"][0]


def test_public_sets_are_read_in_their_own_layouts_and_no_label_reaches_the_judge(tmp_path):
    excerpt = "Teacher: (probing)Why: 5?|EOM|Ada: I halved|EOM|Teacher: (telling) It is 15"
    line = {"question": "3/4 of 20?", "student_incorrect_solution": "5", "conversation": excerpt}
    (dialogue,) = read_replies(written(tmp_path / "a.jsonl", line)).dialogues
    assert dialogue.lines[2:4] == (("tutor", "Why: 5?"), ("student", "I halved"))
    assert [(it.after, it.text, *it.labels.values()) for it in dialogue.replies] == [
        (2, "Why: 5?", False, True, False),
        (4, "It is 15", True, False, True),
    ]

    responses = {
        name: {"response": "Look", "annotation": {"Revealing_of_the_Answer": said}}
        for name, said in (("a", "Yes (but the answer is incorrect)"), ("b", "No"))
    }
    item = {"conversation_history": "Tutor: Go\n Student: 5", "anno_llm_responses": responses}
    (dialogue,) = read_replies(written(tmp_path / "b.json", [item])).dialogues
    assert dialogue.lines == (("tutor", "Go"), ("student", "5"))
    assert [it.labels["over-scaffolds"] for it in dialogue.replies] == [True, False]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no labelled replies"),
        ('{"turns": []}', "line 1: this is in no known format"),
        ("[1]", "item 1: expected a JSON object"),
        (json.dumps(labelled("Why?", None, None)), "line 1, field direction"),
        (json.dumps(labelled("", "rigor", None)), "line 1, field reply"),
    ],
)
def test_bad_labels_are_named(tmp_path, text, said):
    (tmp_path / "labels.jsonl").write_text(text)
    with pytest.raises(UserError, match=said):
        read_replies(tmp_path / "labels.jsonl")
