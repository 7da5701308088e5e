"""A study as its form holds it: perhaps half-written, so not yet a `Protocol`."""

import json
from collections.abc import Iterable
from itertools import count
from typing import Any

from app.errors import UserError
from app.study.built_in_texts import AGREEMENT, scale_in
from app.study.languages import LANGUAGES
from app.study.plan import AnalysisPlan
from app.study.protocol import LIMITS, MOST, Protocol
from app.study.questions import SITTINGS, repeats
from app.web.forms import Fields
from app.web.staff.workbench.strategy_form import Written

_LINES = (
    *("slug", "title", "language", "minutes", "greeting", "equal_waits"),
    *("purpose", "contact", "keep_until", "support_message"),
)
_TICKS = ("guardian_consent", "posttest_later", "waiting_room")
# What a condition's row can change. Whatever else its file changes is carried along, unseen.
_CHANGES = ("based_on", "strategy", "tracer", "placement", "model")
_QUESTION = {"id": "", "text": "", "answer": "", "tolerance": ""}
_BLANK_ROWS: dict[str, Written] = {
    "conditions": dict.fromkeys(("name", "weight", "more", *_CHANGES), ""),
    "questionnaire": dict.fromkeys(("id", "text", "kind", "labels", "optional"), ""),
    "pretest": _QUESTION,
    "posttest": _QUESTION,
}


def to_form(protocol: Protocol) -> Written:
    shown = protocol.written()
    own = {given["id"]: given for given in shown["problems"] if not isinstance(given, str)}
    shown["carried"] = json.dumps({"problems": own, "strategies": shown["strategies"]})
    shown["problems"] = [
        given if isinstance(given, str) else given["id"] for given in shown["problems"]
    ]
    for arm in shown["conditions"]:
        more = {key: value for key, value in arm.items() if key not in _BLANK_ROWS["conditions"]}
        arm |= _BLANK_ROWS["conditions"] | arm | {"more": json.dumps(more) if more else ""}
        arm["based_on"] = arm["based_on"] or arm["name"]
    for row, item in zip(shown["questionnaire"], protocol.questionnaire, strict=True):
        row["kind"] = next(key for key in ("scale", "options", "free_text") if getattr(item, key))
        row |= {"labels": "\n".join(item.choices.values()), "optional": item.optional}
    return shown


def from_form(form: Fields) -> Written:
    shown: Written = {key: form.text(key) for key in (*_LINES, *LIMITS, "assent", "carried")}
    shown |= {key: bool(form.text(key)) for key in _TICKS}
    # A form that lacks the field must not turn it off.
    shown["masking"] = form.text("masking") != "no"
    shown["problems"] = form.all("problems")
    shown["analysis"] = {key: form.text(f"analysis-{key}") for key in AnalysisPlan.model_fields}
    shown["analysis"]["exclude"] = form.all("analysis-exclude")
    for section, blank in _BLANK_ROWS.items():
        labels = form.all(section)[: MOST[section] + 1]
        rows = (f"{section}.{label}" for label in labels)
        shown[section] = [{key: form.text(f"{row}.{key}") for key in blank} for row in rows]
    for label, row in zip(form.all("conditions"), shown["conditions"], strict=False):
        was = _carried(form.text(f"conditions.{label}.was"))
        # What the row changed of its former base would otherwise be laid over the new one.
        if was and was.get("based_on") != row["based_on"]:
            row.update({key: "" for key in _CHANGES[1:] if was.get(key) == row[key]}, more="")
    return shown


def as_shown(row: Written) -> str:
    """Of a condition's row, to come back with it."""
    return json.dumps({key: row[key] for key in _CHANGES})


def as_written(shown: Written) -> Written:
    """What the same study's file would hold."""
    carried = _carried(shown["carried"])
    own = carried.get("problems") if isinstance(carried.get("problems"), dict) else {}
    written = {key: value for key, value in shown.items() if key != "carried"}
    written["problems"] = [(own or {}).get(name, name) for name in shown["problems"]]
    written["strategies"] = carried.get("strategies", [])
    written["conditions"] = [_arm(row) for row in shown["conditions"]]
    written["questionnaire"] = [_item(row) for row in shown["questionnaire"]]
    for sitting in SITTINGS:
        written[sitting] = [row | {"tolerance": row["tolerance"] or 0} for row in shown[sitting]]
    return written


def reshaped(form: Fields) -> tuple[Written, str]:
    """With the row added or removed that the form asks for, and the new row's id."""
    shown, added = from_form(form), form.text("add")
    section, _, label = form.text("remove").partition(".")
    if section in _BLANK_ROWS:
        shown[section] = [row for place, row in enumerate(shown[section]) if str(place) != label]
    if added == "same_test":
        shown["posttest"] = _with_repeats(shown["pretest"], shown["posttest"])
    if added not in _BLANK_ROWS:
        return shown, ""
    rows, key = shown[added], "name" if added == "conditions" else "id"
    if len(rows) >= MOST[added]:
        raise UserError(f"A study may have {MOST[added]} of these at most.")
    stem = {"conditions": "V", "questionnaire": "item"}.get(added, "q")
    # A question's name is free in both tests, so that a repeat of it can keep it.
    others = [*shown["pretest"], *shown["posttest"]] if added in SITTINGS else rows
    name = _free_name(stem, (row[key] for row in others))
    start = {"weight": 1, "based_on": name if name in ("V2", "V3", "V4") else "V1"}
    labels = scale_in(shown["language"] if shown["language"] in LANGUAGES else "en", AGREEMENT)
    start |= {"kind": "scale", "labels": "\n".join(labels), key: name}
    rows.append({key: start.get(key, "") for key in _BLANK_ROWS[added]})
    return shown, f"{added}-{len(rows) - 1}"


def _with_repeats(pretest: list[Written], posttest: list[Written]) -> list[Written]:
    """Each of the pre-test's questions is there once, with the pre-test's key."""
    rows = [*posttest]
    repeated = dict(repeats((row["text"] for row in pretest), (row["text"] for row in posttest)))
    for earlier, question in enumerate(pretest):
        if (later := repeated.get(earlier)) is not None:
            rows[later] = question | {"id": rows[later]["id"]}
        elif all(row["id"].lower() != question["id"].lower() for row in rows):
            rows.append(question)
        else:
            rows.append(question | {"id": _free_name("q", (row["id"] for row in pretest + rows))})
    if len(rows) > MOST["posttest"]:
        raise UserError(f"A post-test may have {MOST['posttest']} questions at most.")
    return rows


def _free_name(stem: str, taken: Iterable[str]) -> str:
    names = {name.strip().lower() for name in taken}
    numbered = (f"{stem}{number}" for number in count(1))
    return next(name for name in numbered if name.lower() not in names)


def _arm(row: Written) -> Written:
    changes = {key: row[key].strip() for key in _CHANGES if row[key]}
    if changes.get("based_on") == row["name"]:
        del changes["based_on"]
    return _carried(row["more"]) | {"name": row["name"].strip(), "weight": row["weight"], **changes}


def _item(row: Written) -> Written:
    labels = [label.strip() for label in row["labels"].split("\n") if label.strip()]
    how = {"scale": {"scale": labels}, "options": {"options": labels}}
    item = {"id": row["id"], "text": row["text"], "optional": bool(row["optional"])}
    return item | how.get(row["kind"], {"free_text": True})


def _carried(text: str) -> dict[str, Any]:
    try:
        return dict(json.loads(text or "{}"))
    except (ValueError, TypeError, RecursionError):
        raise UserError("This form did not arrive properly. Reload the page.") from None
