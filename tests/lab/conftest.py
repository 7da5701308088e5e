import pytest

from tests.support.lab import Lab, playing


@pytest.fixture
def lab(tmp_path, model, monkeypatch, quick_retries):
    """With a scripted model in every role, and SQLite."""
    model.rule = playing()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STRATL_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-secret")
    monkeypatch.setenv("STRATL_MODEL", "scripted")
    monkeypatch.setattr("app.lab.runs.calls.RATE_LIMIT_PAUSES", (0.01, 0.01))
    return Lab(tmp_path)
