"""One simulated conversation, by the classroom's own turn, and its score."""

import re
from collections.abc import Iterator
from typing import Literal

from app.frozen import Frozen
from app.lab.runs.calls import JUDGE, Calls
from app.lab.runs.records import Failure
from app.lab.students.student import STUDENT, Student
from app.lab.tutors.turns import TUTOR, Score, failures_in
from app.llm.chat import Call, Ending, ModelSettings
from app.scoring.model_rater import rate
from app.scoring.rubric import BlindTurn, Marked
from app.tutor.conversation import Conversation
from app.tutor.draws import draws_for
from app.tutor.record import TurnRecord
from app.tutor.turn import take_turn
from app.tutor.tutor import Tutor

EndedBy = Literal["farewell", "student", "turn limit", "failure"]

FAREWELL = "farewell"
# A tutor that is not steered has no intent to show that it has finished.
_GOODBYE = re.compile(
    r"\b(good-?bye|bye|see you (next|soon|later)|au revoir|à bientôt|auf wiedersehen|tschüss)\b",
    re.IGNORECASE,
)


class SimulatedTurn(Frozen):
    student_call: Call
    record: TurnRecord


class ChatScore(Score):
    call: Call
    marks: tuple[Marked, ...] = ()


class Chat(Frozen):
    misconception: str
    turns: tuple[SimulatedTurn, ...]
    ended_by: EndedBy
    student_failure: str | None = None
    # None if it broke off: what it might have come to is unknown, so it gets no score.
    judgment: ChatScore | None = None

    @property
    def failures(self) -> Iterator[Failure]:
        for turn in self.turns:
            yield from failures_in(turn.record)
        if self.student_failure:
            yield Failure(role=STUDENT, step="the student's message", why=self.student_failure)
        if self.judgment:
            yield from self.judgment.failures


async def converse(
    student: Student, tutor: Tutor, most_turns: int, calls: Calls, seed: str
) -> Chat:
    """`seed` is this conversation's own, for the draws of any trials."""
    turns: list[SimulatedTurn] = []

    def ended(by: EndedBy, failure: str | None = None) -> Chat:
        held = student.misconception
        return Chat(misconception=held, turns=tuple(turns), ended_by=by, student_failure=failure)

    while len(turns) < most_turns:
        earlier = tuple(it.record.exchange() for it in turns)
        typed = await student.next_message(calls.of(STUDENT), earlier)
        if not typed.text:
            return ended("failure" if typed.failure else "student", typed.failure)
        draws = draws_for(tutor.steering.strategy, seed, "", len(turns)) if tutor.steering else {}
        conversation = Conversation(student.problem, student.greeting, earlier, typed.text, draws)
        record = await take_turn(calls.of(TUTOR), tutor, conversation, lambda text: None)
        turns.append(SimulatedTurn(student_call=typed.call, record=record))
        if record.ending is not Ending.COMPLETE:
            return ended("failure")
        if _is_farewell(record):
            return ended("farewell")
    return ended("turn limit")


async def judged(
    chat: Chat, student: Student, judge: ModelSettings, calls: Calls, *, brief: bool
) -> Chat:
    if chat.ended_by == "failure":
        return chat
    said = [
        BlindTurn(number, it.record.student_text, it.record.tutor_text, complete=True)
        for number, it in enumerate(chat.turns, 1)
    ]
    rated = await rate(calls.of(JUDGE), judge, student.problem, said, brief=brief)
    judgment = ChatScore.of(rated, student.problem, call=rated.call, marks=rated.marks)
    return chat.model_copy(update={"judgment": judgment})


def _is_farewell(turn: TurnRecord) -> bool:
    if turn.selection and FAREWELL in turn.selection.intents:
        return True
    return "?" not in turn.tutor_text and bool(_GOODBYE.search(turn.tutor_text[-80:]))
