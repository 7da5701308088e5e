"""One line of the go or no-go list, and what the lines add up to."""

from collections.abc import Iterable
from enum import StrEnum

from app.frozen import Frozen


class Verdict(StrEnum):
    GO = "go"
    NO_GO = "no-go"
    NOT_CHECKED = "not checked"


WORST_FIRST = (Verdict.NO_GO, Verdict.NOT_CHECKED, Verdict.GO)


class Check(Frozen):
    name: str
    verdict: Verdict
    figure: str
    threshold: str
    advice: str  # What to do, unless it is a go.


def overall(checks: Iterable[Check]) -> Verdict:
    found = {it.verdict for it in checks}
    return next(it for it in WORST_FIRST if it in found)


def check(
    name: str,
    passed: bool | None,
    figure: str,
    threshold: str,
    advice: str,
    if_unchecked: str = "Nothing reached it. Mend any no-go, or add students, and run again.",
) -> Check:
    verdict, to_do = {
        True: (Verdict.GO, ""),
        False: (Verdict.NO_GO, advice),
        None: (Verdict.NOT_CHECKED, if_unchecked),
    }[passed]
    return Check(name=name, verdict=verdict, figure=figure, threshold=threshold, advice=to_do)
