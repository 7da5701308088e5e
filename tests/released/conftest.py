import json
import shutil
from pathlib import Path

import pytest

from tests.support.lab import invoked


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def release(request, tmp_path, monkeypatch):
    """A copy of the folder that the module's RELEASE names. Commands run in it."""
    copy = shutil.copytree(Path(__file__).with_name(request.module.RELEASE), tmp_path / "release")
    monkeypatch.chdir(copy)
    return copy


@pytest.fixture
def run(release, stratl):
    """A command line, in this process. Gives what it printed, parsed if that is JSON."""

    def invoke(line):
        result = invoked(*line.split(), env=stratl.settings, catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout) if "--json" in line else result.stdout

    return invoke
