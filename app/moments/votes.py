"""Each marked turn with its marks, and what they come to. Nothing here depends on the condition."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple, get_args

from sqlalchemy import ColumnElement, exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from app.db.events import Act, Kind
from app.db.tables import (
    Account,
    Event,
    MomentMark,
    Participant,
    Run,
    SchoolClass,
    Session,
    Study,
    Turn,
)
from app.moments.moment import Need
from app.study.codes import pseudonym

NEEDS: tuple[Need, ...] = get_args(Need)
NEITHER = "neither"
MARKED_A_PAGE = 50
# Whoever did this could read every mark of the study, on its page or in a set.
_READ_THEM_ALL = (Event.kind == Kind.EXPORTED) & Event.detail.startswith("moments")


class LeftOut(StrEnum):
    """Why a marked turn is no moment of the set."""

    WORRYING = "with a safety flag"
    FILTERED = "stopped by the provider's filter"
    NO_MAJORITY = "with no majority"
    NEITHER = "marked as neither"
    PILOT = "from a pilot or a rehearsal"


class Vote(NamedTuple):
    account_id: str
    username: str
    need: str
    first_need: str
    why: str
    marked_at: datetime


@dataclass(frozen=True)
class MarkedTurn:
    session_id: str
    number: int
    student_text: str
    sketch: str
    worrying: bool
    run: str
    participant_id: str
    participant_number: int
    class_name: str
    filtered: bool
    chat: int  # Its session's number among the student's.
    votes: list[Vote] = field(default_factory=list)  # In the order in which they were given.

    @property
    def pseudonym(self) -> str:
        return pseudonym(self.participant_number)

    @property
    def tally(self) -> list[tuple[str, int]]:
        return Counter(vote.need for vote in self.votes).most_common()

    @property
    def majority(self) -> str | None:
        need, votes = self.tally[0]
        return need if 2 * votes > len(self.votes) else None

    def vote_of(self, account: Account) -> Vote | None:
        return next((vote for vote in self.votes if vote.account_id == account.id), None)

    def is_shown_to(self, account: Account, read_at: datetime | None = None) -> bool:
        """`read_at` is when they last asked for everyone's marks."""
        return bool(self.vote_of(account) or (read_at and self.votes[0].marked_at <= read_at))

    def left_out(self, pilot: bool) -> LeftOut | None:
        if self.worrying:
            return LeftOut.WORRYING
        if self.filtered:
            return LeftOut.FILTERED
        if self.majority not in NEEDS:
            return LeftOut.NEITHER if self.majority else LeftOut.NO_MAJORITY
        return LeftOut.PILOT if self.run == Run.PILOT and not pilot else None


class FirstMarks(NamedTuple):
    """Of one turn, with those that were removed since."""

    session_id: str
    needs: dict[str, str]  # By account, in the order in which they were given.


class MarkedChat(NamedTuple):
    participant_id: str
    pseudonym: str
    number: int  # Among the student's sessions.
    turns: int


async def chats_of(db: AsyncSession, class_id: str) -> list[MarkedChat]:
    """Those with a turn to mark. So a withdrawal looks like work on paper, as on the board."""
    each = (Participant.number, Session.number, Participant.id)
    counted = select(*each, func.count()).select_from(Participant)
    counted = counted.join(Session).join(Turn).where(Participant.class_id == class_id)
    rows = await db.execute(counted.group_by(*each).order_by(*each))
    return [
        MarkedChat(participant, pseudonym(place), chat, turns)
        for place, chat, participant, turns in rows
    ]


async def marked_in_session(db: AsyncSession, session_id: str) -> dict[int, MarkedTurn]:
    return {turn.number: turn for turn in await marked_turns(db, Session.id == session_id)}


async def marked_in_study(db: AsyncSession, study: Study) -> list[MarkedTurn]:
    return await marked_turns(db, SchoolClass.study_id == study.id)


async def marked_turns(db: AsyncSession, *which: ColumnElement[bool]) -> list[MarkedTurn]:
    """A student who withdrew, or who gave no consent, has no turns, and so has none of these."""
    of_turn = (
        *(Turn.session_id, Turn.number, Turn.student_text, Turn.sketch, Turn.worrying, Session.run),
        *(Participant.id, Participant.number, SchoolClass.name, Turn.filtered, Session.number),
    )
    of_vote = (Account.id, Account.username, MomentMark.need, MomentMark.first_need)
    query = (
        select(*of_turn, *of_vote, MomentMark.why, MomentMark.marked_at)
        .join_from(MomentMark, Turn)
        .join(Session, Session.id == Turn.session_id)
        .join(Participant, Participant.id == Session.participant_id)
        .join(SchoolClass, SchoolClass.id == Participant.class_id)
        .join(Account, Account.id == MomentMark.account_id)
        .where(~MomentMark.removed, *which)
        .order_by(SchoolClass.created_at, SchoolClass.id, Participant.number)
        .order_by(Session.number, Turn.number)
        .order_by(MomentMark.marked_at, Account.username)
    )
    found: dict[tuple[str, int], MarkedTurn] = {}
    rows: Sequence[Sequence[Any]] = (await db.execute(query)).all()
    for row in rows:
        turn = found.setdefault((row[0], row[1]), MarkedTurn(*row[: len(of_turn)]))
        turn.votes.append(Vote(*row[len(of_turn) :]))
    return list(found.values())


def record_reading(db: AsyncSession, study: Study, act: Act) -> None:
    act.record(db, study.id, Kind.EXPORTED, "moments, to read on the page")


async def last_reading(db: AsyncSession, study: Study, account: Account) -> datetime | None:
    own = select(func.max(Event.at)).filter_by(study_id=study.id, actor=account.username)
    return await db.scalar(own.where(_READ_THEM_ALL))


async def first_marks(db: AsyncSession, *which: ColumnElement[bool]) -> list[FirstMarks]:
    """Without those whose authors could already have read another's."""
    other = aliased(MomentMark)
    had_read = exists().where(
        _READ_THEM_ALL,
        (Event.study_id == SchoolClass.study_id) & (Event.actor == Account.username),
        (other.session_id == MomentMark.session_id) & (other.turn == MomentMark.turn),
        other.account_id != MomentMark.account_id,
        Event.at.between(other.marked_at, MomentMark.marked_at),
    )
    query = (
        select(MomentMark.session_id, MomentMark.turn, MomentMark.account_id, MomentMark.first_need)
        .join(Session, Session.id == MomentMark.session_id)
        .join(Participant, Participant.id == Session.participant_id)
        .join(SchoolClass, SchoolClass.id == Participant.class_id)
        .join(Account, Account.id == MomentMark.account_id)
        .where(~had_read, *which)
        .order_by(MomentMark.marked_at, MomentMark.account_id)
    )
    found: dict[tuple[str, int], FirstMarks] = {}
    for session_id, turn, account_id, need in await db.execute(query):
        found.setdefault((session_id, turn), FirstMarks(session_id, {})).needs[account_id] = need
    return list(found.values())


def left_out_in_words(turns: Iterable[MarkedTurn], pilot: bool) -> str:
    """Empty if every one is a moment."""
    counts = Counter(turn.left_out(pilot) for turn in turns)
    listed = ", ".join(f"{counts[why]:,} {why}" for why in LeftOut if counts[why])
    return listed and f"Marked turns that are left out: {listed}."


def sessions_on_page(marked: Sequence[MarkedTurn], number: int) -> set[str]:
    return {turn.session_id for turn in marked[(number - 1) * MARKED_A_PAGE :][:MARKED_A_PAGE]}
