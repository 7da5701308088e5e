from datetime import UTC

import pandas
import pyreadstat
import pytest

from app.export.columns import TABLES
from tests.export.stored import START
from tests.support.cases import STUDENT_TEXTS

pytestmark = pytest.mark.slow

each_format = pytest.mark.parametrize("name", ["spss", "stata"])
LONG = "a_name_of_all_thirty_two_letter"


@pytest.fixture
def database_url():
    return None


def read(stored, name, table, **options):
    suffix, reader = {"spss": ("sav", pyreadstat.read_sav), "stata": ("dta", pyreadstat.read_dta)}[
        name
    ]
    frame, about = reader(stored.out / f"{table}.{suffix}", **options)
    return frame.astype(object).where(frame.notna(), None).to_dict("list"), about


@each_format
def test_a_student_is_one_labelled_row(stored, name, monkeypatch):
    monkeypatch.setattr("app.export.rows._STUDENTS_AT_ONCE", 2)
    items = [
        {"id": "if", "text": "Était-ce\nutile ?", "scale": ["Non", "Très"]},
        {"id": "status", "text": "Anything else?", "free_text": True, "optional": True},
    ]
    stored.version(items, posttest=[{"id": "mean", "text": "The mean?", "answer": "4"}])
    stored.session("a", ["Hi"], {"if": "2", "status": "NA"}, posttest={"mean": "8/2"})
    stored.session("b", condition="V2", status="timed_out", posttest={"mean": "007"})
    stored.session("c", condition="", problem="", status="declined")
    stored.export(name, "csv")
    data, about = read(stored, name, "sessions")

    own = list(stored.table("sessions.csv")[0])
    assert list(data) == [*own, "q_if", "q_status", "post_mean", "postans_mean"]
    assert (data["q_if"], data["q_status"]) == ([2, None, None], ["NA", "", ""])
    assert data["post_mean"] == data["posttest_score"] == [1, 0, None]
    assert data["postans_mean"] == ["8/2", "007", ""]
    assert (data["n_turns"], data["pf_score"]) == ([1, 0, None], [None] * 3)
    first, _, on_paper = data["started_at"]
    assert (round(first.replace(tzinfo=UTC).timestamp(), 3), on_paper) == (START.timestamp(), None)

    labels, values = about.column_names_to_labels, about.variable_value_labels
    assert all(labels.values())
    assert (labels["q_if"], labels["post_mean"]) == ("Était-ce utile ?", "Right: The mean?")
    assert (values["q_if"], values["post_mean"]) == ({1: "Non", 2: "Très"}, {0: "no", 1: "yes"})
    assert (data["condition"], values["condition"]) == ([1, 2, None], {1: "V1", 2: "V2"})
    assert [values["status"][it] for it in data["status"]] == ["finished", "timed_out", "declined"]
    if name == "spss":
        assert about.variable_measure["q_if"] == "ordinal"


@each_format
def test_text_comes_back_as_far_as_the_format_allows(stored, name):
    texts = [*STUDENT_TEXTS, "nan", "平均" * 700, "a " * 999 + "b", " both ", "平" * 20_000]
    stored.version()
    stored.session("s", texts)
    stored.export(name)
    data, _ = read(stored, name, "turns")
    assert data["turn"] == list(range(1, len(texts) + 1))
    assert data["justification"] == data["features"] == [""] * len(texts)
    if name == "spss":
        assert data["student_text"] == [*texts[:-2], " both", "平" * 10_921 + "…"]
    else:
        assert data["student_text"] == texts
        assert list(pandas.read_stata(stored.out / "turns.dta")["student_text"]) == texts


@each_format
def test_names_and_labels_fit_the_format(stored, name):
    scale = [f"{number}{'é' * 190}" for number in range(101)]
    items = [{"id": LONG + end, "text": "平" * 2000, "scale": scale} for end in "ab"]
    items += [{"id": f"note{end}", "text": "Say", "free_text": True} for end in range(12)]
    stored.version(items)
    notes = {f"note{end}": f"{end} {'word ' * 300}." for end in range(12)}
    stored.session("s", responses={LONG + "a": "101", LONG + "b": "1", **notes})
    stored.export(name)
    data, about = read(stored, name, "sessions")
    first, second = f"q_{LONG}"[:32], f"q_{LONG}"[:30] + "_2"
    assert (data[first], data[second]) == ([101], [1])
    assert {item: data[f"q_{item}"][0] for item in notes} == notes
    assert about.column_names_to_labels[first] == "平" * {"spss": 84, "stata": 79}[name] + "…"
    kept = {"spss": 57, "stata": 147}[name]
    assert about.variable_value_labels[second][101] == "100" + "é" * kept + "…"


@each_format
def test_an_item_with_new_words_or_labels_is_another_variable(stored, name):
    for text, options in (("Best?", "ab"), ("Best?", "ab"), ("Best?", "ba"), ("Worst?", "ba")):
        stored.version([{"id": "pick", "text": text, "options": list(options)}])
        stored.session(f"s{stored.latest}", responses={"pick": "1"})
    stored.export(name)
    data, about = read(stored, name, "sessions", apply_value_formats=True)
    assert [data[f"q_pick_v{version}"] for version in (1, 3, 4)] == [
        ["a", "a", None, None],
        [None, None, "b", None],
        [None, None, None, "b"],
    ]
    assert about.column_names_to_labels["q_pick_v4"] == "Worst?"


@each_format
def test_a_draft_with_no_design_has_empty_tables(stored, name):
    stored.export(name)
    for table in TABLES:
        assert read(stored, name, table.name)[0] == {column: [] for column in table.header}
