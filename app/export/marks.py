"""An answer's final mark: the automatic one, unless a person has decided or raters have scored."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from math import fsum
from typing import Literal, NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import MarkDecision, Purpose, Standing
from app.export.cells import plain
from app.export.keyed import KeyedQuestion

Automatic = Literal["right", "wrong", "undecided", "blank"]
# What a person may decide, with the share of the question's points that it earns.
SHARES = {"right": 1.0, "half": 0.5, "wrong": 0.0}
DECIDED: dict[float | None, str] = {share: word for word, share in SHARES.items()}
UNDONE = "undone"
_AUTOMATIC: dict[bool | None, Automatic] = {True: "right", False: "wrong", None: "undecided"}


class MarkedAnswer(NamedTuple):
    automatic: Automatic
    marked_by: Literal["review", "raters"] | None
    points: float
    out_of: float

    @property
    def right(self) -> bool:
        return self.points == self.out_of

    @property
    def undecided(self) -> bool:
        """It waits for a person, and earns nothing until then."""
        return self.automatic == "undecided" and not self.marked_by

    @property
    def readable(self) -> bool:
        return self.automatic != "blank" and not self.undecided


class Decisions:
    """All that people have decided in a study, oldest first."""

    def __init__(self, log: Sequence[MarkDecision]) -> None:
        self.log = log
        self._latest: dict[tuple[str, str], dict[str, MarkDecision]] = defaultdict(dict)
        for decision in log:
            self._latest[decision.question, decision.answer][decision.key] = decision

    def latest(self, question: str, answer: str) -> dict[str, MarkDecision]:
        """By the key under which each was made. It may be an undoing."""
        return self._latest.get((question, answer), {})

    def in_force(self, keyed: KeyedQuestion, alike: str) -> MarkDecision | None:
        """It may be an undoing."""
        return self.latest(keyed.digest, alike).get(keyed.key)

    def mark(self, keyed: KeyedQuestion, given: str) -> MarkedAnswer:
        """Of a value or a choice."""
        out_of, answer = keyed.question.points, keyed.alike(given)
        if not answer:
            return MarkedAnswer("blank", None, 0, out_of)
        automatic = automatic_mark(keyed, answer)
        decision = self.in_force(keyed, answer)
        if decision and decision.share is not None:
            return MarkedAnswer(automatic, "review", decision.share * out_of, out_of)
        return MarkedAnswer(automatic, None, out_of if automatic == "right" else 0, out_of)


@lru_cache(maxsize=1 << 16)
def automatic_mark(keyed: KeyedQuestion, alike: str) -> Automatic:
    return _AUTOMATIC[keyed.question.mark(alike, keyed.language)]


async def decisions_of(db: AsyncSession, study_id: int) -> Decisions:
    own = select(MarkDecision).filter_by(study_id=study_id).order_by(MarkDecision.number)
    return Decisions((await db.scalars(own)).all())


def final_of(readings: Sequence[tuple[str, Hashable]]) -> tuple[Standing | None, int | None]:
    """How a transcript or an open answer stands, and the place of the rating that counts.

    Each finished rating comes as its purpose and its marks, in the order begun.
    """
    purposes = [purpose for purpose, _ in readings]
    if Purpose.SETTLING in purposes:
        return Standing.SETTLED, purposes.index(Purpose.SETTLING)
    if not readings:
        return None, None
    if len({marks for _, marks in readings}) > 1:
        return Standing.DISPUTED, None
    return Standing.AGREED if len(readings) > 1 else Standing.SINGLE, 0


def mark_open(keyed: KeyedQuestion, given: str, final_points: float | None) -> MarkedAnswer:
    """`given` is all that the student wrote and drew."""
    out_of = keyed.question.points
    if final_points is not None:
        return MarkedAnswer("undecided", "raters", final_points, out_of)
    return MarkedAnswer("undecided" if given.strip() else "blank", None, 0, out_of)


def total(points: Iterable[float]) -> int | float:
    """Rounded, so that 0.1 and 0.2 make 0.3."""
    return plain(round(fsum(points), 9))
