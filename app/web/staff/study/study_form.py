"""A study as its form holds it: perhaps half-written, so not yet a `Protocol`."""

import json
from typing import Any

from app.errors import UserError
from app.files.mistakes import Place
from app.study.plan import ASSUMPTIONS, AnalysisPlan
from app.study.protocol import LIMITS, MOST, Protocol
from app.study.questions import SITTINGS, repeats
from app.study.subscales import named_as_outcomes
from app.web.forms import Fields
from app.web.staff.study.drafts import (
    ITEM_FIELDS,
    QUESTION_FIELDS,
    ItemDraft,
    QuestionDraft,
    free_name,
    short_form_drafts,
    steps_in,
)
from app.web.staff.study.own_problems import as_typed
from app.web.staff.study.step_form import (
    GARBLED,
    LessonsForm,
    lessons_from_file,
    lessons_from_form,
    part_at,
    place_in,
    rearrange,
)
from app.web.staff.workbench.strategy_form import Written

_LINES = (
    *("slug", "title", "language", "minutes", "greeting", "equal_waits"),
    *("purpose", "contact", "keep_until", "support_message", "assign_by", "stratify_by"),
    "score_name",
)
_WAY_IN = ("audience", "entry", "id_parameter", "finish_url", "max_participants")
_TICKS = ("guardian_consent", "posttest_later", "waiting_room", "crossover", "images")
# What a condition's row can change. Whatever else its file changes is carried along, unseen.
_CHANGES = ("based_on", "strategy", "tracer", "placement", "model")
_BLANK_ROWS: dict[str, Written] = {
    "conditions": dict.fromkeys(
        ("name", "named", "weight", "tutor", "images", "more", *_CHANGES), ""
    ),
    "questionnaire": dict.fromkeys(ITEM_FIELDS, ""),
    "pretest": dict.fromkeys(QUESTION_FIELDS, ""),
    "posttest": dict.fromkeys(QUESTION_FIELDS, ""),
}
_OUTCOMES = {
    "pf_score": "Productive Failure score",
    "n_rsms": "number of solution methods",
    "n_turns": "number of turns",
}


def to_form(protocol: Protocol) -> Written:
    shown = protocol.written()
    shown["lessons"], own = lessons_from_file(shown.get("lessons", []))
    own |= {given["id"]: given for given in shown["problems"] if not isinstance(given, str)}
    shown["carried"] = _to_carry({"problems": own, "strategies": shown["strategies"]})
    shown["problems"] = [
        given if isinstance(given, str) else given["id"] for given in shown["problems"]
    ]
    for arm in shown["conditions"]:
        more = {key: value for key, value in arm.items() if key not in _BLANK_ROWS["conditions"]}
        arm |= _BLANK_ROWS["conditions"] | arm | {"more": json.dumps(more) if more else ""}
        # One with no chat has a base ready, in case it is given a chat.
        arm["based_on"] = arm["based_on"] or ("V1" if arm["tutor"] else arm["name"])
        arm["tutor"], arm["named"] = arm["tutor"] or "chat", arm["name"]
        arm["images"] = {True: "yes", False: "no"}.get(arm["images"], "")
    shown["questionnaire"] = [ItemDraft(**item).row for item in shown["questionnaire"]]
    for sitting in SITTINGS:
        shown[sitting] = [QuestionDraft(**question).row for question in shown[sitting]]
    shown |= {
        key: getattr(protocol, key) for key in ("assign_by", "crossover", "score_name", "images")
    }
    shown |= {key: getattr(protocol, key) for key in _WAY_IN}
    shown["stratify_by"] = ", ".join(protocol.stratify_by)
    listed = {
        key: ", ".join(getattr(protocol.analysis, key))
        for key in ("covariates", "contrasts", "trials")
    }
    shown["analysis"] = dict.fromkeys(ASSUMPTIONS, "") | shown["analysis"] | listed
    return shown


def from_form(form: Fields) -> Written:
    shown: Written = {key: form.text(key) for key in (*_LINES, *LIMITS, "assent", "carried")}
    shown |= {key: form.text(key) or Protocol.model_fields[key].default for key in _WAY_IN}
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
    shown["lessons"] = lessons_from_form(form)
    _follow_names(shown["conditions"], shown["lessons"])
    own = {name: as_typed(form, name, problem) for name, problem in own_problems(shown).items()}
    shown["carried"] = _to_carry(_carried(shown["carried"]) | {"problems": own})
    return shown


def as_shown(row: Written) -> str:
    """Of a condition's row, to come back with it."""
    return json.dumps({key: row[key] for key in _CHANGES})


def as_written(shown: Written) -> Written:
    """What the same study's file would hold."""
    own, held = own_problems(shown), shown["lessons"]
    written = {key: value for key, value in shown.items() if key != "carried"}
    written["problems"] = [own.pop(name.lower(), name) for name in _beside_lessons(shown)]
    written["lessons"] = held.written(own)
    plan = shown["analysis"].items()
    written["analysis"] = {
        key: value for key, value in plan if value != "" or key not in ASSUMPTIONS
    }
    written["strategies"] = _carried(shown["carried"]).get("strategies", [])
    written["conditions"] = [_arm(row) for row in shown["conditions"]]
    items = map(ItemDraft.from_row, shown["questionnaire"])
    written["questionnaire"] = [item.model_dump(exclude_none=True) for item in items]
    for sitting in SITTINGS:
        questions = map(QuestionDraft.from_row, shown[sitting])
        written[sitting] = [question.model_dump(exclude_none=True) for question in questions]
    return written


def own_problems(shown: Written) -> dict[str, Written]:
    """Those that its file writes out, by their ids."""
    own = _carried(shown["carried"]).get("problems", {})
    if not isinstance(own, dict) or not all(isinstance(each, dict) for each in own.values()):
        raise UserError(GARBLED)
    return own


def in_a_step(shown: Written, place: Place) -> Place:
    """A problem that is written out beside the lessons is mended in a step that names it."""
    if place[:1] != ("problems",) or len(place) < 2 or not isinstance(place[1], int):
        return place
    name = _beside_lessons(shown)[place[1]].lower()
    for at, lesson in enumerate(shown["lessons"].lessons):
        for number, step in enumerate(lesson.steps):
            if name in (names := [given.lower() for given in step.problems or ()]):
                return ("lessons", at, "steps", number, "problems", names.index(name), *place[2:])
    return place


def outcomes_in(shown: Written) -> dict[str, str]:
    """For the plan's menu. The short form's ratings are added to it as they are typed."""
    built_in = _OUTCOMES | {"pf_score": shown["score_name"].strip() or _OUTCOMES["pf_score"]}
    subscales = {name: f"subscale: {name}" for name in _subscales_in(shown)}
    if not (steps := steps_in(shown["lessons"].lessons)):
        tests = {"posttest": "post-test score", "gain": "post-test minus pre-test"}
        return built_in | tests | subscales
    scores = [step.id.strip().lower() for step in steps if step.kind in ("test", "problems")]
    items = (item for step in steps for item in step.questionnaire or ())
    ratings = [item.id.strip().lower() for item in items if item.scale is not None]
    return (
        {name: f"score: {name}" for name in scores}
        | {name: f"rating: {name}" for name in ratings}
        | subscales
        | built_in
        | {"time_on_task": "time on task"}
    )


def reshaped(form: Fields) -> tuple[Written, str]:
    """With the row added or removed that the form asks for, and the new row's id."""
    shown, added = from_form(form), form.text("add")
    if added == "lessons" and not shown["lessons"].lessons:
        emptied: Written = {key: [] for key in ("problems", "questionnaire", *SITTINGS)}
        steps = {"lessons": LessonsForm(short_form_drafts(shown)), "posttest_later": False}
        return shown | emptied | steps, part_at((0,))
    if (action := form.text("action")) and shown["lessons"].lessons:
        at = rearrange(shown["lessons"], action, place_in(form.text("at")), shown["language"])
        return shown, part_at(at)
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
    name = free_name(stem, (taken for row in others for taken in (row[key], row.get("named", ""))))
    start = {"weight": 1, "tutor": "chat", "based_on": name if name in ("V2", "V3", "V4") else "V1"}
    new = QuestionDraft(id=name) if added in SITTINGS else ItemDraft.new(name, shown["language"])
    start |= new.row | {key: name, "named": name}
    rows.append({key: start.get(key, "") for key in _BLANK_ROWS[added]})
    return shown, f"{added}-{len(rows) - 1}"


def _subscales_in(shown: Written) -> list[str]:
    """The outcomes of those that a plan may name."""
    lessons = shown["lessons"].lessons
    names = named_as_outcomes(
        (step.id.strip().lower(), row.subscale.strip().lower())
        for step in steps_in(lessons or short_form_drafts(shown))
        for row in step.test or step.questionnaire or ()
    )
    return [name for (step, _), name in names.items() if lessons or step != "pretest"]


def _follow_names(rows: list[Written], lessons: LessonsForm) -> None:
    """Steps know a condition by its `named`, which waits while a name is blank or repeated.

    Halfway through a swap of two names, their steps would otherwise be merged for good.
    """
    names = [row["name"].strip() for row in rows]
    if all(names) and len({*map(str.lower, names)}) == len(names):
        renamed = [(row["named"].strip(), row["name"].strip()) for row in rows]
        lessons.rename_conditions({old.lower(): new for old, new in renamed if old != new})
        for row, name in zip(rows, names, strict=True):
            row["named"] = name


def _beside_lessons(shown: Written) -> list[str]:
    """The names under `problems`. With lessons, one that no step names any more is dropped."""
    lessons = shown["lessons"].lessons
    used = {name.lower() for step in steps_in(lessons) for name in step.problems or ()}
    return [name for name in shown["problems"] if name.lower() in used or not lessons]


def _with_repeats(pretest: list[Written], posttest: list[Written]) -> list[Written]:
    """Each of the pre-test's questions is there once, with the pre-test's key."""
    rows = [*posttest]
    tests = (map(QuestionDraft.from_row, test) for test in (pretest, posttest))
    repeated = dict(repeats(*([draft.unchecked.wording for draft in test] for test in tests)))
    for earlier, question in enumerate(pretest):
        if (later := repeated.get(earlier)) is not None:
            rows[later] = question | {"id": rows[later]["id"]}
        elif all(row["id"].lower() != question["id"].lower() for row in rows):
            rows.append(question)
        else:
            rows.append(question | {"id": free_name("q", (row["id"] for row in pretest + rows))})
    if len(rows) > MOST["posttest"]:
        raise UserError(f"A post-test may have {MOST['posttest']} questions at most.")
    return rows


def _arm(row: Written) -> Written:
    if row["tutor"] not in ("", "chat"):  # The fields of a chat are then hidden.
        note = {key: text for key, text in _carried(row["more"]).items() if key == "description"}
        return {"name": row["name"].strip(), "weight": row["weight"], "tutor": row["tutor"], **note}
    changes = {key: row[key].strip() for key in (*_CHANGES, "images") if row[key]}
    if changes.get("based_on") == row["name"]:
        del changes["based_on"]
    return _carried(row["more"]) | {"name": row["name"].strip(), "weight": row["weight"], **changes}


def _to_carry(parts: Written) -> str:
    """Without escapes, which could make the form larger than a request may be."""
    return json.dumps(parts, ensure_ascii=False, separators=(",", ":"))


def _carried(text: str) -> dict[str, Any]:
    try:
        return dict(json.loads(text or "{}"))
    except (ValueError, TypeError, RecursionError):
        raise UserError(GARBLED) from None
