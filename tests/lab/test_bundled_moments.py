"""The bundled moments are balanced, say who wrote them, and match their manifest."""

import hashlib
import json
import re
from collections import Counter
from datetime import date
from pathlib import Path
from statistics import mean

import pytest

from app.moments.moment import Moment
from app.moments.moment_set import MANIFEST_FILE, MOMENTS_FILE, MomentSet, content_hash

FOLDER = Path(__file__).parents[2] / "app/lab/moments/bundled"
LINES = (FOLDER / MOMENTS_FILE).read_bytes()
MANIFEST = json.loads((FOLDER / MANIFEST_FILE).read_bytes())
RECORDS = [json.loads(line) for line in LINES.splitlines()]
MOMENTS = tuple(map(Moment.model_validate, RECORDS))
NEEDS = ("scaffolding", "rigor")


def grade(moment):
    return int(re.fullmatch(r"Grade (\d)\. Topic: [^.]+\.", moment.student.context)[1])


def test_the_manifest_holds_the_hashes_of_the_lines():
    assert MANIFEST["record_count"] == len(RECORDS)
    assert MANIFEST["file_sha256"] == hashlib.sha256(LINES).hexdigest()
    assert MANIFEST["content_hash"] == content_hash(RECORDS)


def test_the_files_are_as_an_export_would_write_them():
    again = MomentSet(MANIFEST["name"], MOMENTS, origin=MANIFEST["provenance"]["origin"])
    for name, written in again.files(date.fromisoformat(MANIFEST["created"])).items():
        assert (FOLDER / name).read_bytes() == written


def test_the_set_and_each_line_say_that_a_model_wrote_them():
    assert MANIFEST["provenance"]["origin"].startswith("Model-written and model-labelled")
    for moment in MOMENTS:
        assert moment.id.startswith("stratl-model-written:")
        assert moment.student.trait.generator_model == "model-written"


def test_each_need_has_three_or_four_moments_in_every_grade():
    counts = Counter((grade(it), it.dimension) for it in MOMENTS)
    assert counts.keys() == {(year, need) for year in range(2, 10) for need in NEEDS}
    assert set(counts.values()) == {3, 4}
    assert set(Counter(map(grade, MOMENTS)).values()) == {7, 8}


def test_the_first_few_are_a_fair_sample():
    assert tuple(it.dimension for it in MOMENTS) == NEEDS * 30
    assert len({grade(it) for it in MOMENTS[:6]}) == 6
    assert len({grade(it) for it in MOMENTS[:8]}) == 8


def test_no_two_share_an_id_a_topic_a_persona_or_a_hint():
    parts = [
        (it.id, it.student.context.partition("Topic")[2], it.student.trait.persona, it.rubric.hint)
        for it in MOMENTS
    ]
    assert [len(set(column)) for column in zip(*parts, strict=True)] == [60] * 4


def test_each_is_cut_after_the_student_and_goes_on_with_the_tutor():
    for moment in MOMENTS:
        cut, after = len(moment.context), moment.student.reference.splitlines()
        assert 4 <= cut <= 10
        assert moment.context[-1].role == "student"
        assert 4 <= len(after) <= 6
        assert after[0].startswith(f"Turn {cut + 1}. TUTOR: ")


@pytest.mark.parametrize("lines", [slice(None), slice(-1, None)], ids=["all", "the last"])
def test_length_does_not_give_the_need_away(lines):
    def words(moment):
        return sum(len(line.text.split()) for line in moment.context[lines])

    scaffolding, rigor = (mean(words(it) for it in MOMENTS if it.dimension == n) for n in NEEDS)
    assert scaffolding == pytest.approx(rigor, rel=0.1)
