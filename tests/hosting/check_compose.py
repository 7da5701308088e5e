"""What Compose makes of our files, with no engine. `.ci/run` installs it, and runs this."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NEEDED = {"STRATL_DOMAIN": "tutor.school.example", "POSTGRES_PASSWORD": "a@b/c:d"}
PLAIN = {"COMPOSE_FILE": "docker-compose.plain.yml", "POSTGRES_PASSWORD": "secret"}


@pytest.fixture
def compose(tmp_path):
    for file in ROOT.glob("docker-compose*.yml"):
        shutil.copy(file, tmp_path)

    def read(settings, **shell):
        lines = "".join(f"{name}={value}\n" for name, value in settings.items())
        (tmp_path / ".env").write_text((ROOT / ".env.example").read_text() + lines)
        program = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
        place = {
            "cwd": tmp_path,
            "env": {"PATH": os.environ["PATH"], "HOME": str(tmp_path)} | shell,
        }
        command = [*program, "config", "--format", "json"]
        result = subprocess.run(command, capture_output=True, text=True, **place)
        return result.stderr if result.returncode else json.loads(result.stdout)

    return read


def published(project):
    return [
        (name, port.get("host_ip"), port["published"])
        for name, service in project["services"].items()
        for port in service.get("ports", [])
    ]


def test_only_caddy_is_published_and_the_domain_is_all_it_needs(compose):
    project = compose(NEEDED)
    caddy, app, db = (project["services"][name]["environment"] for name in ("caddy", "app", "db"))
    assert published(project) == [("caddy", None, "80"), ("caddy", None, "443")]
    assert app["STRATL_PUBLIC_URL"] == f"https://{caddy['STRATL_DOMAIN']}"
    assert caddy["STRATL_DOMAIN"] == "tutor.school.example"
    assert app["PGPASSWORD"] == db["POSTGRES_PASSWORD"] == "a@b/c:d"
    assert app["STRATL_DATABASE_URL"] == "postgresql://stratl@db/stratl"
    assert app.get("SSL_CERT_FILE") is None


@pytest.mark.parametrize(
    ("settings", "name"),
    [(NEEDED, "STRATL_DOMAIN"), (NEEDED, "POSTGRES_PASSWORD"), (PLAIN, "POSTGRES_PASSWORD")],
)
def test_it_refuses_to_start_without(compose, settings, name):
    refusal = compose(settings | {name: ""})
    assert f"{name} is missing" in refusal
    assert ("docs/running.md" if name == "STRATL_DOMAIN" else "CHANGELOG.md") in refusal


@pytest.mark.parametrize("needed", [NEEDED, PLAIN])
def test_every_setting_and_file_is_passed_on(compose, tmp_path, needed):
    own = {
        "HTTPS_PROXY": "http://proxy.example:3128",
        "HTTP_PROXY": "http://proxy.example:3128",
        "NO_PROXY": "model.example",
        "OPENAI_API_KEY": "sk-1",
        "STRATL_PROVIDER_OWN_URL": "https://model.example/v1",
        "STRATL_PROVIDER_OWN_KEY": "sk-2",
        "STRATL_REQUIRE_SECOND_FACTOR": "true",
        "STRATL_STOP_TIMEOUT": "10",
    }
    files = {"SSL_CERT_FILE": "school.pem", "STRATL_FAST_TRACER": "./weights/own.npz"}
    of_the_host = {"PORT": "9000", "STRATL_DATA_DIR": "/home/me"}
    app = compose(needed | own | files | of_the_host, STRATL_MODEL="large")["services"]["app"]
    expected = own | {"PORT": "8000", "STRATL_DATA_DIR": "/data", "STRATL_MODEL": "large"}
    assert {name: app["environment"][name] for name in expected} == expected
    mounted = {volume["target"]: volume["source"] for volume in app["volumes"]}
    for name, path in files.items():
        assert mounted[app["environment"][name]] == str(tmp_path / path)


def test_plain_http_is_for_this_machine_until_an_address_is_given(compose):
    assert published(compose(PLAIN)) == [("app", "127.0.0.1", "8000")]
    on_the_network = compose(PLAIN | {"STRATL_LISTEN": "192.0.2.7"})
    assert published(on_the_network) == [("app", "192.0.2.7", "8000")]


@pytest.mark.parametrize("needed", [NEEDED, PLAIN])
def test_the_volumes_are_those_of_earlier_releases(compose, needed):
    names = {volume["name"] for volume in compose(needed)["volumes"].values()}
    assert {"stratl_data", "stratl_postgres"} <= names
