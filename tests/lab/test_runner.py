import json
import re
import shutil
import signal
import subprocess
import threading
import time
from pathlib import Path

import pytest

from app.errors import UserError
from app.lab.runs.folder import RunFolder
from benchmarks.serving import PROGRAM
from tests.support.lab import calls_by, measure, playing, turn_of
from tests.support.model_server import Fails, Says, running_model_server
from tests.support.waiting import until

SCORE = "Productive Failure score"
SMALL = ("simulate", "--conditions", "V1,V2", "--problems", "country", "--turns", 2)
CALLS = 3 * (2 * 3 + 1) + 3 * (2 * 2 + 1)


def each_once(model):
    """A call's seed is its own, so two that are alike are one call made twice."""
    return len({json.dumps(it) for it in model.requests}) == len(model.requests)


def test_a_limit_counts_what_is_done_and_a_run_goes_on_from_there(lab, model):
    assert lab.json(*SMALL, "--limit", 2)["done"] == 2
    assert {it["labels"]["condition"] for it in lab.items} == {"V1", "V2"}
    assert lab.json(*SMALL, "--limit", 3)["done"] == 3
    assert lab.json(*SMALL, "--concurrency", 2)["done"] == 6
    assert lab.json(*SMALL, "--limit", 1)["done"] == 6
    assert len({it["id"] for it in lab.items}) == len(lab.items) == 6
    assert len(model.requests) == CALLS


def test_the_estimate_comes_before_any_call_and_counts_them_all(lab, model):
    estimate = lab.json(*SMALL, "--estimate", "--price", "$1/2,5", "--price", "big=9/9")
    assert (model.requests, lab.out.exists()) == ([], False)
    assert sum(it["calls"] for it in estimate["parts"]) == CALLS
    read, written = (sum(it[key] for it in estimate["parts"]) for key in ("read", "written"))
    assert estimate["cost"] == pytest.approx((read + written * 2.5) / 1e6)
    assert lab.json(*SMALL, "--estimate")["cost"] is None


@pytest.mark.parametrize(("how", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_run_that_is_cut_off_repeats_no_finished_call(lab, model, how, status):
    held = []

    def hangs_in_the_second_conversation(body):
        if len(calls_by(model, "judge")) == 1 and turn_of(body) == 2:
            held.append(model.requests.pop())
            return Says("This never |ends")
        return None

    model.rule = playing(tutor=hangs_in_the_second_conversation)
    command = [PROGRAM, *map(str, SMALL), "--concurrency", "1", "--out", lab.out]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        until(lambda: held)
        assert "under way in another process" in lab.mistake(*SMALL)
        process.send_signal(how)
        assert b"Traceback" not in process.communicate()[1]
    assert (process.returncode, len(lab.items)) == (status, 1)
    assert json.loads(lab("runs", "list", "--json").stdout)["runs"][0]["state"] == "stopped"
    for name in ("items.jsonl", "calls.jsonl"):
        with (lab.out / name).open("a") as file:
            file.write('{"torn": "in mid-wri')

    model.rule = playing()
    assert lab.json(*SMALL)["done"] == len(lab.items) == 6
    assert len(model.requests) == CALLS
    assert each_once(model)


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (Fails(429, code="insufficient_quota"), "quota is spent"),
        (Fails(429), "Lower the concurrency"),
    ],
)
def test_a_spent_quota_stops_the_run_and_spoils_no_item(lab, model, fault, said):
    model.rule = playing(judge=lambda body: len(calls_by(model, "judge")) > 2 and fault)
    error = lab.mistake(*SMALL, "--concurrency", 1)
    assert said in error
    assert "2 of 6 are done, and every finished call is kept. To go on, run this again" in error
    assert "Only 2 of 6" in (lab.out / "report.html").read_text()

    model.rule = playing()
    assert lab.json(*SMALL)["failures"] == []
    assert len(calls_by(model, "tutor")) == 12


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (("--turns", 3), "turns: was 2, now 3"),
        (("--seed", 5), "seed: was 0, now 5"),
        (("--judge-model", "other"), "judge.name: was scripted, now other"),
        (("--conditions", "V3"), "conditions: was V1, V2, now V1, V2, V3"),
        (("--personas", "stuck"), "personas: was ninth-grader, now stuck"),
    ],
)
def test_other_settings_are_refused_by_name(lab, model, change, named):
    lab.json(*SMALL, "--limit", 0)
    assert named in lab.mistake(*SMALL, *change)
    assert model.requests == []


def test_an_edited_file_is_another_setting(lab, tmp_path):
    file = tmp_path / "shy.yaml"
    file.write_text("name: shy\nbehaviour: You say little.")
    lab.json(*SMALL, "--personas", file, "--limit", 0)
    file.write_text("name: shy\nbehaviour: You say nothing.")
    assert "personas.shy.behaviour: was You say little., now You say nothing." in lab.mistake(
        *SMALL, "--personas", file
    )


def test_a_folder_that_holds_something_else_is_left_alone(lab):
    lab.out.mkdir()
    (lab.out / "thesis.tex").write_text("years of work")
    assert "holds something else" in lab.mistake(*SMALL)
    assert [it.name for it in lab.out.iterdir()] == ["thesis.tex"]


def test_a_damaged_line_is_named(lab):
    lab.json(*SMALL, "--limit", 1)
    with (lab.out / "items.jsonl").open("a") as file:
        file.write("{}\n")
    assert "items.jsonl, line 2" in lab.mistake(*SMALL)


def test_a_misspelt_judge_can_be_mended_without_paying_again(lab, model):
    model.rule = playing(judge=lambda body: body["model"] == "typo" and Fails(404))
    assert "Check the model's name" in lab.mistake(
        *SMALL, "--judge-model", "typo", "--concurrency", 1
    )
    assert lab.json(*SMALL, "--judge-model", "right")["done"] == 6
    assert len(calls_by(model, "tutor")) == 12


@pytest.mark.parametrize(
    "answer", [Says("I would give it a 3."), Fails(500), Fails(400, "too long")]
)
def test_a_failed_judgment_is_counted_and_is_no_zero(lab, model, answer):
    model.rule = playing(judge=lambda body: answer)
    printed = lab.json(*SMALL)
    score = measure(printed, SCORE, condition="V1", problem="country")
    assert (score["mean"], score["n"], score["failed"]) == (None, 0, 3)
    assert [(it["role"], it["count"]) for it in printed["failures"]] == [("judge", 6)]

    model.rule, made = playing(), len(model.requests)
    assert lab.json(*SMALL)["failures"] == printed["failures"]
    assert lab.json(*SMALL, "--retry-failed")["failures"] == []
    assert model.requests[made:] == calls_by(model, "judge")[-6:]
    assert len(lab.items) == 6


def test_calls_under_way_reach_the_concurrency_and_never_pass_it(lab, model):
    inside, seen, lock, usual = [], [], threading.Lock(), playing()

    def counting(body):
        with lock:
            inside.append(body)
            seen.append(len(inside))
        time.sleep(0.01)
        until(lambda: max(seen) >= 3)
        inside.remove(body)
        return usual(body)

    model.rule = counting
    lab.json(*SMALL, "--concurrency", 3)
    assert max(seen) == 3


def test_each_role_has_its_own_model_and_provider_and_no_key_is_stored(lab, model, monkeypatch):
    with running_model_server() as other:
        other.rule, keys = playing(), other.keys
        monkeypatch.setenv("STRATL_PROVIDER_OPEN_URL", other.url)
        (lab.out.parent / ".env").write_text(
            f"STRATL_PROVIDER_PAID_URL={other.url}\nstratl_provider_paid_key=sk-other-secret"
        )
        roles = (
            "--tutor-model",
            "t@2026",
            "--student-model",
            "s:8b@Open",
            "--judge-model",
            "j@paid",
        )
        printed = lab.json(*SMALL, *roles, "--limit", 2)
    assert {it["model"] for it in model.requests} == {"t@2026"}
    assert {*zip((it["model"] for it in other.requests), keys, strict=True)} >= {
        ("j", "Bearer sk-other-secret")
    }
    assert {*keys} == {"Bearer none", "Bearer sk-other-secret"}
    assert printed["models"]["student"] == {"name": "s:8b", "provider": "open", "host": "127.0.0.1"}
    assert not any(b"-secret" in it.read_bytes() for it in lab.out.iterdir())


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("--judge-model", "big@nowhere"), "set STRATL_PROVIDER_NOWHERE_URL"),
        (("--judge-model", "big@broken"), "STRATL_PROVIDER_BROKEN_URL is not valid"),
        (("--tutor-model", "x" * 201), "200 characters at most"),
        (("--price", "cheap"), "'cheap' is not a price"),
    ],
)
def test_a_wrong_option_is_refused_before_any_call(lab, model, monkeypatch, arguments, said):
    if "big@broken" in arguments:
        monkeypatch.setenv("STRATL_PROVIDER_BROKEN_URL", "localhost")
    assert said in lab.mistake(*SMALL, *arguments)
    assert model.requests == []


def test_a_seed_fixes_the_order_and_what_is_sent(lab, model, tmp_path):
    def sent(seed, name):
        lab.out, model.requests = tmp_path / name, []
        lab.json(*SMALL, "--seed", seed, "--concurrency", 1, "--limit", 2)
        return model.requests

    assert sent(1, "first") == sent(1, "again") != sent(2, "other")


def test_a_run_of_the_first_format_is_read_and_resumed(lab, model):
    shutil.copytree(Path(__file__).with_name("stored-run"), lab.out)
    before = json.loads(lab("runs", "report", lab.out, "--json").stdout)
    assert measure(before, SCORE, condition="V1", problem="country")["mean"] == pytest.approx(8 / 3)
    after = json.loads(lab("runs", "resume", lab.out, "--json").stdout)
    assert (before["done"], after["done"], len(calls_by(model, "judge"))) == (1, 2, 1)


def test_a_run_from_before_efforts_goes_on_with_none_under_the_same_command(lab, model):
    lab.json(*SMALL, "--limit", 1)
    stored = lab.out / "settings.json"
    stored.write_text(re.sub(r'(reasoning_effort": ?)"none"', r"\1null", stored.read_text()))
    model.requests = []
    assert lab.json(*SMALL, "--limit", 2)["done"] == 2
    assert {it.get("reasoning_effort") for it in model.requests} == {None}


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (FileNotFoundError(2, "No such file", "elsewhere.css"), "elsewhere.css: No such file."),
        (OSError("it broke"), "it broke."),
    ],
)
def test_a_fault_of_the_system_is_not_blamed_on_the_folder(tmp_path, error, said):
    with pytest.raises(UserError) as raised, RunFolder(tmp_path).held():
        raise error
    assert str(raised.value) == f"The run in {tmp_path} cannot go on. {said}"
