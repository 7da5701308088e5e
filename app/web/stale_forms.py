"""No save loses another's work.

A form that edits stored values writes `{{ controls.opened(stored) }}`, and its route, holding the
lock that guards them, calls `refuse_stale(form, "The limits", stored)` with the same expression.
The refusal is a `UserError`, so an htmx form stays as it was typed. `stored` is whatever the form
would overwrite, or a revision that counts its changes. In the browser, `data-edits="a-name"` on a
form, or on a box of forms, keeps its unsaved changes when another form saves, and warns before the
page is left (`static/staff/unsaved.js`).
"""

import hashlib
import json

from app.errors import UserError
from app.web.forms import Fields


def fingerprint(stored: object) -> str:
    """Of anything that JSON can hold, or a set of it. It does not give the values away."""
    return hashlib.sha256(json.dumps(stored, sort_keys=True, default=_plain).encode()).hexdigest()


def refuse_stale(form: Fields, what: str, stored: object) -> None:
    if form.text("opened") != fingerprint(stored):
        raise UserError(
            f"{what} changed elsewhere after you opened this page, so nothing was saved. "
            "What you typed is still here. Open this page in another tab to see the change, "
            "and make yours there."
        )


def _plain(value: object) -> object:
    return sorted(value) if isinstance(value, set | frozenset) else str(value)
