"""A strategy as the workbench's form holds it: perhaps half-written, so not yet a `Strategy`."""

import re
import string
from itertools import count
from typing import Any

from pydantic import TypeAdapter, ValidationError

from app.errors import UserError
from app.staff.materials.kinds import conditions_in
from app.tutor.strategies.logic import KEYWORDS, MAX_LENGTH
from app.tutor.strategies.references import ANY
from app.tutor.strategies.strategy import ArrowTrial, Strategy
from app.tutor.vocabulary import Name, paper_vocabulary
from app.web.forms import Fields

Written = dict[str, Any]

# Each row lists every intent, so the page grows with the product of the two.
MAX_INTENTS = 40
"""Intents added in the strategy form."""
MAX_ROWS = 100
"""Rows of any other kind added in the strategy form."""

_BLANK_ROWS: dict[str, Written] = {
    "features": {"name": "", "description": ""},
    "intents": {"group": "", "instruction": "", "contradicts": []},
    "arrows": {"from": [ANY], "unless": [], "when": "", "to": ""},
    "fallbacks": {"when": "", "to": ""},
    "displacements": {"by": [], "drop": ""},
    "guards": {"instruction": "", "unless": []},
    "implications": {"problem_kind": "well-structured", "when": "", "then": ""},
}
_KEYED = ("features", "intents")


def to_form(strategy: Strategy) -> Written:
    """Its conditions call features by name, which a reader needs no key for."""
    written = _within_limits(strategy.model_dump(mode="json"))
    for holder, key in conditions_in(written):
        if len(named := strategy.by_name(holder[key])) <= MAX_LENGTH:
            holder[key] = named
    return written


def from_form(form: Fields) -> Written:
    written: Written = {key: form.text(key).strip() for key in ("name", "title", "description")}
    written["start"] = form.all("start")
    for section, blank in _BLANK_ROWS.items():
        rows: Written = {label: {} for label in form.all(section)}
        for label, row in rows.items():
            for key, default in blank.items():
                name = f"{section}.{label}.{key}"
                row[key] = form.all(name) if isinstance(default, list) else form.text(name).strip()
            if section == "arrows" and form.all(f"arrows.{label}.trial.id"):
                row["trial"] = _trial_in(form, f"arrows.{label}.trial")
        written[section] = rows if section in _KEYED else list(rows.values())
    return _within_limits(written)


def reshaped(form: Fields) -> tuple[Written, str]:
    """With the row or trial added or removed that the form asks for, and the new row's id."""
    written, added = from_form(form), form.text("add")
    for place, arrow in enumerate(written["arrows"]):
        if form.text("remove") == f"arrows.{place}.trial":
            arrow.pop("trial", None)
        if added == f"arrows.{place}.trial":
            arrow.setdefault("trial", _new_trial(written, arrow))
            return written, f"arrows-{place}-trial"
    section, _, label = form.text("remove").partition(".")
    if section in _KEYED:
        written[section].pop(label, None)
        if section == "intents":
            _forget(written, label)
    elif section in _BLANK_ROWS:
        numbered = enumerate(written[section])
        written[section] = [row for place, row in numbered if str(place) != label]

    if added not in _BLANK_ROWS:
        return written, ""
    row, rows = dict(_BLANK_ROWS[added]), written[added]
    if added == "intents":
        label = _new_name(form.text("new_intent"), {*rows, ANY})
    elif added == "features":
        taken = {*KEYWORDS, *(feature["name"] for feature in rows.values())}
        row["name"], label = _new_name(form.text("new_feature"), taken), _free_letter(rows)
    if added in _KEYED:
        rows[label] = row
    else:
        label = str(len(rows))
        rows.append(row)
    return _within_limits(written), f"{added}-{label}"


def _trial_in(form: Fields, prefix: str) -> Written:
    trial = {key: form.text(f"{prefix}.{key}").strip() for key in ArrowTrial.model_fields}
    return trial | {"id": _joined(trial["id"])}


def _new_trial(written: Written, arrow: Written) -> Written:
    """Against nothing, until its author chooses another move."""
    taken = {other["trial"]["id"].lower() for other in written["arrows"] if "trial" in other}
    stem = f"try_{arrow['to'][:50] or 'this'}"
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return {
        "id": next(name for name in names if name not in taken),
        "chance": ArrowTrial.model_fields["chance"].default,
        "otherwise": "",
        "success": _likely_success(written, arrow["when"]),
    }


def _likely_success(written: Written, when: str) -> str:
    """A right answer with no error; or else, that what called for the move is gone."""
    right, *errors = names = [paper_vocabulary().features[letter].name for letter in "fabc"]
    if {*names} <= {feature["name"] for feature in written["features"].values()}:
        return f"{right} and not ({' or '.join(errors)})"
    return "" if when.lower() in ("", "always") else f"not ({when})"


def _forget(written: Written, intent: str) -> None:
    """Arrows and trials that name it are left for the author to mend: they decide the teaching."""
    lists = [row["contradicts"] for row in written["intents"].values()]
    for names in (*lists, *(guard["unless"] for guard in written["guards"])):
        names[:] = [name for name in names if name != intent]


def _joined(typed: str) -> str:
    return re.sub(r"[\s-]+", "_", typed.strip())


def _new_name(typed: str, taken: set[str]) -> str:
    try:
        name: str = TypeAdapter(Name).validate_python(_joined(typed))
    except ValidationError:
        raise UserError(
            "First type a name, such as give example: 2 to 64 plain letters, digits and spaces."
        ) from None
    if name in taken:
        raise UserError(f"The name {name!r} is taken.")
    return name


def _free_letter(features: Written) -> str:
    for letter in string.ascii_lowercase:
        if letter not in features:
            return letter
    raise UserError("A strategy may have 26 features, one for each letter.")


def _within_limits(written: Written) -> Written:
    for section in _BLANK_ROWS:
        most = MAX_INTENTS if section == "intents" else MAX_ROWS
        if len(written[section]) > most:
            raise UserError(f"On this page, a strategy may have {most} {section}.")
    return written
