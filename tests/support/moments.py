"""Small sets of moments, and a script for the tutor, the oracle student and the judge."""

import json
import re

from app.moments.moment import Trait, cut_from
from tests.support.model_server import Says, traced

# Each is in one place of a moment that the tutor under test must never see.
HINT, PERSONA = "Marked for the walrus", "Hums like a heron"
REAL_TUTOR, REAL_STUDENT = "The real tutor went on about the otter pond.", "Real badger answer"


def moment(name, need="scaffolding", went_on=(REAL_TUTOR, REAL_STUDENT)):
    said = [("tutor", f"What is 3/4 of 20, {name}?"), ("student", "is it 5")]
    said += zip(("tutor", "student") * len(went_on), went_on, strict=False)
    cut = cut_from(
        said,
        2,
        set_name="small",
        conversation=name,
        need=need,
        why=HINT,
        background="Grade 5. Topic: fractions.",
        trait=Trait(persona=PERSONA),
        marker="00000000-0000-0000-0000-000000000000",
    )
    return cut.model_dump(mode="json")


def written(path, *records):
    path.write_text("".join(json.dumps(it) + "\n" for it in records))
    return path


def keys_asked(body):
    schema = body.get("response_format", {}).get("json_schema", {}).get("schema", {})
    return [*schema.get("properties", {})]


def role_of(body):
    briefing = body["messages"][0]["content"]
    if briefing.startswith("You study what a mathematics tutor did"):
        return "judge"
    if briefing.startswith("You play one particular school student"):
        return "student"
    return "tracer" if "features" in keys_asked(body) else "tutor"


def sent_to(model, *roles):
    return [json.dumps(it["messages"]) for it in model.requests if role_of(it) in roles]


def as_the_reply_says(body):
    """A judge that finds a move for each #move in the part to judge, and #move! over-scaffolds."""
    part = body["messages"][1]["content"].partition("The part to judge")[2]
    moves = [*dict.fromkeys(re.findall(r"#(\w+)(!?)", part))] or [("affirm", "")]
    match keys_asked(body):
        case ["description"]:
            answer = {"description": "The tutor <b>spoke</b>."}
        case ["actions"]:
            answer = {"actions": [f"Made move {name}" for name, _ in moves]}
        case keys:
            answer = {
                key: {"reason": "Plain to see.", "move": name, "over_scaffolds": bool(over)}
                for key, (name, over) in zip(keys, moves, strict=True)
            }
    return Says(json.dumps(answer))


def replaying(**own):
    """A rule for the model server. A role's own rule goes first, and may return None."""
    usual = {
        "tutor": lambda body: Says("Try a quarter first. #hint"),
        "student": lambda body: Says("maybe 15"),
        "tracer": lambda body: traced("s" if '"s"' in json.dumps(body["response_format"]) else "g"),
        "judge": as_the_reply_says,
    }

    def rule(body):
        role = role_of(body)
        return (role in own and own[role](body)) or usual[role](body)

    return rule


def by_name(**replies):
    """A tutor with a reply for each moment."""
    return lambda body: Says(replies[re.search(r"of 20, (\w+)\?", json.dumps(body))[1]])
