"""The commands that read and print JSON lines."""

import json
import subprocess
import sys

import pytest

from tests.support.cases import FOLDER, cases
from tests.support.model_server import Fails, Says, traced

TRACE_LINE = json.dumps({"problem": "country", "tutor": "And A?", "student": "32 seats"}) + "\n"


@pytest.fixture
def database_url():
    return None


def printed(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("graph", ["productive-failure", "productive-failure-released"])
def test_strategy_select(stratl, graph):
    result = stratl("strategy", "select", graph, stdin=(FOLDER / "selection.jsonl").read_text())
    assert printed(result) == [{"intents": case[graph]} for case in cases("selection")]


def test_render(stratl, tmp_path):
    lines = [
        '{"Role": "Student", "text": "*é* $x$"}',
        "",
        "# A note",
        '{"role": "tutor", "text": "*é*"}',
    ]
    (tmp_path / "saved.jsonl").write_bytes("\r\n".join(lines).encode("utf-16"))
    assert printed(stratl("render", tmp_path / "saved.jsonl")) == [
        {"html": '<p class="typed">*é* <span class="math">x</span></p>'},
        {"html": "<p><em>é</em></p>"},
    ]


def test_trace(stratl, model):
    model.assessments.extend([traced("fc"), *[Says("broken")] * 3, traced("")])
    assert printed(stratl("trace", "-", stdin=TRACE_LINE * 3)) == [
        {"features": "cf"},
        {"features": "", "fallback": "invalid_answer"},
        {"features": ""},
    ]
    assert all(part in json.dumps(model.requests[0]) for part in ("And A?", "32 seats", "Hamilton"))


def test_trace_checks_every_line_before_any_call(stratl, model):
    lines = TRACE_LINE + TRACE_LINE.replace("country", "county")
    assert "line 2: There is no problem" in stratl.mistake("trace", "-", stdin=lines)
    assert model.requests == []


def test_trace_stops_at_a_bad_key(stratl, model):
    model.assessments.append(Fails(401))
    assert "Check OPENAI_API_KEY" in stratl.mistake("trace", "-", stdin=TRACE_LINE * 3)
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    ("command", "line", "message"),
    [
        ("render", "\n{oops", "line 2: this is not one line of JSON"),
        ("render", "[]", "line 1: expected a JSON object"),
        ("render", '{"role": "teacher", "text": ""}', "'tutor' or 'student'"),
        ("render", '{"role": "tutor", "text": "\\ud800"}', "line 1: text"),
        ("render", json.dumps({"role": "tutor", "text": "x" * 20_001}), "at most 20000"),
        ("render missing.jsonl", "", "Cannot read missing.jsonl"),
        ("strategy select productive", "", "did you mean 'productive-failure'"),
        ("strategy select productive-failure", '{"intents": []}', "'features' is missing"),
        ("strategy select productive-failure", '{"intents": [], "features": "z"}', "'z' is not"),
        ("strategy select productive-failure", '{"intents": ["hnit"], "features": ""}', "'hint'"),
        ("strategy select productive-failure", '{"intents": [], "features": 7}', "write letters"),
        ("trace --tracer ful -", "", "did you mean 'full'"),
    ],
    ids=range(12),
)
def test_a_mistake_gets_one_clear_message(stratl, command, line, message):
    (said,) = stratl.mistake(*command.split(), stdin=line).splitlines()
    assert message in said


def test_the_fast_tracer_needs_no_model(stratl, model):
    lines = [
        {"problem": "country", "tutor": "What next?", "student": "What does quota mean?"},
        {"problem": "country", "student": "Ich habe keine Ahnung, wie ich das machen soll"},
    ]
    result = stratl("trace", "--tracer", "fast", "-", stdin="\n".join(map(json.dumps, lines)))
    clear, foreign = map(json.loads, result.stdout.splitlines())
    assert (clear, "unsure" in foreign, model.requests) == ({"features": "h"}, True, [])


def test_a_path_that_is_too_long_is_named_with_no_traceback(stratl):
    assert "File name too long" in stratl.mistake("tracer", "test", "a" * 300)


def test_the_command_starts_without_the_heavy_libraries():
    code = "import sys, app.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "typer" in loaded
    assert {"sqlalchemy", "pydantic", "numpy", "openai", "fastapi"}.isdisjoint(loaded)
