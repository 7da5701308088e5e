"""Points, subscales and reversed items, in each format."""

import pyreadstat
import pytest

from tests.support.answers import SHAPES

TEST = [
    {"id": "a", "text": "Half of 1?", "answer": "1/2", "points": 0.1, "subscale": "sums"},
    {"id": "b", "text": "A root of 4?", "answer": ["2", "-2"], "points": 0.2, "subscale": "sums"},
    SHAPES | {"points": 2},
]
SCALE = {"scale": ["No", "Partly", "Mostly", "Yes"], "subscale": "interest", "optional": True}
ITEMS = [
    {"id": "fun", "text": "It was fun.", **SCALE},
    {"id": "dull", "text": "It was dull.", "reversed": True, **SCALE},
    {"id": "again", "text": "I would do it again.", **SCALE},
    {"id": "hard", "text": "It was hard.", "scale": ["No", "Yes"]},
]


@pytest.fixture
def database_url():
    return None


def test_points_and_subscales_reach_every_file(stored):
    stored.version(ITEMS, pretest=TEST, posttest=TEST)
    stored.session(
        "s",
        pretest={"a": "0.5", "b": "-2", "shapes": "1"},
        posttest={"a": "half or so, I guess", "b": "2", "shapes": "1 3"},
        responses={"fun": "3", "dull": "1", "hard": "2"},
    )
    stored.export()
    rows = stored.table("outcomes.csv", "outcome value out_of undecided")
    outcomes = {name: rest for name, *rest in rows}
    assert outcomes["pretest"] == ["0.3", "2.3", "0"]
    assert outcomes["pretest_sums"] == ["0.3", "0.3", "0"]
    assert outcomes["posttest_sums"] == ["0.2", "0.3", "1"]
    assert outcomes["posttest_recall"] == ["2", "2", "0"]
    assert outcomes["gain"] == ["1.9", "2.3", "1"]
    assert outcomes["interest"] == ["3.5", "", ""]
    assert stored.table("responses.csv", "item value subscale scored") == [
        ("dull", "1", "interest", "4"),
        ("fun", "3", "interest", "3"),
        ("hard", "2", "", ""),
    ]
    assert stored.table("tests.csv", "answer kind subscale points")[-1] == (
        *("Square | Kite", "choice", "posttest_recall", "2"),
    )
    for read, name in ((pyreadstat.read_sav, "sav"), (pyreadstat.read_dta, "dta")):
        (row,) = read(stored.out / f"sessions.{name}")[0].to_dict("records")
        assert (row["pretest_score"], row["posttest_score"]) == (0.3, 2.2)
        assert (row["post_b"], row["postpts_b"], row["preans_shapes"]) == (1, 0.2, "Square")
    assert "In the subscale interest, reversed." in (stored.out / "codebook.md").read_text("utf-8")


def test_a_question_of_another_kind_mends_no_key(stored):
    stored.version(posttest=TEST[:1])
    stored.session("s", posttest={"a": "0.5"})
    stored.version(posttest=[{"id": "a", "text": "Half of 1?", "open": "1 for a reason."}])
    stored.export("csv")
    assert stored.table("tests.csv", "kind correct") == [("value", "1")]
