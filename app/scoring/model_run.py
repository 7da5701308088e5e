"""Have a model score a study. A run can stop at any time, and the next goes on from there."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from app.clock import Clock
from app.db.database import Database
from app.db.events import Act, Kind
from app.db.studies import DesignCache
from app.db.tables import (
    DesignVersion,
    Purpose,
    Rating,
    Scoring,
    Session,
    SessionStatus,
    Study,
    new_id,
)
from app.errors import UserError
from app.files.mistakes import Mistakes
from app.llm.chat import LASTING_FAULTS, PASSING_FAULTS, Ending, ModelSettings
from app.llm.faults import advice_on
from app.llm.provider import Provider
from app.scoring.blind import BlindTranscript, add_marks, blind_transcript
from app.scoring.model_rater import ModelRating, rate
from app.scoring.queue import ready_to_score
from app.scoring.rubric import scores
from app.scoring.setup import scoring_to_change
from app.settings import Settings
from app.study.conditions.condition_file import is_embedded, model_settings
from app.study.design import Design
from app.study.hosts import require_told_of

MAX_MODEL_NAME = 200
"""Characters in the name of a model that scores."""
CALLS_AT_ONCE = 4  # Few, so that a lesson on the same provider does not wait.
FAULTS_IN_A_ROW = 5
LEASE, RENEWAL_SECONDS = timedelta(seconds=30), 2.0


@dataclass(frozen=True)
class ModelRun:
    study_id: int
    token: str
    model: ModelSettings
    embedded: bool
    sessions: list[str]


def is_running(scoring: Scoring, now: datetime) -> bool:
    return scoring.model_until is not None and scoring.model_until > now


async def start_run(
    db: AsyncSession, study: Study, settings: Settings, name: str, act: Act
) -> ModelRun:
    """Of the transcripts that this model has not scored. Those that it failed on come last."""
    scoring = await scoring_to_change(db, study)
    if is_running(scoring, act.at):
        raise UserError("A model is scoring this study already. Stop it, or wait.")
    model = _model(settings, name)
    ready = ready_to_score(scoring, act.at)
    embedded = is_embedded(model, settings)
    if not embedded:  # Parents are told that nothing goes to a provider with no chat.
        ready = ready.where(Session.tutor == "chat")
    versions = ready.with_only_columns(Session.design_id)
    for body in await db.scalars(select(DesignVersion.body).where(DesignVersion.id.in_(versions))):
        require_told_of(settings.hosts[model.provider], Design.model_validate(body), settings.hosts)
    tried = (Rating.session_id == Session.id) & (Rating.model == model.written)
    left = ready.outerjoin(Rating, tried).where(Rating.finished_at.is_(None))
    sessions = list(await db.scalars(left.order_by(Rating.id.is_not(None), Session.id)))
    run = ModelRun(study.id, secrets.token_hex(8), model, embedded, sessions)
    scoring.model, scoring.model_fault = model.written, None
    scoring.model_run, scoring.model_until = run.token, act.at + LEASE
    act.record(db, study.id, Kind.MODEL_SCORING, f"{model.written}; to score: {len(sessions)}")
    return run


async def stop_run(db: AsyncSession, study: Study, act: Act) -> None:
    scoring = await scoring_to_change(db, study)
    if is_running(scoring, act.at):
        act.record(db, study.id, Kind.MODEL_SCORING, "stopped")
    scoring.model_run = scoring.model_until = None


@dataclass
class ModelRater:
    database: Database
    provider: Provider
    clock: Clock
    run: ModelRun
    on_rating: Callable[[ModelRating], None] = lambda _: None
    fault: str | None = None  # Why it gave up.
    _faults: int = 0
    _designs: DesignCache = field(default_factory=DesignCache)

    async def score(self) -> None:
        left = iter(self.run.sessions)
        count = 1 if self.run.embedded else CALLS_AT_ONCE
        readers = [asyncio.create_task(self._read(left)) for _ in range(count)]
        try:
            while (await asyncio.wait(readers, timeout=RENEWAL_SECONDS))[1]:
                if not await self._hold(model_until=self.clock() + LEASE):
                    return
            await asyncio.gather(*readers)
        finally:
            for reader in readers:
                reader.cancel()
            await asyncio.wait(readers)
            await self._hold(model_run=None, model_until=None, model_fault=self.fault)

    async def _hold(self, **values: object) -> bool:
        """False once someone has stopped this run, on any worker."""
        own = update(Scoring).filter_by(study_id=self.run.study_id, model_run=self.run.token)
        async with self.database.write() as db:
            return await db.scalar(own.values(values).returning(Scoring.study_id)) is not None

    async def _read(self, left: Iterator[str]) -> None:
        while not self.fault and (session_id := next(left, None)):
            async with self.database.snapshot() as db:
                if not await _is_kept(db, session_id):
                    continue
                transcript = await blind_transcript(db, self._designs, session_id)
            started, model, brief = self.clock(), self.run.model, self.run.embedded
            rated = await rate(
                self.provider,
                model,
                transcript.problem,
                transcript.turns,
                hints=transcript.hints,
                brief=brief,
            )
            async with self.database.write() as db:
                if await _is_kept(db, session_id, lock=True):
                    await self._store(db, session_id, transcript, rated, started)
            self.on_rating(rated)
            if rated.call:
                self._notice(rated.call.ending)

    def _notice(self, ending: Ending) -> None:
        # One transcript that is too long is rejected too, and must not stop the rest.
        self._faults = self._faults + 1 if ending in LASTING_FAULTS | PASSING_FAULTS else 0
        if ending in (Ending.QUOTA, Ending.BAD_KEY) or self._faults >= FAULTS_IN_A_ROW:
            advice = advice_on(ending, None, self.run.model.provider)
            self.fault = advice or f"Its calls keep ending as {ending}."

    async def _store(
        self,
        db: AsyncSession,
        session_id: str,
        transcript: BlindTranscript,
        rated: ModelRating,
        started: datetime,
    ) -> None:
        own = {"session_id": session_id, "model": self.run.model.written}
        await db.execute(delete(Rating).filter_by(**own, finished_at=None))
        if await db.scalar(select(Rating.id).filter_by(**own)):
            return  # A run that was stopped got there first.
        rating = Rating(id=new_id("r"), purpose=Purpose.MODEL, started_at=started, **own)
        rating.failure = rated.failure
        if call := rated.call:
            rating.prompt_tokens = call.prompt_tokens
            rating.completion_tokens = call.completion_tokens
        if not rated.failure:
            rating.finished_at = self.clock()
            rating.pf_score, rating.n_rsms = scores(transcript.problem, rated.marks)
        db.add(rating)
        await db.flush()
        add_marks(db, rating, rated.marks)


async def _is_kept(db: AsyncSession, session_id: str, lock: bool = False) -> bool:
    """A student may be withdrawn, or the study erased, while the model reads."""
    session = await db.get(Session, session_id, with_for_update=lock or None)
    return session is not None and session.status != SessionStatus.WITHDRAWN


def _model(settings: Settings, name: str) -> ModelSettings:
    if len(name) > MAX_MODEL_NAME:
        raise UserError(f"A model's name has {MAX_MODEL_NAME} characters at most.")
    try:
        return model_settings(settings, name.strip())
    except Mistakes as mistakes:
        raise UserError(str(mistakes)) from None
