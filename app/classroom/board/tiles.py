"""A student as the board shows them, with flags that are the same in every condition."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from app.classroom.board.circling import Circling
from app.classroom.board.facts import Facts, StudentFacts, VisitFacts
from app.db.status import is_in_time
from app.db.tables import OVER_BUDGET, OVERTAKEN, PENDING, SessionStatus
from app.llm.chat import Ending
from app.render.wording import counted
from app.study.codes import pseudonym
from app.study.steps import LessonPlan, Step, StepKind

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


def _problem_flags(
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
    seen_at = _latest(facts.seen_at, facts.begun_at)
    if not facts.signed_in:
        if is_new(Need.DISCONNECTED, seen_at):
            yield Flag(Need.DISCONNECTED, "not on their new device yet")
    elif not _is_connected(facts, now):
        if is_new(Need.DISCONNECTED, seen_at):
            yield Flag(Need.DISCONNECTED, f"offline or asleep for {_minutes(now - seen_at)}")
    elif facts.stopped_at is None:
        # Not from the last reply, which comes later in some conditions.
        typed_at = _latest(facts.typed_at, facts.sent_at, facts.begun_at, running_since)
        if now - _latest(typed_at, cleared.get(Need.IDLE)) >= IDLE_AFTER:
            yield Flag(Need.IDLE, f"nothing typed for {_minutes(now - typed_at)}")


def _is_connected(facts: Facts, now: datetime) -> bool:
    if facts.seen_at is None or not facts.signed_in:
        return False
    return now - _latest(facts.seen_at, facts.begun_at) < DISCONNECTED_AFTER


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
    WORKING = "working"  # On a problem, with no chat.
    READING = "reading"
    LISTENING = "with you"
    PAUSED = "paused"
    QUESTIONNAIRE = "questionnaire"
    POSTTEST = "post-test"
    DONE = "done"


_UNTIMED = {"page": Doing.READING, "teacher": Doing.LISTENING, "questionnaire": Doing.QUESTIONNAIRE}
_RANKS = {need: rank for rank, need in enumerate(Need)}


@dataclass(frozen=True)
class BoardStep:
    key: str
    name: str
    kind: StepKind
    minutes: int | None
    words: str  # What students read while they wait for their teacher.


def board_step(plan: LessonPlan, step: Step, other_lesson: int = 0) -> BoardStep:
    name = f"{step.name} (lesson {other_lesson})" if other_lesson else step.name
    return BoardStep(plan.key_of(step), name, step.kind, step.minutes, step.teacher)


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
    has_finished: bool = False  # With no lesson to come.
    has_come: bool = False  # To any lesson, so their code is in use.
    step: BoardStep | None = None  # In a study that has named steps.
    is_in_lesson: bool = False
    has_chat: bool = False
    gets_notices: bool = False
    # Changes with what the student's panel holds, so that an open one is read again.
    panel: tuple[int, ...] = ()

    @property
    def pseudonym(self) -> str:
        return pseudonym(self.number)

    @property
    def takes_part(self) -> bool:
        return self.has_come and self.doing is not Doing.PAPER

    @property
    def order(self) -> tuple[int, int, int]:
        """By need, then by whose hand went up first, and never by who logged in first."""
        need = self.flags[0].need if self.flags else None
        queued = self.hand_up_at.timestamp() if self.hand_up_at and need is Need.HELP else 0
        return _RANKS[need] if need else len(_RANKS), round(queued * 1000), self.number


@dataclass(frozen=True)
class ClassMoment:
    """What a tile needs to know of its class."""

    now: datetime
    running_since: datetime | None
    open_lesson: int


def tile_of(
    student: StudentFacts, lessons: Sequence[LessonPlan], is_named: bool, room: ClassMoment
) -> Tile:
    """`lessons` are those of the student's version of the design."""
    facts, visit, now = student.facts, student.visit, room.now
    # No consent, no assent and a withdrawal must all look the same.
    if facts.came_withdrawn or facts.status in (SessionStatus.DECLINED, SessionStatus.WITHDRAWN):
        return Tile(facts.participant_id, facts.number, Doing.PAPER, has_come=True)
    if visit is None:
        return Tile(facts.participant_id, facts.number, Doing.NOT_IN)
    plan, step = lessons[visit.lesson_number], _step_shown(facts, visit, lessons, now)
    doing = _doing(facts, visit, step)
    is_behind = visit.lesson_number < room.open_lesson < len(lessons)
    is_away = step is None or not _is_connected(facts, now)
    if is_behind and is_away and not lessons[room.open_lesson].catch_up:
        doing, step = Doing.NOT_IN, None
    clock = facts if step and step.problems else visit
    is_timed = step is plan.steps[visit.place] and (clock is facts or visit.timed)
    is_timed = is_timed and is_in_time(clock, now)
    flags = tuple(_standing_flags(student, now, is_there=step is not None))
    if is_timed:
        raised = _problem_flags(student, now, room.running_since)
        flags += tuple(flag for flag in raised if clock is facts or flag.need is Need.DISCONNECTED)
    left = clock.deadline - (clock.stopped_at or now)
    other_lesson = 0 if visit.lesson_number == room.open_lesson else visit.lesson_number + 1
    return Tile(
        participant_id=facts.participant_id,
        number=facts.number,
        doing=doing,
        turns=facts.turns or 0,
        ends_at=clock.deadline if is_timed and not clock.stopped_at else None,
        seconds_left=max(0, round(left.total_seconds())) if doing is Doing.PAUSED else None,
        flags=flags,
        hand_up_at=facts.hand_up_at,
        has_begun=is_timed and not clock.waiting,
        has_finished=bool(facts.is_done_for_good),
        has_come=True,
        step=board_step(plan, step, other_lesson) if step and is_named else None,
        is_in_lesson=step is not None,
        has_chat=facts.has_chat and facts.begun_at is not None,
        gets_notices=step is not None and _is_connected(facts, now),
        panel=(int(facts.reply_status == PENDING), student.concerns, facts.session_number),
    )


def _step_shown(
    facts: Facts, visit: VisitFacts, lessons: Sequence[LessonPlan], now: datetime
) -> Step | None:
    """Once theirs has closed, it is the one that their page will show next. None after the last."""
    steps = lessons[visit.lesson_number].steps
    step = steps[visit.place]
    if step.problems:
        has_closed = not is_in_time(facts, now)
    else:
        has_closed = step.kind in ("page", "teacher") and visit.status != SessionStatus.ACTIVE
    if visit.done_at or (has_closed and visit.next_place is None):
        return None
    return steps[visit.next_place] if has_closed and visit.next_place is not None else step


def _doing(facts: Facts, visit: VisitFacts, step: Step | None) -> Doing:
    if step is None:
        return Doing.DONE
    clock = facts if step.problems else visit
    if clock.stopped_at and (step.problems or (step.test and visit.timed)):
        return Doing.WAITING if clock.waiting else Doing.PAUSED
    if step.problems:
        return Doing.CHAT if facts.has_chat else Doing.WORKING
    if step.test:
        return Doing.PRETEST if facts.session_number == 1 and not facts.begun_at else Doing.POSTTEST
    return _UNTIMED[step.kind]
