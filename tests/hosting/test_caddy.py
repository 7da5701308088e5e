"""The Caddyfile that Compose uses, in real Caddy on loopback."""

import contextlib
import json
import os
import ssl
import subprocess
from pathlib import Path

import httpx2
import pytest
import yaml

from app.lab.harness.server import free_port
from app.web.protection import MAX_UPLOAD_BODY_BYTES
from tests.support.model_server import Says
from tests.support.processes import program, running
from tests.support.staff import PASSWORD, fields_of
from tests.support.student import Student
from tests.support.waiting import until

ROOT = Path(__file__).parents[2]


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def settings(settings, monkeypatch):
    app = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["app"]
    given = dict(line.split("=", 1) for line in app["environment"])
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", given["FORWARDED_ALLOW_IPS"])
    return settings.model_copy(update={"public_url": f"https://localhost:{free_port()}"})


class Caddy:
    """Only its ports and StratL's address differ. For `localhost` it is its own authority."""

    def __init__(self, folder, url, upstream):
        self.url, self.log, self.http_port = url, folder / "log", free_port()
        self._root = folder / "caddy/pki/authorities/local/root.crt"
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        place = homes | {"STRATL_DOMAIN": "localhost", "PATH": os.environ["PATH"]}
        adapt = [program("caddy"), "adapt", "--config", ROOT / "Caddyfile"]
        adapted = subprocess.check_output(adapt, env=place, text=True)
        config = json.loads(adapted.replace('"app:8000"', f'"127.0.0.1:{upstream}"'))
        assert config["admin"]["disabled"]
        assert config["apps"]["pki"]["certificate_authorities"]["local"]["install_trust"] is False
        http, port = config["apps"]["http"], httpx2.URL(url).port
        http |= {"http_port": self.http_port, "https_port": port}
        (server,) = http["servers"].values()
        server["listen"] = [f"127.0.0.1:{port}"]
        (file := folder / "caddy.json").write_text(json.dumps(config))
        self._command, self._place = (program("caddy"), "run", "--config", file), place

    @contextlib.contextmanager
    def running(self):
        with self.log.open("w") as log, running(*self._command, env=self._place, stderr=log):
            until(self._answers)
            yield self

    def _answers(self):
        with contextlib.suppress(OSError, httpx2.TransportError), self.device() as device:
            return device.get("/healthz") is not None

    def device(self, address="127.0.0.1"):
        trust = ssl.create_default_context(cafile=self._root)
        return Student(self.url, httpx2.HTTPTransport(verify=trust, local_address=address))


@pytest.fixture
def caddy(school, tmp_path_factory):
    folder = tmp_path_factory.mktemp("caddy")
    with Caddy(folder, school.settings.public_url, school.port).running() as caddy:
        yield caddy


def test_a_lesson_streams_over_https_with_secure_cookies(caddy, school, model):
    plain = httpx2.get(f"http://localhost:{caddy.http_port}/check", trust_env=False)
    assert plain.headers["location"].startswith("https://localhost")

    with caddy.device() as student:
        page = student.log_in(school.code_for("V1"))
        assert (str(page.url), "strict-transport-security" in page.headers) == (
            f"{caddy.url}/chat",
            True,
        )
        cookies = {(cookie.name[:7], cookie.secure) for cookie in student.cookies.jar}
        assert cookies == {("__Host-", True)}
        model.replies.append(held := Says("First words, |and the rest."))
        with student.events() as (_, events):
            student.post_message("Hello")
            assert "the rest" not in next(event for event in events if "First words" in event)
            held.go_on()
            next(event for event in events if "tutor complete" in event)
        assert student.finish().url.path == "/thanks"
    assert school.export("v1").turns[0]["tutor_text"] == "First words, and the rest."


def test_guesses_count_against_a_devices_own_address_whatever_it_claims(caddy, monkeypatch):
    from app.web import cookies

    seen, caller = [], cookies.Caller
    monkeypatch.setattr(cookies, "Caller", lambda *own: seen.append(own[0]) or caller(*own))
    for address in ("127.0.0.2", "127.0.0.3"):
        seen.clear()
        with caddy.device(address) as device:
            device.headers["X-Forwarded-For"] = "192.0.2.7"
            assert device.log_in("WRONG").status_code == 400
        assert set(seen) == {address}


def test_an_upload_near_the_limit_reaches_stratl(caddy, school):
    with caddy.device() as lead:
        form = fields_of(lead.get(link := school.first_link()))
        page = lead.post(link, data=form | {"username": "lead", "password": PASSWORD})
        token = {"form_token": fields_of(page)["form_token"]}
        large = {"file": ("large.png", bytes(MAX_UPLOAD_BODY_BYTES - 10_000))}
        answer = lead.post("/staff/figures", data=token, files=large)
    assert "large.png" in answer.text


def test_no_address_or_link_is_logged_even_while_stratl_is_down(tmp_path):
    with Caddy(tmp_path, f"https://localhost:{free_port()}", free_port()).running() as caddy:
        with caddy.device("127.0.0.2") as device:
            assert device.get("/staff/join/one-time-link").status_code == 502
        # Someone who speaks no TLS to it.
        transport = httpx2.HTTPTransport(local_address="127.0.0.2")
        with httpx2.Client(transport=transport) as device:
            assert device.get(caddy.url.replace("https", "http")).status_code == 400
    log = caddy.log.read_text()
    assert "serving initial configuration" in log
    assert [secret for secret in ("127.0.0.2", "one-time-link") if secret in log] == []
