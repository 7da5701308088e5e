"""Hosting platforms say which port to listen on in $PORT."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from app.lab.harness.server import free_port
from tests.support.lab import invoked

DOCKERFILE = Path(__file__).parents[2] / "Dockerfile"


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def serve(monkeypatch, tmp_path):
    """Gives the host and port that the server would have been started with, and what was said."""
    started = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PORT", raising=False)
    monkeypatch.setattr("app.web.launch.launch", lambda _, *at, **__: started.append(at[:2]))

    def run(*arguments):
        said = invoked("serve", *arguments).stderr
        return *started.pop(), said

    return run


def test_the_option_comes_first_then_the_environment_then_the_file(serve, monkeypatch):
    assert serve() == ("127.0.0.1", 8000, "")
    Path(".env").write_text("PORT=9001")
    assert serve("--host", "0.0.0.0") == ("0.0.0.0", 9001, "")
    monkeypatch.setenv("PORT", "9002")
    host, port, said = serve()
    assert (host, port, "--host 0.0.0.0" in said) == ("127.0.0.1", 9002, True)
    assert serve("--port", 0) == ("127.0.0.1", 0, "")


@pytest.mark.parametrize("given", ["http", "65536", "-1"])
def test_a_port_that_is_none_is_named(stratl, given):
    stratl.settings["PORT"] = given
    assert "PORT is not valid" in stratl.mistake("serve")


def test_the_images_health_check_follows_it(school):
    _, *check = json.loads(re.search(r'CMD (\["python".*)', DOCKERFILE.read_text())[1])

    def status(port):
        place = {"PORT": str(port)}
        return subprocess.run([sys.executable, *check], env=place, capture_output=True).returncode

    assert (status(school.port), status(free_port())) == (0, 1)
