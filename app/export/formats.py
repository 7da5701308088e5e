"""The forms that an export comes in. The server imports this, so it stays light."""

from collections.abc import Collection, Iterable

from app.errors import UserError
from app.files.mistakes import suggestion

FORMATS = {
    "spreadsheet": "To read in a spreadsheet such as Excel, with nothing that runs as a formula.",
    "csv": "To analyse in R or Python, with the exact text, so never to open in a spreadsheet.",
    "spss": "To analyse in SPSS, with labels, and with a variable for each question.",
    "stata": "To analyse in Stata, with labels, and with a variable for each question.",
    "jsonl": "To audit the tutor, with the exact prompts and settings behind every reply.",
}
BUNDLE_FORMATS = ("spreadsheet", "csv", "spss", "stata")


def checked_formats(given: Iterable[str]) -> frozenset[str]:
    names = [name for each in given if (name := each.strip().lower())]
    if not names:
        raise UserError(f"Choose at least one format: {', '.join(FORMATS)}.")
    for name in names:
        if name not in FORMATS:
            raise UserError(f"There is no format {name[:80]!r}; {suggestion(name, list(FORMATS))}")
    return frozenset(names)


def described(formats: Collection[str], pilot: bool) -> str:
    """An export, as the audit log tells of it."""
    names = ", ".join(name for name in FORMATS if name in formats)
    return f"{names}; with the pilot" if pilot else names
