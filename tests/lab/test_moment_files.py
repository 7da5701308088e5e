"""Files of moments as people hand them in, and the rules that read a conversation."""

import json
import random
import zipfile
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.errors import UserError
from app.lab.moments.excerpt import LEFT_OUT, fitted, messages_in, stop_in
from app.lab.results.paired import paired
from app.moments.moment import Moment, MomentLine, lines_in, spoken
from app.moments.moment_set import MANIFEST_FILE, MOMENTS_FILE, MomentSet
from app.moments.reading import read_moments
from tests.support.cases import FOLDER
from tests.support.moments import moment, written

MOMENTS = tuple(Moment.model_validate(moment(it)) for it in ("zoë", "elm"))
FILES = MomentSet("small", MOMENTS).files(date(2026, 1, 1))
SPEAKERS = st.sampled_from(["tutor", "student"])


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=6).map("".join)


def saved(folder, lines=FILES[MOMENTS_FILE], **manifest):
    (folder / MOMENTS_FILE).write_bytes(lines)
    (folder / MANIFEST_FILE).write_text(json.dumps(json.loads(FILES[MANIFEST_FILE]) | manifest))
    return folder


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_set_matches_its_manifest_in_any_encoding_and_with_any_line_ends(tmp_path, encoding):
    lines = FILES[MOMENTS_FILE].decode().replace("\n", "\r\n").encode(encoding)
    assert read_moments(saved(tmp_path, lines)).moments == MOMENTS


def test_a_zip_is_read_and_held_to_its_manifest(tmp_path):
    def zipped(lines):
        with zipfile.ZipFile(tmp_path / "set.zip", "w") as archive:
            archive.writestr(f"set/{MOMENTS_FILE}", lines)
            archive.writestr(f"set/{MANIFEST_FILE}", FILES[MANIFEST_FILE])
            archive.writestr(f"__MACOSX/set/._{MOMENTS_FILE}", "")
        return tmp_path / "set.zip"

    assert read_moments(zipped(FILES[MOMENTS_FILE])) == MomentSet("small", MOMENTS)
    with pytest.raises(UserError, match="does not match its manifest"):
        read_moments(zipped(FILES[MOMENTS_FILE].replace(b"is it 5", b"is it 6")))


@pytest.mark.parametrize(
    "manifest", [{"file_sha256": "0" * 64}, {"content_hash": "0" * 64}, {"record_count": 3}]
)
def test_a_set_that_differs_from_its_manifest_is_refused(lab, model, tmp_path, manifest):
    said = lab.mistake("moments", "run", saved(tmp_path, **manifest) / MOMENTS_FILE)
    assert "does not match its manifest" in said
    assert next(iter(manifest)) in said
    assert model.requests == []


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"dimension": "rapport"}, "line 2, field dimension"),
        ({"dimension": "rigor"}, "line 2, field rubric.gold"),
        ({"context": []}, "line 2, field context"),
        ({"context": [{"turn_number": 1, "role": "parent", "text": "Hi"}]}, "line 2.*role"),
        ({"context": [{"turn_number": 1, "role": "tutor"}]}, r"context\[0\].text: it is missing.$"),
        ({"student": {"reference": "", "trait": {}}}, "line 2, field student.trait.persona"),
        ({"id": moment("ash")["id"]}, "line 2, field id: line 1 has the same id"),
    ],
)
def test_a_malformed_moment_is_named_by_line_and_field(lab, model, tmp_path, change, said):
    path = written(tmp_path / "set.jsonl", moment("ash"), moment("elm") | change)
    with pytest.raises(UserError, match=said):
        read_moments(path)
    assert "line 2" in lab.mistake("moments", "run", path)
    assert model.requests == []


@pytest.mark.parametrize("indent", [None, 2])
def test_the_websites_layout_is_refused_by_name(tmp_path, indent):
    website = json.loads((FOLDER / "website-moments-shape.json").read_bytes())
    (tmp_path / "moments.json").write_text(json.dumps(website, indent=indent))
    with pytest.raises(UserError, match="layout of the TutorMoments website's moments"):
        read_moments(tmp_path / "moments.json")


def test_an_empty_or_overlong_file_is_refused(tmp_path, monkeypatch):
    with pytest.raises(UserError, match="has no moments"):
        read_moments(written(tmp_path / "set.jsonl"))
    monkeypatch.setattr("app.moments.reading.MAX_MOMENTS", 1)
    with pytest.raises(UserError, match="more than 1 moments"):
        read_moments(saved(tmp_path))


@given(st.lists(st.tuples(SPEAKERS, made_of("a", " ", "\n", "Turn 2. TUTOR:", "Student: "))))
def test_no_message_can_pass_for_another_turn_of_a_continuation(said):
    lines = [MomentLine(turn_number=n, role=who, text=text) for n, (who, text) in enumerate(said)]
    read = lines_in(spoken(lines))
    assert [(who, it.split()) for who, it in read] == [(who, it.split()) for who, it in said]


@given(made_of("a", "b ", "\n", "[END]", "[next]", "[NEW_MESSAGE]", "[NEXT_PROBLEM]"))
def test_marks_go_and_words_stay(text):
    messages = messages_in(text)
    assert all(it and "[" not in it for it in messages)
    assert ["".join(messages).count(it) for it in "ab"] == [text.count(it) for it in "ab"]
    assert bool(stop_in(text)) == ("[END]" in text or "[NEXT_PROBLEM]" in text)


@given(st.lists(st.tuples(SPEAKERS, st.text("ab", min_size=1)), min_size=1), st.integers(4, 40))
def test_a_long_lesson_keeps_its_start_and_its_end_within_the_room(excerpt, room):
    kept = fitted(excerpt, room)
    assert sum(len(text.replace(LEFT_OUT, "").replace("\n", "")) for _, text in kept) <= room
    assert kept[0][1].startswith(excerpt[0][1][:2])
    assert kept[-1][1].endswith(excerpt[-1][1][-2:])


# Newcombe (1998), Statistics in Medicine 17, Table III, method 10.
@pytest.mark.parametrize(
    ("counts", "interval", "p"),
    [((36, 12, 2, 0), (0.0569, 0.3404), 212 / 2**14), ((20, 12, 2, 16), (0.0562, 0.3292), None)],
)
def test_paired_shares_have_the_published_interval(counts, interval, p):
    cells = [(True, True), (True, False), (False, True), (False, False)]
    found = paired([[it] for it, n in zip(cells, counts, strict=True) for _ in range(n)])
    assert (found.n, found.difference) == (50, 0.2)
    assert found.ci95 == pytest.approx(interval, abs=1e-4)
    assert p is None or found.p == pytest.approx(p)


def test_the_paired_interval_holds_where_one_lesson_gave_most_moments():
    chance, held = random.Random(1), 0
    for _ in range(300):
        lessons = []
        for moments in (1, 1, 1, 2, 20):
            first, second = chance.betavariate(1.4, 0.6), chance.betavariate(1, 1)
            pairs = ((chance.random() < first, chance.random() < second) for _ in range(moments))
            lessons.append([*pairs])
        low, high = paired(lessons).ci95
        held += low <= 0.7 - 0.5 <= high
    assert held / 300 > 0.93
