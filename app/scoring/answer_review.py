"""Each question's distinct answers, for a person to mark. Nothing here tells who gave them."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from app.db.status import status_at
from app.db.tables import (
    Answer,
    AnswerAttempt,
    MarkDecision,
    Run,
    Session,
    SessionStatus,
    Study,
)
from app.export import queries
from app.export.keyed import KeyedQuestion, digest_of
from app.export.marks import DECIDED, Automatic, Decisions, automatic_mark, decisions_of
from app.export.versions import Versions
from app.study.randomisation import lot

ANSWERS_A_PAGE = 200  # Of each question.
"""Distinct answers to a question on one page of the review. The rest are on further pages."""


@dataclass(frozen=True)
class AlikeAnswers:
    text: str
    count: int
    automatic: Automatic
    latest: MarkDecision | None  # Under the question's key. It may be an undoing.
    under_other_key: MarkDecision | None

    @property
    def name(self) -> str:
        """For a page, which may not hold the words unmasked."""
        return digest_of(self.text)

    @property
    def decision(self) -> str:
        return DECIDED.get(self.latest.share, "") if self.latest else ""

    @property
    def waits(self) -> bool:
        return self.automatic == "undecided" and not self.decision

    @property
    def comes_first(self) -> bool:
        """It waits, or an amended key has overturned what a person decided."""
        lapsed = self.under_other_key
        return self.waits or bool(lapsed and DECIDED[lapsed.share] != self.automatic)


@dataclass(frozen=True)
class ReviewedQuestion:
    keyed: KeyedQuestion
    answers: Sequence[AlikeAnswers]

    @property
    def waiting(self) -> int:
        return sum(alike.count for alike in self.answers if alike.waits)


async def review_of(
    db: AsyncSession, study: Study, versions: Versions, run: Run, now: datetime
) -> list[ReviewedQuestion]:
    """No order follows the design's, or that in which students answered."""
    counts = await answers_given(db, study, versions, run, now)
    decisions = await decisions_of(db, study.id)
    questions = await asyncio.to_thread(_reviewed, counts, decisions)
    return sorted(questions, key=lambda each: (not each.waiting, lot(study.seed, each.keyed.name)))


async def answers_given(
    db: AsyncSession,
    study: Study,
    versions: Versions,
    run: Run,
    now: datetime,
    questions: Collection[KeyedQuestion] = (),
) -> dict[KeyedQuestion, Counter[str]]:
    """Values and choices: to tests, and the last to each problem that is over. None is blank.

    With `questions`, it may leave out the others.
    """
    if not (
        asked := [each for each in questions or versions.all_questions if not each.question.open]
    ):
        return {}
    ids = {keyed.question.id for keyed in asked}
    counts: dict[KeyedQuestion, Counter[str]] = defaultdict(Counter)

    def add(keyed: KeyedQuestion, text: str, count: int) -> None:
        if not keyed.question.open and (alike := keyed.alike(text)):
            counts[keyed][alike] += count

    to_tests = queries.answers(study.id, pilot=True).where(Session.run == run, Answer.item.in_(ids))
    answer = to_tests.order_by(None).subquery().c
    same = (
        answer.design_id,
        answer.lesson,
        answer.step,
        answer.condition,
        answer.item,
        answer.text,
    )
    for *where, item, text, count in await db.execute(select(*same, func.count()).group_by(*same)):
        add(versions.asked(*where).questions[item], text, count)

    later = aliased(AnswerAttempt)
    is_last = ~exists().where(later.session_id == Session.id, later.number > AnswerAttempt.number)
    boxed = (Session.design_id, Session.problem, AnswerAttempt.text)
    to_problems = (
        queries.answer_attempts(study.id, pilot=True)
        .where(Session.run == run, Session.problem.in_(ids), is_last)
        .where(status_at(now) != SessionStatus.ACTIVE)
        .with_only_columns(*boxed, func.count())
    )
    for design_id, problem, text, count in await db.execute(
        to_problems.order_by(None).group_by(*boxed)
    ):
        add(versions.boxes[design_id, problem], text, count)
    return counts


def _reviewed(
    counts: Mapping[KeyedQuestion, Counter[str]], decisions: Decisions
) -> list[ReviewedQuestion]:
    return [
        ReviewedQuestion(keyed, sorted(_marked(keyed, given, decisions), key=_place))
        for keyed, given in counts.items()
    ]


def _marked(
    keyed: KeyedQuestion, given: Counter[str], decisions: Decisions
) -> Iterable[AlikeAnswers]:
    for text, count in given.items():
        by_key = decisions.latest(keyed.digest, text)
        latest, others = (
            by_key.get(keyed.key),
            (each for each in by_key.values() if each.share is not None),
        )
        other = None if latest else max(others, key=lambda each: each.number, default=None)
        yield AlikeAnswers(text, count, automatic_mark(keyed, text), latest, other)


def _place(alike: AlikeAnswers) -> tuple[object, ...]:
    return not alike.waits, not alike.comes_first, not alike.decision, -alike.count, alike.text
