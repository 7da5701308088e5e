"""What a rehearsal keeps of one student: what their tablet saw, and what the server stored."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from statistics import fmean
from typing import Any

from pydantic import Field, model_validator

from app.db.tables import OVERTAKEN
from app.frozen import Frozen, off_unless_given
from app.lab.runs.lines import Lines
from app.lab.runs.records import Failure, Used
from app.lab.students.student import STUDENT
from app.lab.tutors.turns import TUTOR, Score, failures_in
from app.llm.chat import Call, Ending
from app.llm.provider import MAX_WAIT_SECONDS
from app.tutor.early_start import EarlyStart
from app.tutor.record import TurnRecord

# A student waits this long for a reply, which is longer than a server waits for its provider.
GAVE_UP_MS = (MAX_WAIT_SECONDS + 120) * 1000


class Seen(Frozen):
    """One line of tablets.jsonl. A student's last line holds all that their tablet has seen.

    Their messages are numbered through all of their chats.
    """

    student: int
    sent: int = 0
    waits_ms: dict[int, int] = Field(default_factory=dict)  # To the first word, by message.
    faults: tuple[str, ...] = ()  # Of pages and requests.
    too_fast: int = 0  # Messages that the study's own limit turned back.
    cut_off: tuple[int, ...] = ()  # Whose reply was under way when the rehearsal stopped.
    # None where it was not tried.
    streamed: bool | None = None
    on_board: bool | None = None
    hand_on_board: bool | None = None
    # Of the model that plays the student.
    own_failures: tuple[str, ...] = ()
    own_requests: int = 0
    own_rate_limited: int = 0


def tablets_in(folder: Path) -> Lines[Seen]:
    return Lines(folder / "tablets.jsonl", Seen)


class StoredTurn(Frozen):
    number: int
    text: str
    sent_at: datetime
    status: str
    attempts: tuple[TurnRecord, ...]

    @property
    def answered(self) -> bool:
        return self.status == Ending.COMPLETE

    @property
    def calls(self) -> list[Call]:
        return [call for attempt in self.attempts for call in attempt.calls.values()]

    @property
    def early_starts(self) -> list[EarlyStart]:
        return [attempt.early for attempt in self.attempts if attempt.early]

    @property
    def reserved(self) -> int:
        """As a provider's limit on tokens a minute would count it: what is read, and asked for."""
        early = [
            attempt.early.wasted_prompt_tokens + (attempt.reply.token_limit if attempt.reply else 0)
            for attempt in self.attempts
            if attempt.early and attempt.early.wasted_prompt_tokens
        ]
        made = ((*call.tokens, call.token_limit) for call in self.calls)
        return sum(early) + sum(read + max(written, limit) for read, written, limit in made)

    @property
    def used(self) -> list[Used]:
        """As the study's budget would count it."""
        spent = [(call, 1, call.tokens) for call in self.calls]
        spent += (
            (
                [*it.calls.values()][-1],
                0,
                (it.early.wasted_prompt_tokens, it.early.wasted_completion_tokens),
            )
            for it in self.attempts
            if it.early
        )
        return [
            Used(role=TUTOR, model=call.sent.get("model", ""), calls=n, read=read, written=written)
            for call, n, (read, written) in spent
        ]


class Outlook(Frozen):
    """The real study that a rehearsal is scaled to. It is no setting, so it may change."""

    students: int
    enrolled: bool  # If not, `students` was given or assumed.
    class_size: int
    turns: int  # A student's, in the lesson that has the most chat.
    budget_left: int | None = None
    messages_a_minute: int | None = None
    prices: dict[str, tuple[float, float]] = Field(default_factory=dict)
    obstacle: str = ""  # To any student's start.
    other_model: bool = False  # Than the one that the settings name.


class Work(Frozen):
    """On one problem."""

    session_id: str = ""
    lesson: str = "lesson"
    step: str = "problems"
    condition: str
    problem: str
    turns: tuple[StoredTurn, ...] = ()
    score: Score | None = None
    answers: int = 0
    hints: int = 0
    has_working: bool = False


class Visit(Frozen):
    seen: Seen
    outlook: Outlook
    arm: str = ""  # Empty if the student never got in.
    done: bool = False  # All that the study asks for is handed in.
    missed: tuple[str, ...] = ()  # Steps of their arm that they never came to.
    works: tuple[Work, ...] = ()
    # Of each model that is sent sketches and was tried: why it cannot see them, or else empty.
    sight: dict[str, str] = off_unless_given({})

    @model_validator(mode="before")
    @classmethod
    def _of_one_problem(cls, given: Any) -> Any:
        """A stored run may have its one work's keys beside the visit's own."""
        if not isinstance(given, dict) or "condition" not in given:
            return given
        work = {key: value for key, value in given.items() if key in Work.model_fields}
        rest = {key: value for key, value in given.items() if key not in work}
        return rest | {"arm": work["condition"], "works": [work] if work["condition"] else []}

    @property
    def turns(self) -> list[StoredTurn]:
        return [turn for work in self.works for turn in work.turns]

    @property
    def waits(self) -> Iterator[tuple[Work, StoredTurn, int | None]]:
        """Each turn's, to its first word."""
        turns = ((work, turn) for work in self.works for turn in work.turns)
        for number, (work, turn) in enumerate(turns, start=1):
            yield work, turn, self.seen.waits_ms.get(number)

    @property
    def judged_turns(self) -> list[StoredTurn]:
        """A reply that a stop or the chat's end overtook is no fault of the study's."""
        return [
            turn
            for number, turn in enumerate(self.turns, start=1)
            if turn.status not in OVERTAKEN and (turn.attempts or number not in self.seen.cut_off)
        ]

    @property
    def failures(self) -> Iterator[Failure]:
        yield from (Failure(role="server", step="a page", why=it) for it in self.seen.faults)
        for turn in self.judged_turns:
            for attempt in turn.attempts:
                yield from failures_in(attempt)
            if not (turn.answered or turn.attempts):
                yield Failure(role=TUTOR, step="replying", why=turn.status)
        for why in self.seen.own_failures:
            yield Failure(role=STUDENT, step="the student's message", why=why)
        for work in self.works:
            yield from work.score.failures if work.score else ()


def in_short(visit: Visit) -> dict[str, str]:
    shown = {"turns": str(len(visit.turns))}
    if waits := visit.seen.waits_ms.values():
        shown["longest wait"] = f"{max(waits) / 1000:.1f} s"
    scores = [work.score for work in visit.works if work.score]
    if len(scores) > 1:
        known = [score.pf_score for score in scores if score.pf_score is not None]
        scores = [Score(pf_score=fmean(known))] if known else scores
    return shown | (scores[0].in_short if scores else {})
