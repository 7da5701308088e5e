"""Save a rater's marks one at a time, finish a rating, and work out a session's final scores."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from datetime import datetime

from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncSession

from app.content.problem import MarkKind
from app.db.tables import FinalScore, Mark, Purpose, Rating, Standing
from app.errors import UserError
from app.export.marks import final_of
from app.scoring.blind import BlindTranscript, marks_of, ratings_of
from app.scoring.rubric import (
    MAX_NAME_LENGTH,
    MAX_RSMS,
    Marked,
    Verdict,
    counts_rsms,
    scores,
    steps_found,
)


def is_locked(rating: Rating) -> bool:
    """Once it is finished, its rater is shown the arms, and a researcher the others' marks.

    Labels of turns stay open: they are no part of a score, and nobody else's are shown.
    """
    return rating.purpose == Purpose.SCORING and rating.finished_at is not None


@dataclass(frozen=True)
class Marking:
    """The caller holds the lock on the rating's session. Sending anything twice does no harm."""

    db: AsyncSession
    rating: Rating
    transcript: BlindTranscript
    now: datetime

    async def mark(self, given: Marked, known: Collection[str] = ()) -> None:
        """`known` holds each state of this mark that the page has shown: see `_as_shown`."""
        mark = self._checked(given)
        await self._refuse_to_lose(mark.kind, mark.number, known, _as_shown(mark))
        await self.db.merge(
            Mark(rating_id=self.rating.id, session_id=self.rating.session_id, **asdict(mark))
        )
        if mark.kind != MarkKind.FEATURES:
            await self._changed()

    async def remove_rsm(self, number: int, known: Collection[str] = ()) -> None:
        await self._refuse_to_lose(MarkKind.RSM, number, known)
        own = delete(Mark).filter_by(rating_id=self.rating.id, kind=MarkKind.RSM, number=number)
        await self.db.execute(own)
        await self._changed()

    async def finish(self, found_on_page: set[str], rsms_on_page: int) -> None:
        marks = await marks_of(self.db, self.rating)
        marked = {it.number for it in marks if it.kind == MarkKind.STEP}
        for step in range(1, len(self.transcript.problem.rubric) + 1):
            if step not in marked:
                raise UserError(f"Step {step} has no mark yet.")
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
            if any(
                turn.written_as and turn.number == mark.number for turn in self.transcript.turns
            ):
                raise UserError("Only a message in a chat is labelled with features.")
            if not {*mark.value} <= {*features}:
                raise UserError(f"The features are {', '.join(features)}.")
            mark = replace(mark, turn=mark.number, value="".join(sorted({*mark.value})))
        else:
            raise UserError("This transcript takes no such mark.")
        if mark.turn not in [it.number for it in self.transcript.turns]:
            raise UserError("Point at one of the transcript's turns.")
        return mark

    async def _refuse_to_lose(
        self, kind: str, number: int, known: Collection[str], new: str = ""
    ) -> None:
        if is_locked(self.rating) and kind != MarkKind.FEATURES:
            raise UserError("You have finished this transcript, so your marks are final.")
        stored = await self.db.get(Mark, (self.rating.id, kind, number))
        if stored and known and _as_shown(stored) not in {new, *map(str.strip, known)}:
            raise UserError(
                "This mark was changed in another tab, so yours was not saved. Reload to see it."
            )

    async def _changed(self) -> None:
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


def _as_shown(mark: Mark | Marked) -> str:
    return f"{mark.turn or ''} {mark.value}".strip()


async def _outcome(db: AsyncSession, session_id: str) -> tuple[Standing | None, str | None]:
    finished = [it for it in await ratings_of(db, session_id) if it.finished_at and not it.model]
    # The same score for other steps is a difference too: either rater may be wrong about both.
    readings = [
        (rating.purpose, (frozenset(steps_found(await marks_of(db, rating))), rating.n_rsms))
        for rating in finished
    ]
    standing, used = final_of(readings)
    return standing, None if used is None else finished[used].id
