"""Save a rater's marks one at a time, finish a rating, and work out a session's final scores."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime

from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import FinalScore, Mark, Purpose, Rating, Standing
from app.errors import UserError
from app.staff.scoring.blind import BlindTranscript, marks_of, ratings_of
from app.study.rubric import (
    MAX_NAME_LENGTH,
    MAX_RSMS,
    Marked,
    MarkKind,
    Verdict,
    counts_rsms,
    scores,
    steps_found,
)


async def is_locked(db: AsyncSession, rating: Rating) -> bool:
    """What a third person settles must stay as they saw it."""
    if rating.purpose == Purpose.SETTLING or not rating.finished_at:
        return False
    return any(it.purpose == Purpose.SETTLING for it in await ratings_of(db, rating.session_id))


@dataclass(frozen=True)
class Marking:
    """The caller holds the lock on the rating's session. Sending anything twice does no harm."""

    db: AsyncSession
    rating: Rating
    transcript: BlindTranscript
    now: datetime

    async def mark(self, given: Marked) -> None:
        mark = asdict(self._checked(given))
        await self.db.merge(
            Mark(rating_id=self.rating.id, session_id=self.rating.session_id, **mark)
        )
        await self._changed()

    async def remove_rsm(self, number: int) -> None:
        own = delete(Mark).filter_by(rating_id=self.rating.id, kind=MarkKind.RSM, number=number)
        await self.db.execute(own)
        await self._changed()

    async def guess(self, condition: str) -> None:
        """Empty if the rater cannot tell."""
        if self.rating.purpose == Purpose.SETTLING:
            raise UserError("Whoever settles a difference does not guess the condition.")
        if condition and condition not in self.transcript.conditions:
            raise UserError("Guess one of the study's conditions.")
        self.rating.guess = condition
        await self._changed()

    async def finish(self, found_on_page: set[str], rsms_on_page: int) -> None:
        marks = await marks_of(self.db, self.rating)
        marked = {it.number for it in marks if it.kind == MarkKind.STEP}
        for step in range(1, len(self.transcript.problem.rubric) + 1):
            if step not in marked:
                raise UserError(f"Step {step} has no mark yet.")
        guessing = self.rating.purpose == Purpose.SCORING and len(self.transcript.conditions) > 1
        if guessing and self.rating.guess is None:
            raise UserError("Guess the condition first, or say that you cannot tell.")
        _, rsms = scores(self.transcript.problem, marks)
        if ({*map(str, steps_found(marks))}, rsms or 0) != (found_on_page, rsms_on_page):
            raise UserError("These marks were changed in another tab. Reload, and check them.")
        self.rating.finished_at = self.rating.finished_at or self.now
        await self._score()

    def _checked(self, mark: Marked) -> Marked:
        problem, features = self.transcript.problem, self.transcript.features
        if mark.kind == MarkKind.STEP:
            if not 1 <= mark.number <= len(problem.rubric) or mark.value not in [*Verdict]:
                raise UserError("Mark a step of the rubric as found, revealed or not reached.")
            if mark.value == Verdict.NOT_REACHED:
                return replace(mark, turn=None)
        elif mark.kind == MarkKind.RSM and counts_rsms(problem):
            if not 1 <= mark.number <= MAX_RSMS or len(mark.value) > MAX_NAME_LENGTH:
                raise UserError(
                    f"A transcript may have {MAX_RSMS} RSMs, "
                    f"each named in up to {MAX_NAME_LENGTH} characters."
                )
        elif mark.kind == MarkKind.FEATURES:
            if not {*mark.value} <= {*features}:
                raise UserError(f"The features are {', '.join(features)}.")
            mark = replace(mark, turn=mark.number, value="".join(sorted({*mark.value})))
        else:
            raise UserError("This transcript takes no such mark.")
        if mark.turn not in [it.number for it in self.transcript.turns]:
            raise UserError("Point at one of the transcript's turns.")
        return mark

    async def _changed(self) -> None:
        if await is_locked(self.db, self.rating):
            raise UserError("A third person has taken this transcript up, so your marks are final.")
        if self.rating.finished_at:
            self.rating.changed_at = self.now
            await self._score()

    async def _score(self) -> None:
        db, rating = self.db, self.rating
        marks = await marks_of(db, rating)
        rating.pf_score, rating.n_rsms = scores(self.transcript.problem, marks)
        standing, used = await _outcome(db, rating.session_id)
        final = FinalScore(session_id=rating.session_id, standing=standing, rating_id=used)
        await db.merge(final)


async def _outcome(db: AsyncSession, session_id: str) -> tuple[Standing, str | None]:
    finished = [it for it in await ratings_of(db, session_id) if it.finished_at and not it.model]
    for rating in finished:
        if rating.purpose == Purpose.SETTLING:
            return Standing.SETTLED, rating.id
    # The same score for other steps is a difference too: either rater may be wrong about both.
    views = {(frozenset(steps_found(await marks_of(db, it))), it.n_rsms) for it in finished}
    if len(views) > 1:
        return Standing.DISPUTED, None
    return Standing.AGREED if len(finished) > 1 else Standing.SINGLE, finished[0].id
