"""With the smallest real model, which is fetched from Hugging Face the first time."""

import contextlib
import json
from pathlib import Path

import httpx2
import huggingface_hub
import pytest

from app.errors import UserError
from app.llm.chat import Message, ModelSettings
from app.llm.connect import connect
from app.llm.embedded.weights import fetch_weights, ready_weights
from app.settings import Settings
from tests.support.hub import running_hub
from tests.support.school import Export, School
from tests.support.student import Student
from tests.support.waiting import run, until

SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"
CHECKPOINT = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]

pytestmark = pytest.mark.timeout(600)  # The first to run waits for the download.


@pytest.fixture
def settings(tmp_path):
    return Settings(data_dir=tmp_path / "data", model=SMALLEST)


async def about_france(provider, name):
    question = [Message(role="user", content="What is the capital of France?")]
    greedy = ModelSettings(name=name, temperature=0, max_tokens=12)
    return await provider.complete(question, greedy, timeout=120)


@pytest.mark.slow
def test_pages_are_up_during_the_download_and_only_the_converted_file_is_kept(stratl, tmp_path):
    files = {
        name: Path(huggingface_hub.hf_hub_download(SMALLEST, name)).read_bytes()
        for name in CHECKPOINT
    }
    with running_hub(files) as hub:
        hub.cut_at = 100 << 20
        cache = tmp_path / "cache"
        stratl.settings |= {"HF_ENDPOINT": hub.url, "XDG_CACHE_HOME": str(cache)}
        stratl.settings |= {"HF_HUB_CACHE": str(cache / "hub")}

        def first_page():
            return httpx2.get(stratl.url, trust_env=False).text

        with stratl.serving():
            until(lambda: "being downloaded, once: 106 of 271 MB" in first_page(), 120)
        with stratl.serving():
            until(lambda: "data-readiness" not in first_page(), 400)
    assert [start for name, start in hub.asked if name == "model.safetensors"] == [0, 100 << 20]
    large = [file for file in cache.rglob("*") if file.stat().st_size > 100_000]
    assert [file.suffix for file in large] == [".gguf"]


@pytest.mark.slow
def test_a_model_that_dies_is_started_again(settings):
    async def ask_twice():
        async with contextlib.aclosing(connect(settings)) as provider:
            first = await about_france(provider, SMALLEST)
            provider._process._process.kill()
            return first, await about_france(provider, SMALLEST)

    assert ["Paris" in call.text for call in run(ask_twice())] == [True, True]


@pytest.mark.slow
def test_a_call_runs_on_the_model_that_it_names_or_not_at_all(settings, tmp_path):
    (tmp_path / "newer.gguf").write_text("It would not even load.")
    settings.model = str(tmp_path / "newer.gguf")

    async def ask():
        async with contextlib.aclosing(connect(settings, wait=False)) as provider:
            names = (SMALLEST, "someone/unknown", settings.model)
            return [await about_france(provider, name) for name in names]

    older, unknown, broken = run(ask())
    assert "Paris" in older.text
    assert "SmolLM2-135M" in older.model
    assert (unknown.ending, broken.ending) == ("rejected", "unreachable")


@pytest.mark.slow
def test_a_real_steered_turn_with_no_key_and_no_database(stratl, settings, tmp_path):
    with stratl.serving(seconds=400) as server, Student(stratl.url) as student:
        assert "unfit for a study" in server.output
        assert "not fit for a study" in student.log_in(School(settings).code_for("V1")).text
        student.post_message("Could I compare the highest and the lowest number of goals?")
        # Now and then so small a model only repeats its steering, which leaves nothing to show.
        for _ in range(5):
            if "tutor complete" in student.settled(seconds=240):
                break
            student.post("/chat/retry")
    assert stratl("export", "v1", "--out", tmp_path / "out").returncode == 0

    export = Export(tmp_path / "out")
    (turn,), (*earlier, attempt) = export.turns, export.records
    assert {each["record"]["ending"] for each in earlier} <= {"empty"}
    assert (turn["reply_status"], turn["tracer_fallback"]) == ("complete", "0")
    assert turn["tutor_text"]
    assert "SmolLM2-135M" in turn["model"]
    assert "variance" not in json.dumps(attempt["record"]["reply"]["prompt"])


@pytest.mark.slow
def test_a_folder_is_converted_into_a_model_that_knows_things(
    settings, tmp_path, monkeypatch, model
):
    folder = tmp_path / "my model"
    folder.mkdir()
    for name in CHECKPOINT:
        (folder / name).symlink_to(Path(huggingface_hub.hf_hub_download(SMALLEST, name)))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    # A school's proxy must be left out. This one would answer in the model's place.
    monkeypatch.setenv("HTTP_PROXY", model.url.removesuffix("/v1"))
    for name in ("NO_PROXY", "no_proxy", "http_proxy"):
        monkeypatch.delenv(name, raising=False)
    settings.model = str(folder)
    assert ready_weights(settings.model) is None

    async def ask():
        async with contextlib.aclosing(connect(settings)) as provider:
            # Other programs on this machine may not use the model.
            address = f"{provider._process.address}/v1/chat/completions"
            assert httpx2.post(address, json={}, trust_env=False).status_code == 401
            return await about_france(provider, settings.model)

    assert "Paris" in run(ask()).text
    weights = ready_weights(settings.model)
    assert fetch_weights(str(weights)) == fetch_weights(str(weights.parent)) == weights


@pytest.mark.slow
def test_a_file_that_is_no_model_is_named(settings, tmp_path):
    (tmp_path / "broken.gguf").write_text("not a model")
    settings.model = str(tmp_path / "broken.gguf")
    with pytest.raises(UserError, match=r"did not load from .*broken\.gguf"):
        connect(settings)


@pytest.mark.slow
def test_a_missing_system_library_is_named(settings, tmp_path, monkeypatch):
    (tmp_path / "xllamacpp.py").write_text("raise ImportError('libgomp.so.1: cannot open')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    (tmp_path / "any.gguf").touch()
    settings.model = str(tmp_path / "any.gguf")
    with pytest.raises(UserError, match=r"cannot run here: libgomp\.so\.1"):
        connect(settings)


@pytest.mark.slow
def test_a_providers_model_with_no_provider_is_explained():
    with pytest.raises(UserError, match="no provider is set"):
        fetch_weights("gpt-6-luna")


@pytest.mark.slow
def test_a_folder_with_no_model_is_explained(tmp_path):
    with pytest.raises(UserError, match=r"no \.gguf file, and no config\.json"):
        fetch_weights(str(tmp_path))


@pytest.mark.slow
def test_a_checkpoint_that_cannot_be_converted_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")
    for name in CHECKPOINT:
        (tmp_path / name).write_text("{}")
    with pytest.raises(UserError, match="is not a SmolLM2 or SmolLM3 model"):
        fetch_weights(str(tmp_path))
    (tmp_path / "config.json").write_text("{half")
    with pytest.raises(UserError, match="Could not convert"):
        fetch_weights(str(tmp_path))
