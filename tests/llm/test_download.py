import random
import shutil

import pytest

from app.errors import UserError
from app.llm.embedded.download import CHUNK_BYTES
from app.llm.embedded.weights import fetch_weights, ready_weights
from tests.support.hub import running_hub

NAME = "someone/small/model.gguf"
CONTENT = random.Random(1).randbytes(3 * CHUNK_BYTES)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path)
    with running_hub({"model.gguf": CONTENT}) as hub:
        template = hub.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", template)
        yield hub


def cut_once(hub):
    hub.cut_at = 2 * CHUNK_BYTES
    hub.cut.set()
    with pytest.raises(UserError, match="Could not fetch someone/small"):
        fetch_weights(NAME)
    assert ready_weights(NAME) is None


def test_a_download_that_was_cut_goes_on_from_there(hub):
    cut_once(hub)
    progress = []
    weights = fetch_weights(NAME, lambda stage, done, total: progress.append((done, total)))
    assert weights.read_bytes() == CONTENT
    assert hub.asked == [("model.gguf", 0), ("model.gguf", 2 * CHUNK_BYTES)]
    assert progress == [(len(CONTENT), len(CONTENT))]
    assert {file.suffix for file in weights.parent.iterdir()} <= {".gguf", ".lock"}


def test_it_starts_again_behind_a_proxy_that_ignores_ranges(hub):
    cut_once(hub)
    hub.takes_ranges = False
    assert fetch_weights(NAME).read_bytes() == CONTENT


def test_a_damaged_file_is_never_used_and_is_fetched_again(hub):
    hub.files["model.gguf"] = CONTENT[::-1]
    with pytest.raises(UserError, match="arrived damaged"):
        fetch_weights(NAME)
    hub.files["model.gguf"] = CONTENT
    assert fetch_weights(NAME).read_bytes() == CONTENT


def test_a_disk_that_is_too_small_is_named_before_anything_is_fetched(hub, monkeypatch):
    nearly_full = shutil.disk_usage(".")._replace(free=CHUNK_BYTES)
    monkeypatch.setattr("shutil.disk_usage", lambda folder: nearly_full)
    with pytest.raises(UserError, match="Make room"):
        fetch_weights(NAME)
    assert hub.asked == []
