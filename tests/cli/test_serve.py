import json
import socket
from datetime import timedelta

import pytest

from app.classroom.checkup import check_everything
from app.clock import utc_now
from app.lab.harness.server import free_port
from tests.support.model_server import Fails, Says
from tests.support.school import on_sqlite
from tests.support.sketches import WITH_DRAWING, images_in, names_the_stripes
from tests.support.student import Student
from tests.support.study import Study
from tests.support.waiting import at_once, run


def test_several_workers_serve_one_class(stratl, tmp_path):
    def lesson(code):
        with Student(stratl.url) as student:
            student.headers["Connection"] = "close"  # So that requests move between workers.
            student.log_in(code)
            student.say("First")
            student.say("Second")
            student.finish()

    with stratl.serving("--workers", "2") as server:
        codes = stratl("study", "codes", "demo", "--count", 8).stdout.splitlines()
        at_once(lesson, codes)
        server.stop()
        assert "Traceback" not in server.output
    rows = json.loads(stratl("export", "demo", "--out", tmp_path / "out", "--json").stdout)["rows"]
    assert (rows["sessions.csv"], rows["turns.csv"], rows["responses.csv"]) == (8, 16, 24)
    assert "did you mean 'demo'" in stratl.mistake("export", "dmeo", "--out", tmp_path / "out")


@on_sqlite
def test_a_port_that_is_taken_is_named(stratl):
    with socket.create_server(("127.0.0.1", stratl.port)):
        assert f"port {stratl.port}" in stratl.mistake("serve", "--port", stratl.port)


@on_sqlite
@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("STRATL_DATABASE_URL", "mysql://me:hunter2@127.0.0.1/db", "postgresql://"),
        ("STRATL_DATABASE_URL", "postgres://me:hunter2@127.0.0.1:x/db", "postgresql://"),
        ("STRATL_DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{closed}/db", "Cannot use Post"),
        ("STRATL_DATA_DIR", "/dev/null/data", "Cannot make the data folder"),
        ("STRATL_REPLY_TIMEOUT", "soon", "valid number"),
        ("OPENAI_BASE_URL", "127.0.0.1:11434", "https://"),
        ("OPENAI_API_KEY", "“hunter2”", "copy the key again"),
    ],
)
def test_a_wrong_setting_is_named_and_no_secret_shown(stratl, name, value, message):
    stratl.settings[name] = value.format(closed=free_port())
    said = stratl.mistake("serve", "--port", stratl.port)
    assert name in said
    assert message in said
    assert "hunter2" not in said


def doctor(stratl):
    result = stratl("doctor", "--json")
    report = json.loads(result.stdout)
    assert report["ok"] == (result.returncode == 0)
    return [f"{it['status']} {it['check']}: {it['detail']}" for it in report["checks"]]


def test_doctor_finds_a_healthy_set_up(stratl, model):
    model.rule = lambda body: len(body["messages"]) == 1 and Says(usage={"prompt_tokens": 8000})
    found = [line.partition(":")[0] for line in doctor(stratl)]
    passed = ["database", "provider", "model", "tracer", "wait", "reasoning"]
    last = ["warning limits", "ok images", "ok safety"]
    assert found == [*(f"ok {check}" for check in passed), *last]


@on_sqlite
def test_doctor_warns_of_what_would_spoil_a_study(stratl, model):
    soon = (utc_now() + timedelta(days=20)).date().isoformat()
    model.models = [{"id": "scripted", "shutdown_date": soon}]
    model.rule = lambda body: "top_p" in body and Fails(400, "top_p is not supported")
    warnings = " ".join(line for line in doctor(stratl) if line.startswith("warning"))
    assert all(part in warnings for part in (soon, "refuses top_p", "context length"))


@on_sqlite
def test_doctor_reports_every_fault_at_once(stratl, model):
    stratl.settings["STRATL_DATABASE_URL"] = f"postgresql://127.0.0.1:{free_port()}/db"
    model.rule = lambda body: Fails(401)
    database, provider, _ = doctor(stratl)
    assert database.startswith("failed database: Cannot use Postgres")
    assert provider.startswith("failed model: scripted: The provider refused the key")


@on_sqlite
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_are_read_from_a_dot_env_file(stratl, model, encoding):
    lines = [f"{name}={value}" for name, value in stratl.settings.items()]
    (stratl.folder / ".env").write_bytes("\r\n".join([*lines, "# clé"]).encode(encoding))
    stratl.settings = {}
    assert str(stratl.folder / "data") in doctor(stratl)[0]
    assert model.requests[0]["model"] == "scripted"


@on_sqlite
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('# Keys\n\nOPENAI_API_KEY="hunter2\n', ".env, line 3"),
        ("STRATL_DATABASE_URL: postgres://me:hunter2@host/db\n", ".env, line 1"),
        ("#" * 64_001, "larger than the limit"),
    ],
    ids=["open quote", "colon", "huge"],
)
def test_a_broken_dot_env_file_is_not_skipped(stratl, text, message):
    (stratl.folder / ".env").write_text(text)
    said = stratl.mistake("doctor")
    assert message in said
    assert "hunter2" not in said


@on_sqlite
def test_doctor_says_when_a_model_writes_its_reasoning_into_replies(stratl, model):
    model.replies.append(Says("The answer is 33.</think>What have you tried?"))
    assert any(line.startswith("warning model: It writes its reas") for line in doctor(stratl))


@pytest.mark.parametrize(
    ("rule", "found"),
    [
        (names_the_stripes, "ok images: scripted sees them. It is sent sketches in mine."),
        (lambda body: None, "failed images: scripted accepts an image, but could not say"),
        (lambda body: images_in(body) and Fails(400, "No images"), "failed images: scripted refu"),
        (lambda body: images_in(body)[1:] and Fails(400, "One"), "failed images: scripted refu"),
    ],
    ids=["sees", "drops", "refuses", "takes only one"],
)
def test_doctor_tries_an_image_on_a_model_that_is_said_to_take_them(
    school, settings, model, rule, found
):
    Study(school, "draft", images=True, **WITH_DRAWING)
    model.rule = rule
    (images,) = (each for each in run(check_everything(settings)) if each.check == "images")
    assert f"{images.status} images: {images.detail}".startswith(found)
