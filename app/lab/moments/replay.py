"""One moment, played on for five messages by one tutor and the oracle student."""

import dataclasses
from collections.abc import Iterator

from app.frozen import Frozen
from app.lab.moments.judge import Judgment
from app.lab.moments.oracle import Oracle
from app.lab.moments.talk import Talk, in_turns, messages_in, stop_in
from app.lab.moments.tutors import Lesson, Step
from app.lab.runs.records import Failure
from app.lab.runs.traces import failures_in
from app.lab.students.student import STUDENT
from app.llm.chat import Call, Ending
from app.llm.provider import Provider
from app.moments.moment import Moment, Speaker, lines_in
from app.tutor.record import TurnRecord
from app.tutor.turn import take_turn

TUTOR_TURNS = 3
MESSAGES = 2 * TUTOR_TURNS - 1


class Turn(Frozen):
    speaker: Speaker
    messages: tuple[str, ...]  # Several, if the speaker split it. It still counts as one.
    ends: str | None = None  # "the lesson" or "the problem".
    record: TurnRecord | None = None  # A tutor's.
    call: Call | None = None  # A student's.


class Replay(Frozen):
    caught_up: tuple[Step, ...] = ()
    turns: tuple[Turn, ...]
    student_failure: str | None = None
    # None if it broke off: what the tutor would have done is unknown, so it gets no score.
    judgment: Judgment | None = None

    @property
    def talk(self) -> Talk:
        return [(it.speaker, text) for it in self.turns for text in it.messages]

    @property
    def broke_off(self) -> bool:
        endings = (it.record.ending for it in self.turns if it.record)
        if self.student_failure or any(step.failed for step in self.caught_up):
            return True
        return any(ending is not Ending.COMPLETE for ending in endings)

    @property
    def verdict(self) -> Judgment | None:
        return self.judgment if self.judgment and not self.judgment.failure else None

    def failures(self, role: str) -> Iterator[Failure]:
        for step in self.caught_up:
            yield from step.failures(role)
        for turn in self.turns:
            yield from failures_in(turn.record, role) if turn.record else ()
        if self.student_failure:
            yield Failure(role=STUDENT, step="the student's message", why=self.student_failure)
        yield from self.judgment.failures if self.judgment else ()


async def replayed(
    moment: Moment, lesson: Lesson, tutors_model: Provider, oracle: Oracle, oracles_model: Provider
) -> Replay:
    conversation, steps = await lesson.caught_up(tutors_model)
    turns: list[Turn] = []

    def so_far(failure: str | None = None) -> Replay:
        return Replay(caught_up=tuple(steps), turns=tuple(turns), student_failure=failure)

    # The strategy would start from the wrong intents, and the replay would test another tutor.
    if any(step.failed for step in steps):
        return so_far()
    while True:
        record = await take_turn(tutors_model, lesson.tutor, conversation, lambda text: None)
        turns.append(reply := _turn("tutor", record.tutor_text, record=record))
        if record.ending is not Ending.COMPLETE or reply.ends or len(turns) == MESSAGES:
            return so_far()
        typed = await oracle.next_message(oracles_model, moment, so_far().talk)
        turns.append(answer := _turn("student", typed.text, call=typed.call))
        if typed.failure or answer.ends:
            return so_far(typed.failure)
        exchange = dataclasses.replace(record.exchange(), reply="\n\n".join(reply.messages))
        earlier, message = (*conversation.earlier, exchange), "\n\n".join(answer.messages)
        conversation = dataclasses.replace(conversation, earlier=earlier, message=message)


def as_it_went(moment: Moment) -> Replay | None:
    """The real continuation, as far as a replay would go. None if its tutor says nothing."""
    turns: list[Turn] = []
    for speaker, text in in_turns(lines_in(moment.student.reference)):
        turns.append(_turn(speaker, text))
        if turns[-1].ends or sum(it.speaker == "tutor" for it in turns) == TUTOR_TURNS:
            break
    return Replay(turns=tuple(turns)) if any(it.speaker == "tutor" for it in turns) else None


def _turn(
    speaker: Speaker, written: str, *, record: TurnRecord | None = None, call: Call | None = None
) -> Turn:
    ends = stop_in(written)
    # Only a split mark: the speaker is silent, but the other still needs something to answer.
    messages = messages_in(written) or ["..."] * bool(written and not ends)
    return Turn(speaker=speaker, messages=tuple(messages), ends=ends, record=record, call=call)
