"""Real WebKit and Firefox, which both take WebDriver's commands, each over its own transport."""

import contextlib
import json
import os
import socket
import subprocess

import httpx2

from app.lab.harness.server import free_port
from tests.support.processes import program, running
from tests.support.waiting import until

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
# Marionette turns off updates, telemetry and the like. These are what is left of calls outside.
FIREFOX_SETTINGS = {
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
# With their own toolbars, neither window gets as narrow as a phone.
NARROW_FIREFOX = "html { min-width: 0 !important } #navigator-toolbox { display: none }"
NARROW_WEBKIT = "* { min-width: 0; margin: 0; padding: 0; font-size: 4px }"


class Refused(Exception):
    """WebDriver's name for the error, and its message."""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _write(path, text):
    path.parent.mkdir(parents=True)
    path.write_text(text)


def _at_home(folder):
    own = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return own | {"HOME": str(folder), "no_proxy": "127.0.0.1"}


@contextlib.contextmanager
def webkit(folder):
    """Yields a function that sends a command."""
    port = free_port()
    _write(folder / ".config/gtk-3.0/gtk.css", NARROW_WEBKIT)
    screen = (
        program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1400x1000x24",
        "-nolisten",
        "tcp",
    )
    with running(*screen, stdout=subprocess.PIPE) as xvfb:
        place = _at_home(folder) | {
            "DISPLAY": f":{int(xvfb.stdout.readline())}",
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
        }
        with (
            running(program("WebKitWebDriver"), f"--port={port}", env=place),
            httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=90, trust_env=False) as http,
        ):

            def ask(path, body=None):
                answer = http.request("GET" if body is None else "POST", path, json=body)
                value = answer.json()["value"]
                if answer.is_error:
                    raise Refused(value["error"], value["message"])
                return value

            until(lambda: is_listening(port))
            session = ask("/session", {"capabilities": {"alwaysMatch": {}}})["sessionId"]
            yield lambda _, path, body=None: ask(f"/session/{session}/{path}", body)


@contextlib.contextmanager
def firefox(folder):
    """Yields a function that sends a command. Debian has no geckodriver, so this is Marionette."""
    port = free_port()
    settings = FIREFOX_SETTINGS | {"marionette.port": port}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
    (folder / "user.js").write_text("".join(lines))
    _write(folder / "chrome/userChrome.css", NARROW_FIREFOX)
    command = (program("firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote")
    place = _at_home(folder) | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with running(*command, "--profile", folder, env=place):
        until(lambda: is_listening(port), 90)
        with socket.create_connection(("127.0.0.1", port), 90) as line, line.makefile("rb") as said:

            def read():
                length = b""
                while (digit := said.read(1)).isdigit():
                    length += digit
                return json.loads(said.read(int(length)))

            def send(name, _=None, body=None):
                message = json.dumps([0, 1, f"WebDriver:{name}", body or {}]).encode()
                line.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = read()
                if error:
                    raise Refused(error["error"], error["message"])
                return result.get("value", result) if isinstance(result, dict) else result

            read()  # Its greeting.
            send("NewSession")
            yield send
