"""Chat with one tutor, or several at once, as a student would. It runs the classroom's turn."""

import asyncio
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, delete, exists, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncSession

from app.content.problem import Problem
from app.db.database import Database
from app.db.tables import Account, TrialTurn
from app.errors import UserError
from app.frozen import off_unless_given
from app.llm.provider import Provider
from app.staff.materials.draws import fresh_draws
from app.staff.materials.kinds import (
    CONDITION_KIND,
    PROBLEM_KIND,
    STRATEGY_KIND,
    MaterialKind,
    conditions_in,
)
from app.study.conditions.arms import arm_facts
from app.tutor.conversation import Conversation
from app.tutor.explained import TakenTurn
from app.tutor.record import TurnRecord
from app.tutor.strategies.strategy import Strategy
from app.tutor.turn import take_turn
from app.tutor.tutor import Tutor, default_prompts

MAX_TRIAL_TURNS = 30
"""Turns in a practice chat."""


class PracticeRecord(TurnRecord):
    # The trials whose side was chosen and not drawn, which no study's turn can have.
    forced: tuple[str, ...] = off_unless_given(())


@dataclass(frozen=True)
class PracticeChat:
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


async def turns_of(db: AsyncSession, chat: PracticeChat) -> list[list[TakenTurn]]:
    """For each message, each side's turn."""
    turns: dict[int, list[TakenTurn]] = {}
    stored = select(TrialTurn).where(chat.rows).order_by(TrialTurn.number, TrialTurn.side)
    for row in await db.scalars(stored):
        turn = TakenTurn(Tutor.model_validate(row.tutor), PracticeRecord.model_validate(row.record))
        turns.setdefault(row.number, []).append(turn)
    return list(turns.values())


async def has_practised(db: AsyncSession, account: Account) -> bool:
    return await db.scalar(select(exists().where(TrialTurn.account_id == account.id))) or False


async def try_message(
    database: Database,
    provider: Provider,
    chat: PracticeChat,
    earlier: list[list[TakenTurn]],
    tutors: Sequence[Tutor],
    forced: Sequence[Mapping[str, bool]],
    message: str,
    now: datetime,
) -> list[list[TakenTurn]]:
    """Each tutor has its own earlier replies and `forced` draws. Returns the whole chat."""
    if len(earlier) >= MAX_TRIAL_TURNS:
        raise UserError(f"A practice chat may have {MAX_TRIAL_TURNS} messages. Press Start again.")

    async def answer(side: int, tutor: Tutor) -> TakenTurn:
        exchanges = tuple(sides[side].record.exchange() for sides in earlier)
        greeting, draws = default_prompts().greeting, fresh_draws(tutor, forced[side])
        conversation = Conversation(chat.problem, greeting, exchanges, message, draws)
        record = await take_turn(provider, tutor, conversation, lambda text: None)
        return TakenTurn(tutor, PracticeRecord(**dict(record), forced=tuple(forced[side])))

    latest = await asyncio.gather(*(answer(side, tutor) for side, tutor in enumerate(tutors)))
    try:
        async with database.write() as db:
            db.add_all(
                TrialTurn(
                    account_id=chat.account.id,
                    trial=chat.key,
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


async def start_again(db: AsyncSession, chat: PracticeChat) -> None:
    await db.execute(delete(TrialTurn).where(chat.rows))


def is_of(tutor: Tutor, shown: Strategy | Tutor | None) -> bool:
    """Whether a reply of this tutor's came from what a page shows: a strategy, or a condition."""
    if isinstance(shown, Tutor):
        return arm_facts(tutor).behaviour == arm_facts(shown).behaviour
    return bool(shown and tutor.steering and _rules(tutor.steering.strategy) == _rules(shown))


async def carry_chats(
    db: AsyncSession, account: Account, subject: str, source: Strategy | None, name: str
) -> None:
    """To a strategy that is first saved. Its `source` keeps those chats that were all its own."""
    start, own = f"{subject.lower()}/", select(TrialTurn).filter_by(account_id=account.id)
    chats: dict[str, list[TrialTurn]] = {}
    for row in await db.scalars(own.where(TrialTurn.trial.startswith(start, autoescape=True))):
        chats.setdefault(row.trial.removeprefix(start), []).append(row)
    for problem, rows in chats.items():
        if "/" in problem or subject.lower() == name.lower():  # The first is a comparison's.
            continue
        key = f"{name.lower()}/{problem}"
        await db.execute(delete(TrialTurn).filter_by(account_id=account.id, trial=key))
        stays = all(is_of(Tutor.model_validate(row.tutor), source) for row in rows)
        for row in rows:
            columns = {column.name: getattr(row, column.name) for column in row.__table__.columns}
            db.add(TrialTurn(**columns | {"trial": key}))
            if not stays:
                await db.delete(row)


async def forget_chats(db: AsyncSession, kind: MaterialKind[Any], name: str) -> None:
    """Everyone's, with a deleted material. They would show under the next one of that name."""
    keys = []
    for key in await db.scalars(select(TrialTurn.trial).distinct()):
        *subjects, problem = key.split("/")
        tried = CONDITION_KIND if len(subjects) > 1 else STRATEGY_KIND
        if (kind is tried and name.lower() in subjects) or (
            kind is PROBLEM_KIND and name.lower() == problem
        ):
            keys.append(key)
    await db.execute(delete(TrialTurn).where(TrialTurn.trial.in_(keys)))


def _rules(strategy: Strategy) -> str:
    """What it does. The form names features in place of their letters, and trims its texts."""
    written = strategy.model_dump(mode="json", exclude={"name", "title", "description"})
    for holder, key in conditions_in(written):
        holder[key] = strategy.by_name(holder[key])
    return re.sub(r"\s|\\[nrt]", "", json.dumps(written))
