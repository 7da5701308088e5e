"""What holds of any study."""

import csv
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.analysis.written import Written

STUDENTS = st.lists(
    st.fixed_dictionaries(
        {
            "condition": st.sampled_from(["V1", "V2", "V3"]),
            "problem": st.sampled_from(["consistency", "country"]),
            "class_id": st.sampled_from(["a", "b", None]),
            "status": st.sampled_from(["finished", "finished", "active", "withdrawn", "declined"]),
            "pf_score": st.sampled_from([None, 0, 4 / 3, 8 / 3]) | st.floats(0, 4),
            "n_rsms": st.none() | st.integers(0, 10_000),
            "pretest_score": st.none() | st.integers(0, 2),
            "posttest_score": st.none() | st.integers(0, 2),
        }
    ),
    min_size=1,
    max_size=16,
)


@pytest.mark.slow
@settings(max_examples=40)
@given(STUDENTS, st.randoms(), st.sampled_from(";\t"), st.sampled_from(["utf-16", "utf-8-sig"]))
def test_the_numbers_are_finite_and_survive_sorting_and_saving(students, chance, between, encoding):
    with tempfile.TemporaryDirectory() as folder:
        export = Written(Path(folder) / "export")
        for student in students:
            export.student(**student)
        results = export.results()
        with (export.folder / "sessions.csv").open(newline="") as file:
            header, *rows = csv.reader(file)
        chance.shuffle(rows)
        lines = (between.join(it[::-1]).replace(".", ",").upper() for it in [header, *rows])
        export.file("sessions.csv", *lines, encoding=encoding)
        assert export.results() == results

    assert json.loads(results.as_json())["format"] == 1  # It refuses NaN.
    for it in (*results.comparisons, *results.models):
        assert it.note if it.p is None else 0 <= it.p <= 1 and abs(it.t) < 1e8
    for arm in results.flow.arms:
        assert arm.assigned - arm.withdrawn - sum(arm.excluded.values()) == arm.analysed
