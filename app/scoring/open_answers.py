"""Open answers at the raters' desk. They are handed out, and settled, as transcripts are."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.database import Database
from app.db.tables import (
    Account,
    Answer,
    DesignVersion,
    OpenRating,
    Purpose,
    Run,
    Session,
    Standing,
    Study,
    new_id,
)
from app.errors import UserError
from app.export import queries
from app.export.keyed import KeyedQuestion
from app.export.marks import final_of
from app.export.versions import Versions, versions_of
from app.scoring.queue import Entry, draw_twice
from app.scoring.reliability import Agreement, points_agreement
from app.scoring.setup import scoring_of, sees_conditions
from app.staff.accounts.team import raters_of
from app.study.randomisation import lot

# With no leading zero, since "02" is more likely a 0 that was typed before an earlier 2.
_POINTS = re.compile(r"(?=.)(?:0|[1-9][0-9]{0,2})?(?:[.,][0-9]{1,9})?")


@dataclass(frozen=True)
class OpenAnswer:
    where: dict[str, str]  # Its session, lesson, step and item.
    student: str
    keyed: KeyedQuestion
    text: str
    sketch: str
    ratings: Sequence[OpenRating]  # Of this text under this guide, in the order begun.
    entry: Entry

    @property
    def name(self) -> str:
        return "/".join(self.where.values())

    @property
    def waits(self) -> bool:
        return self.entry.standing in (None, Standing.DISPUTED)

    @property
    def independent(self) -> list[OpenRating]:
        """The finished ratings of those who saw nobody else's."""
        scoring = (rating for rating in self.ratings if rating.purpose == Purpose.SCORING)
        return [rating for rating in scoring if rating.finished_at]


async def open_answers_of(
    db: AsyncSession, study: Study, versions: Versions, *where: ColumnElement[bool]
) -> list[OpenAnswer]:
    """Those that are not blank, with the pilot's. A rehearsal's hold only a placeholder."""
    if not (ids := {keyed.question.id for keyed in versions.all_questions if keyed.question.open}):
        return []
    ratings: dict[tuple[str, ...], list[OpenRating]] = defaultdict(list)
    own = select(OpenRating).join(Session).join(DesignVersion).filter_by(study_id=study.id)
    for rating in await db.scalars(
        own.where(*where).order_by(OpenRating.started_at, OpenRating.id)
    ):
        ratings[rating.session_id, rating.lesson, rating.step, rating.item, rating.read].append(
            rating
        )
    raters, found = {rater.id for rater in await raters_of(db, study)}, []
    given = queries.answers(study.id, pilot=True).where(Answer.item.in_(ids), *where)
    given = given.where(~Session.simulated)
    for row in await db.execute(given.add_columns(Session.run, Session.participant_id)):
        keyed = versions.asked(row.design_id, row.lesson, row.step, row.condition).questions[
            row.item
        ]
        if not keyed.question.open or not (row.text.strip() or row.sketch):
            continue
        place = dict(zip(("session_id", "lesson", "step", "item"), row, strict=False))
        theirs = ratings[*place.values(), keyed.reading(row.text, row.sketch)]
        standing, _ = final_of([(each.purpose, each.points) for each in theirs if each.finished_at])
        entry = Entry(row.run, (keyed.name, row.condition), standing)
        for rating in theirs:
            entry.note(rating.account_id, rating.purpose, rating.finished_at is not None, raters)
        found.append(
            OpenAnswer(place, row.participant_id, keyed, row.text, row.sketch, theirs, entry)
        )
    return found


async def open_rota(db: AsyncSession, study: Study, versions: Versions) -> list[OpenAnswer]:
    """Those that raters are given."""
    scoring = await scoring_of(db, study)
    runs = [Run.MAIN, Run.PILOT] if scoring.with_pilot else [Run.MAIN]
    answers = await open_answers_of(db, study, versions, Session.run.in_(runs))
    draw_twice(study, scoring, {answer.name: answer.entry for answer in answers})
    return answers


async def next_open_rating(
    database: Database, study: Study, rater: Account, now: datetime
) -> str | None:
    """The id of one that is begun, or else new. None if none is left."""
    # Read with no lock, since a lesson would wait for it. Each choice is then checked under one.
    async with database.snapshot() as db:
        versions = await versions_of(db, study.id, pilot=True)
        rota = await open_rota(db, study, versions)

    def place(answer: OpenAnswer) -> tuple[object, ...]:
        # One question at a time, so that its guide stays in mind.
        names = (f"order/{rater.id}/{name}" for name in (answer.keyed.name, answer.name))
        return *answer.entry.place_for(rater), *(lot(study.seed, name) for name in names)

    for chosen in sorted((answer for answer in rota if answer.entry.waits_for(rater)), key=place):
        async with database.write() as db:
            session_id = chosen.where["session_id"]
            await db.get(Session, session_id, with_for_update=True)
            theirs = await open_answers_of(db, study, versions, Session.id == session_id)
            for answer in (each for each in theirs if each.name == chosen.name):
                answer.entry.twice = chosen.entry.twice
                if answer.entry.is_begun_by(rater):
                    return next(each.id for each in answer.ratings if each.account_id == rater.id)
                if answer.entry.is_open_to(rater):
                    return await _begin(db, study, rater, answer, now)
    return None


async def answer_rated(db: AsyncSession, study: Study, rating: OpenRating) -> OpenAnswer | None:
    """None if it, or its guide, has changed since the rating was begun."""
    versions = await versions_of(db, study.id, pilot=True)
    theirs = await open_answers_of(db, study, versions, Session.id == rating.session_id)
    return next((answer for answer in theirs if rating in answer.ratings), None)


async def own_open_ratings(db: AsyncSession, study: Study, rater: Account) -> dict[str, bool]:
    """Whether each is finished, by id, in the order begun."""
    own = select(OpenRating.id, OpenRating.finished_at.is_not(None)).filter_by(account_id=rater.id)
    own = own.join(Session).join(DesignVersion).filter_by(study_id=study.id)
    return dict((await db.execute(own.order_by(OpenRating.started_at, OpenRating.id))).all())


def agreement_by_question(answers: Sequence[OpenAnswer]) -> list[tuple[str, Agreement]]:
    """Each that has an answer with two raters, by its ids. Other points make another question."""
    questions = defaultdict(list)
    for answer in answers:
        if len(answer.independent) > 1:
            questions[answer.keyed, answer.keyed.question.points].append(answer)
    found = []
    for (_, most), own in questions.items():
        ids = ", ".join(sorted({answer.where["item"] for answer in own}))
        given = [
            (answer.student, {each.account_id: each.points or 0 for each in answer.independent})
            for answer in own
        ]
        found.append((f"{ids} (out of {most:g})", points_agreement(given)))
    return sorted(found, key=lambda named: named[0])


def read_points(typed: str, answer: OpenAnswer) -> float:
    most, typed = answer.keyed.question.points, typed.strip()
    if not _POINTS.fullmatch(typed) or (points := float(typed.replace(",", "."))) > most:
        raise UserError(f"Give a number of points from 0 to {most:g}, with no leading zero.")
    return points


def give_points(answer: OpenAnswer, rating: OpenRating, points: float, now: datetime) -> None:
    """They can be corrected, since a rater is never shown the condition or another's points."""
    is_settling = any(each.purpose == Purpose.SETTLING for each in answer.ratings)
    if is_settling and rating in answer.independent:
        raise UserError(
            "Another rater has been given your points, to settle a difference, so they can no "
            "longer be corrected."
        )
    rating.points = points
    if rating.finished_at:
        rating.changed_at = now
    else:
        rating.finished_at = now


async def _begin(
    db: AsyncSession, study: Study, rater: Account, answer: OpenAnswer, now: datetime
) -> str:
    rating = OpenRating(id=new_id("o"), account_id=rater.id, started_at=now, **answer.where)
    rating.purpose = str(answer.entry.needs)
    rating.read = answer.keyed.reading(answer.text, answer.sketch)
    rating.could_see_conditions = await sees_conditions(db, study, rater)
    db.add(rating)
    return rating.id
