"""A script for every role of a simulated study, told apart by what each is asked."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

from typer.testing import CliRunner

from app.cli.main import cli
from app.errors import UserError
from tests.support.model_server import Says, traced

IDEA = "I would look at how far each value is from the middle"


def role_of(body):
    if body["messages"][0]["content"].startswith("You score a transcript"):
        return "judge"
    schema = body.get("response_format", {}).get("json_schema", {}).get("schema", {})
    keys = {"features": "tracer", "intents": "selector"}
    if role := next((it for key, it in keys.items() if key in schema.get("properties", {})), None):
        return role
    return "student" if "You play a ninth-grade" in body["messages"][0]["content"] else "tutor"


def calls_by(model, role):
    return [it for it in model.requests if role_of(it) == role]


def turn_of(body):
    return sum(it["role"] == "user" for it in body["messages"])


def judgment(body, found):
    """The first `found` steps are the student's, and there is one approach."""
    keys = body["response_format"]["json_schema"]["schema"]["properties"]
    pointer = {"turn": 1, "quote": IDEA}
    answer = {
        key: {
            "reason": "",
            "verdict": "found" if int(key[5:]) <= found else "not_reached",
            **pointer,
        }
        for key in keys
        if re.fullmatch(r"step_\d+", key)
    }
    return Says(json.dumps(answer | {"rsms": [{"name": "distances", **pointer}]}))


def playing(**own):
    """A rule for the model server. A role's own rule goes first, and may return None."""
    usual = {
        "student": lambda body: Says(f"{IDEA}."),
        "tutor": lambda body: Says(),
        "tracer": lambda body: traced("d"),
        "selector": lambda body: Says('{"justification": "Stuck.", "intents": ["hint"]}'),
        "judge": lambda body: judgment(body, 2),
    }

    def rule(body):
        role = role_of(body)
        return (role in own and own[role](body)) or usual[role](body)

    return rule


def invoked(*arguments, **options):
    """On a thread of its own, because Playwright keeps an event loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(CliRunner().invoke, cli, [*map(str, arguments)], **options).result()


class Lab:
    """The lab's commands, run in this process so that each costs no start-up."""

    def __init__(self, folder):
        self.out = folder / "run"

    def __call__(self, *arguments, stdin=None):
        return invoked(*arguments, input=stdin)

    def json(self, *arguments):
        result = self(*arguments, "--out", self.out, "--json")
        assert result.exit_code == 0, (result.exception, result.stderr)
        return json.loads(result.stdout)

    def mistake(self, *arguments):
        error = self(*arguments, "--out", self.out).exception
        assert isinstance(error, UserError), repr(error)
        return str(error)

    @property
    def items(self):
        return [json.loads(it) for it in (self.out / "items.jsonl").read_text().splitlines()]


def measure(printed, name, **group):
    (found,) = (it for it in printed["measures"] if (it["name"], it["group"]) == (name, group))
    return found
