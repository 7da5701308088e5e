"""Chat with one tutor, or several at once, as a student would. It runs the classroom's turn."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncSession

from app.content.problem import Problem
from app.db.database import Database
from app.db.tables import Account, TrialTurn
from app.errors import UserError
from app.llm.provider import Provider
from app.staff.turns import TakenTurn
from app.tutor.conversation import Conversation
from app.tutor.turn import TurnRecord, take_turn
from app.tutor.tutor import Tutor, default_prompts

MAX_TRIAL_TURNS = 30


@dataclass(frozen=True)
class Trial:
    """Each account has one chat for each thing that it tries, on each problem."""

    account: Account
    subject: str
    problem: Problem

    @property
    def key(self) -> str:
        return f"{self.subject}/{self.problem.id}".lower()

    @property
    def rows(self) -> ColumnElement[bool]:
        return (TrialTurn.account_id == self.account.id) & (TrialTurn.trial == self.key)


async def turns_of(db: AsyncSession, trial: Trial) -> list[list[TakenTurn]]:
    """For each message, each side's turn."""
    turns: dict[int, list[TakenTurn]] = {}
    stored = select(TrialTurn).where(trial.rows).order_by(TrialTurn.number, TrialTurn.side)
    for row in await db.scalars(stored):
        turn = TakenTurn(Tutor.model_validate(row.tutor), TurnRecord.model_validate(row.record))
        turns.setdefault(row.number, []).append(turn)
    return list(turns.values())


async def try_message(
    database: Database,
    provider: Provider,
    trial: Trial,
    earlier: list[list[TakenTurn]],
    tutors: Sequence[Tutor],
    message: str,
    now: datetime,
) -> list[list[TakenTurn]]:
    """Each tutor remembers its own replies. Returns the whole chat."""
    if len(earlier) >= MAX_TRIAL_TURNS:
        raise UserError(f"A trial may have {MAX_TRIAL_TURNS} messages. Press Start again.")

    async def answer(side: int, tutor: Tutor) -> TakenTurn:
        exchanges = tuple(sides[side].record.exchange() for sides in earlier)
        conversation = Conversation(trial.problem, default_prompts().greeting, exchanges, message)
        return TakenTurn(tutor, await take_turn(provider, tutor, conversation, lambda text: None))

    latest = await asyncio.gather(*(answer(side, tutor) for side, tutor in enumerate(tutors)))
    try:
        async with database.write() as db:
            db.add_all(
                TrialTurn(
                    account_id=trial.account.id,
                    trial=trial.key,
                    number=len(earlier) + 1,
                    side=side,
                    tutor=turn.tutor.model_dump(mode="json"),
                    record=turn.record.model_dump(mode="json"),
                    tried_at=now,
                )
                for side, turn in enumerate(latest)
            )
    except IntegrityError:
        raise UserError("This chat went on in another tab. Send your message again.") from None
    return [*earlier, latest]


async def start_again(db: AsyncSession, trial: Trial) -> None:
    await db.execute(delete(TrialTurn).where(trial.rows))
