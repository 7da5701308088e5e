"""What a covariate's column, or the arms', holds. No message quotes a cell: it may be a name."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal

from app.files import cells
from app.files.spreadsheets import unguarded
from app.render.wording import listed
from app.staff.classes.list_rows import is_wordy
from app.study.design import THEN
from app.study.strata import MAX_LEVELS

MAX_VALUE_LENGTH = 60
"""Characters in a covariate's value."""
MAX_DIGITS = 15
"""Digits before the decimal point in a covariate's value. An export would round more."""
# So many different words, hardly ever repeated, are no categories.
FEWEST_TO_TELL_NAMES = 8

Column = Mapping[int, str]  # By row number.

_BETWEEN_CONDITIONS = re.compile(r"\s*(?:-?>|\u2192|,? then |,)\s*")
_NUMBERS = {
    mark: re.compile(
        rf"[+-]?(?:(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{other} '\u2019][0-9]{{3}})+)(?:[{mark}][0-9]*)?"
        rf"|[{mark}][0-9]+)(?:e[+-]?[0-9]{{1,2}})?"
    )
    for mark, other in (".,", ",.")
}
_SPREADSHEET_ERROR = re.compile(r"#[\w/]+[!?]")


class WrongValue(Exception):
    def __init__(self, row: int, cause: str) -> None:
        super().__init__(f"row {row}: {cause}")


def arm_in(cell: str, arms: Sequence[str]) -> str | None:
    typed = cells.key(unguarded(cell))
    spellings = typed, _BETWEEN_CONDITIONS.sub(THEN, typed)
    return next((arm for each in spellings for arm in arms if cells.key(arm) == each), None)


def arms_of(column: Column, arms: Sequence[str]) -> dict[int, str]:
    found = {}
    for row, cell in column.items():
        if arm := arm_in(cell, arms):
            found[row] = arm
        elif not cells.is_missing(cell):
            raise WrongValue(row, f"the arm is not one of this study's: {listed(arms, 'or')}.")
    return found


def values_of(name: str, column: Column, separator: str = "") -> dict[int, str]:
    """As they are stored. A missing one is left out."""
    typed = {row: cells.name(unguarded(cell)) for row, cell in column.items()}
    given = {row: text for row, text in typed.items() if not cells.is_missing(text)}
    for row, text in given.items():
        if len(text) > MAX_VALUE_LENGTH:
            raise WrongValue(row, f"{name} is longer than {MAX_VALUE_LENGTH} characters.")
        if _SPREADSHEET_ERROR.fullmatch(text):
            raise WrongValue(row, f"{name} is a spreadsheet's error. Mend it, or leave it blank.")
    numbers = _numbers(name, given, separator)
    words = {row: text for row, text in given.items() if row not in numbers}
    # One "absent" would make a category of every grade.
    if words and len(numbers) > len(words) and len({*numbers.values()}) > MAX_LEVELS:
        raise WrongValue(
            min(words),
            f"{name} is not a number, as it is on most rows. If it is missing, leave it blank. "
            "If these are categories, begin each with a letter.",
        )
    usual = {text.casefold(): text for text, _ in reversed(Counter(words.values()).most_common())}
    return numbers | {row: usual[text.casefold()] for row, text in words.items()}


def is_number(stored: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]+(?:\.[0-9]+)?", stored))


def looks_like_names(column: Column, names: Column) -> bool:
    """Or like addresses. `names` has what is known of each row's name."""
    given = {row: cell for row, cell in column.items() if not cells.is_missing(cell)}
    worded = [cells.name(cell) for cell in given.values() if is_wordy(cell)]
    different = len({*map(str.casefold, worded)})
    whole_names = [text for text in worded if " " in text and text.istitle()]
    own = [
        (part, whole)
        for row, cell in given.items()
        if is_wordy(cell) and (part := _words(cell)) <= (whole := _words(names.get(row, "")))
    ]
    return (
        any("@" in cell for cell in given.values())
        or any(part == whole for part, whole in own)
        or len(own) * 2 > len(given)
        or 1 < len(whole_names) == different == len(given)
        or (different >= FEWEST_TO_TELL_NAMES and different * 4 > len(given) * 3)
    )


def _words(text: str) -> set[str]:
    return {*re.findall(r"\w+", cells.key(text))}


def _numbers(name: str, given: Column, separator: str) -> dict[int, str]:
    """1,250 may be either of two numbers, so the column's other cells must say which."""
    texts = {row: text.lower().lstrip("'").replace("\u2212", "-") for row, text in given.items()}
    if all(text.endswith("%") for text in texts.values()):
        texts = {row: text[:-1].strip() for row, text in texts.items()}
    readings = {row: found for row, text in texts.items() if (found := _readings(text))}
    marks = {mark for found in readings.values() if len(found) == 1 for mark in found}
    if not marks and separator != ";":  # Semicolons go with decimal commas.
        marks = {"."} if not any("," in texts[row] for row in readings) else marks
    numbers = {}
    for row, found in readings.items():
        meant = {*found.values()}
        if len(meant) > 1 and len(marks) == 1:
            meant = {found[mark] for mark in marks}
        if len(meant) > 1:
            raise WrongValue(
                row,
                f"{name} has a mark before its last three digits, which may be decimals or "
                "thousands. Write thousands with no mark, and decimals with a fourth digit.",
            )
        if (number := meant.pop()).adjusted() >= MAX_DIGITS:
            raise WrongValue(row, f"{name} has more than {MAX_DIGITS} digits.")
        numbers[row] = f"{number.normalize() + 0:f}"
    return numbers


def _readings(text: str) -> dict[str, Decimal]:
    """By the decimal mark that gives each."""
    return {
        mark: Decimal(re.sub(rf"[^0-9e+{mark}-]", "", text).replace(mark, "."))
        for mark, number in _NUMBERS.items()
        if number.fullmatch(text)
    }
