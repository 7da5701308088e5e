"""The provider's key stays on the server, and only the server's settings say where calls go."""

import pytest

from app.files.yaml_documents import write_yaml
from tests.support.model_server import Fails, running_model_server
from tests.support.staff import words
from tests.support.stored import all_stored
from tests.support.study import PLAIN
from tests.support.teacher import Lesson

KEY = "sk-test-secret"


@pytest.fixture
def database_url():
    return None


@pytest.mark.parametrize("status", [400, 401, 500])
def test_a_provider_that_repeats_the_key_gets_it_into_nothing(
    school, model, stratl, tmp_path, caplog, status
):
    model.rule = lambda body: Fails(status, f"Bearer {KEY} is wrong", code=KEY, type=KEY)
    lesson, lead = Lesson(school, conditions=["V1"]), school.lead
    shown = [lesson.student().say("Hello"), str(lesson.board()), lead.get("/check/server").text]
    session = lesson.study.export().sessions[0]["session_id"]
    shown += [lead.get(it).text for it in (f"/staff/sessions/{session}", lesson.study.home)]
    trial = lead.fields("/staff/strategies/socratic")
    shown.append(lead.submit("/staff/trial/messages", trial, text="Hello").text)
    school.export_to(tmp_path / "export", "mine", formats=["csv", "jsonl"])
    if status == 400:
        for command in (["doctor"], ["duet", "--limit=1", "--out=run"]):
            result = stratl(*command)
            shown += [result.stdout, result.stderr]
        assert list((tmp_path / "run").glob("*.json*"))

    shown += [caplog.text, str(all_stored(school))]
    shown += [it.read_text("latin-1") for it in tmp_path.rglob("*") if it.is_file()]
    assert [it[max(0, it.find(KEY) - 60) :][:90] for it in shown if KEY in it] == []


def test_no_file_that_staff_hand_in_can_say_where_calls_go(school, model):
    with running_model_server() as other:
        for key in ("base_url", "openai_base_url", "api_key"):
            condition = {"name": "V2", key: other.url}
            page = school.lead.upload("studies", write_yaml(PLAIN | {"conditions": [condition]}))
            assert (page.status_code, key in words(page)) == (400, True)
        lesson = Lesson(school, conditions=[{"name": "V2", "model": other.url}])
        lesson.student().say("Hello")
    assert ([it["model"] for it in model.requests], other.requests) == ([other.url], [])
