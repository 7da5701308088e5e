"""Who needs their teacher, and why. The signals are the same in every condition."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from app.classroom.board.circling import Circling
from app.classroom.board.facts import Facts, StudentFacts
from app.db.tables import OVER_BUDGET, OVERTAKEN, PENDING
from app.llm.chat import Ending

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


def standing_flags(student: StudentFacts, now: datetime, *, is_there: bool) -> Iterator[Flag]:
    """Those that outlast the chat."""
    if student.concerns:
        # Classmates can see the teacher's tablet, so a tile says no more than this.
        yield Flag(Need.SAFETY, "wrote something worrying")
    if is_there and (asked := student.facts.hand_up_at):
        ago = f" {_minutes(now - asked)} ago" if now - asked >= timedelta(minutes=1) else ""
        yield Flag(Need.HELP, f"asked for you{ago}")


def chat_flags(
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
    elif not is_connected(facts, now):
        if is_new(Need.DISCONNECTED, seen_at):
            yield Flag(Need.DISCONNECTED, f"offline or asleep for {_minutes(now - seen_at)}")
    elif facts.stopped_at is None:
        # Not from the last reply, which comes later in some conditions.
        typed_at = _latest(facts.typed_at, facts.sent_at, facts.pretest_at, running_since)
        if now - _latest(typed_at, cleared.get(Need.IDLE)) >= IDLE_AFTER:
            yield Flag(Need.IDLE, f"nothing typed for {_minutes(now - typed_at)}")


def is_connected(facts: Facts, now: datetime) -> bool:
    if facts.seen_at is None or not facts.signed_in:
        return False
    return now - _latest(facts.seen_at, facts.pretest_at) < DISCONNECTED_AFTER


def _latest(one: datetime, *others: datetime | None) -> datetime:
    return max([one, *filter(None, others)])


def _minutes(span: timedelta) -> str:
    if (whole := max(1, span // timedelta(minutes=1))) >= 120:
        return "hours"
    return f"{whole} minute{'s' * (whole > 1)}"
