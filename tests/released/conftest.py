import json
import shutil

import pytest

from tests.released.releases import HERE, RELEASES, facts_of
from tests.support.lab import invoked


@pytest.fixture
def database_url():
    return None


@pytest.fixture(params=RELEASES)
def release_name(request):
    return request.param


@pytest.fixture
def facts(release_name):
    return facts_of(release_name)


@pytest.fixture
def release(release_name, tmp_path, monkeypatch):
    """A copy of its folder. Commands run in it."""
    copy = shutil.copytree(HERE / release_name, tmp_path / "release")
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
