"""A student as the board shows them."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from app.classroom.board.facts import Facts, StudentFacts
from app.classroom.board.flags import Flag, Need, chat_flags, is_connected, standing_flags
from app.classroom.seat import Stage, stage_of
from app.db.tables import PENDING, SessionStatus
from app.study.codes import pseudonym


class Doing(StrEnum):
    NOT_IN = "not logged in"
    PAPER = "working on paper"
    PRETEST = "pre-test"
    WAITING = "waiting"
    CHAT = "chatting"
    PAUSED = "paused"
    QUESTIONNAIRE = "questionnaire"
    POSTTEST = "post-test"
    DONE = "done"


_IN_CHAT = (Doing.WAITING, Doing.CHAT, Doing.PAUSED)
_RANKS = {need: rank for rank, need in enumerate(Need)}


@dataclass(frozen=True)
class Tile:
    participant_id: str
    number: int
    doing: Doing
    turns: int = 0
    ends_at: datetime | None = None  # While their clock runs.
    seconds_left: int | None = None  # While it is paused.
    flags: tuple[Flag, ...] = ()
    hand_up_at: datetime | None = None
    has_begun: bool = False  # They are past the waiting room, and have time left.
    has_finished: bool = False  # With no post-test to come.
    gets_notices: bool = False
    # Changes with what the student's panel holds, so that an open one is read again.
    panel: tuple[int, ...] = ()

    @property
    def pseudonym(self) -> str:
        return pseudonym(self.number)

    @property
    def uses_tutor(self) -> bool:
        return self.doing not in (Doing.NOT_IN, Doing.PAPER)

    @property
    def order(self) -> tuple[int, int, int]:
        """By need, then by whose hand went up first, and never by who logged in first."""
        need = self.flags[0].need if self.flags else None
        queued = self.hand_up_at.timestamp() if self.hand_up_at and need is Need.HELP else 0
        return _RANKS[need] if need else len(_RANKS), round(queued * 1000), self.number


def tile_of(student: StudentFacts, now: datetime, running_since: datetime | None) -> Tile:
    facts = student.facts
    if (doing := _doing(facts, now)) in (Doing.NOT_IN, Doing.PAPER):
        return Tile(facts.participant_id, facts.number, doing)
    flags = tuple(standing_flags(student, now, is_there=doing is not Doing.DONE))
    if doing in _IN_CHAT:
        flags += tuple(chat_flags(student, now, running_since))
    left = facts.deadline - (facts.stopped_at or now)
    has_time = doing in (*_IN_CHAT, Doing.PRETEST) and facts.status == SessionStatus.ACTIVE
    return Tile(
        participant_id=facts.participant_id,
        number=facts.number,
        doing=doing,
        turns=facts.turns or 0,
        ends_at=facts.deadline if doing is Doing.CHAT else None,
        seconds_left=max(0, round(left.total_seconds())) if doing is Doing.PAUSED else None,
        flags=flags,
        hand_up_at=facts.hand_up_at,
        has_begun=has_time and not facts.waiting,
        has_finished=stage_of(facts, now) is Stage.DONE,
        gets_notices=doing in _IN_CHAT and is_connected(facts, now),
        panel=(int(facts.reply_status == PENDING), student.concerns),
    )


def _doing(facts: Facts, now: datetime) -> Doing:
    # No consent, no assent and a withdrawal must all look the same.
    if facts.came_withdrawn or facts.status in (SessionStatus.DECLINED, SessionStatus.WITHDRAWN):
        return Doing.PAPER
    if facts.session_id is None:
        return Doing.NOT_IN
    stage = stage_of(facts, now)
    if stage is Stage.CHAT and facts.stopped_at:
        return Doing.WAITING if facts.waiting else Doing.PAUSED
    if stage is Stage.POSTTEST and not facts.signed_in:
        return Doing.DONE  # For today.
    return Doing[stage.name]
