"""A student as the board shows them, with flags that are the same in every condition."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from app.classroom.board.circling import Circling
from app.classroom.board.facts import Facts, StudentFacts
from app.classroom.seat import Stage, stage_of
from app.db.tables import OVER_BUDGET, OVERTAKEN, PENDING, SessionStatus
from app.llm.chat import Ending
from app.render.wording import counted
from app.study.codes import pseudonym

IDLE_AFTER = timedelta(minutes=3)
# A page says that it is there every 15 seconds, so this forgives one word lost and one late.
DISCONNECTED_AFTER = timedelta(seconds=40)


class Need(StrEnum):
    """The most pressing first."""

    SAFETY = "safety"
    HELP = "help"
    TUTOR_FAILING = "tutor_failing"
    CIRCLING = "circling"
    DISCONNECTED = "disconnected"
    IDLE = "idle"


@dataclass(frozen=True)
class Flag:
    need: Need
    reason: str


_CIRCLING = {
    Circling.REPEATING: "keeps saying the same thing",
    Circling.STUCK: "keeps saying they are stuck",
}


def _standing_flags(student: StudentFacts, now: datetime, *, is_there: bool) -> Iterator[Flag]:
    """Those that outlast the chat."""
    if student.concerns:
        # Classmates can see the teacher's tablet, so a tile says no more than this.
        yield Flag(Need.SAFETY, "wrote something worrying")
    if is_there and (asked := student.facts.hand_up_at):
        ago = f" {_minutes(now - asked)} ago" if now - asked >= timedelta(minutes=1) else ""
        yield Flag(Need.HELP, f"asked for you{ago}")


def _chat_flags(
    student: StudentFacts, now: datetime, running_since: datetime | None
) -> Iterator[Flag]:
    """One that was cleared comes back only on a new sign of it."""
    facts, cleared = student.facts, student.cleared

    def is_new(need: Need, since: datetime | None) -> bool:
        return since is not None and (need not in cleared or since > cleared[need])

    failed = facts.reply_status not in (PENDING, Ending.COMPLETE, *OVERTAKEN)
    if failed and is_new(Need.TUTOR_FAILING, facts.asked_at):
        spent = facts.reply_status == OVER_BUDGET
        reason = "study's tutor limit reached" if spent else "tutor could not answer"
        yield Flag(Need.TUTOR_FAILING, reason)
    if facts.circling and is_new(Need.CIRCLING, facts.sent_at):
        yield Flag(Need.CIRCLING, _CIRCLING[Circling(facts.circling)])

    if facts.seen_at is None or facts.typed_at is None:
        return
    seen_at = _latest(facts.seen_at, facts.pretest_at)
    if not facts.signed_in:
        if is_new(Need.DISCONNECTED, seen_at):
            yield Flag(Need.DISCONNECTED, "not on their new device yet")
    elif not _is_connected(facts, now):
        if is_new(Need.DISCONNECTED, seen_at):
            yield Flag(Need.DISCONNECTED, f"offline or asleep for {_minutes(now - seen_at)}")
    elif facts.stopped_at is None:
        # Not from the last reply, which comes later in some conditions.
        typed_at = _latest(facts.typed_at, facts.sent_at, facts.pretest_at, running_since)
        if now - _latest(typed_at, cleared.get(Need.IDLE)) >= IDLE_AFTER:
            yield Flag(Need.IDLE, f"nothing typed for {_minutes(now - typed_at)}")


def _is_connected(facts: Facts, now: datetime) -> bool:
    if facts.seen_at is None or not facts.signed_in:
        return False
    return now - _latest(facts.seen_at, facts.pretest_at) < DISCONNECTED_AFTER


def _latest(one: datetime, *others: datetime | None) -> datetime:
    return max([one, *filter(None, others)])


def _minutes(span: timedelta) -> str:
    whole = max(1, span // timedelta(minutes=1))
    return "hours" if whole >= 120 else counted(whole, "minute")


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
    flags = tuple(_standing_flags(student, now, is_there=doing is not Doing.DONE))
    if doing in _IN_CHAT:
        flags += tuple(_chat_flags(student, now, running_since))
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
        gets_notices=doing in _IN_CHAT and _is_connected(facts, now),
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
