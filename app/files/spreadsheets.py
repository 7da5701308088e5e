"""Keep text from running as a formula, in a CSV file that is meant for a spreadsheet."""

import re

_NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:[.,][0-9]+)?|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?")
# Where the decimal mark is a comma, Excel splits on semicolons and misses our quotes. So a cell
# may also begin after a semicolon, a tab or a line break. Some read full-width signs as ASCII.
_FORMULA = r'(?=(?:"|[^\S\t\r\n])*+[=+@\uff1d\uff0b\uff20\uff0d-])'
_BEFORE_A_FORMULA = re.compile(rf"[;\t\r\n]{_FORMULA}")
_GUARD = re.compile(rf"(?<![^;\t\r\n])'{_FORMULA}")


def guarded(cell: str) -> str:
    """With an apostrophe before whatever a spreadsheet could run."""
    if _NUMBER.fullmatch(cell):
        return cell
    text = _BEFORE_A_FORMULA.sub(lambda found: f"{found[0]}'", f"\n{cell}")[1:]
    return f"'{text}" if text.startswith(("\t", "\r", "\n")) else text


def unguarded(cell: str) -> str:
    return _GUARD.sub("", cell)
