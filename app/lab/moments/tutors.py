"""A tutor that joins a lesson at its cut. It takes the classroom's own turn."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from pydantic import Field

from app.content.problem import Problem
from app.frozen import Frozen
from app.lab.moments.excerpt import Excerpt, fitted, in_turns
from app.lab.runs.records import Failure
from app.lab.tutors.arms import without_a_solution
from app.lab.tutors.turns import failures_to_steer
from app.llm.provider import Provider
from app.moments.moment import Moment
from app.text.figures import with_descriptions
from app.tutor.conversation import Conversation, Exchange
from app.tutor.prompt_tags import defused
from app.tutor.selector import Choice
from app.tutor.trace import Assessment, trace
from app.tutor.turn import next_intents
from app.tutor.tutor import Tutor

# The student's earlier messages that are traced, so that a strategy is not at its start. A lesson
# on one known problem is traced whole, as it was in the classroom.
CATCH_UP, CATCH_UP_ON_A_PROBLEM = 2, 50
_NO_GREETING, _NO_ANSWER = "(The student spoke first.)", "(The student has not answered yet.)"


class Tried(Frozen):
    """A tutor, on one model."""

    id: str  # Its name, with its model's if the run has several.
    name: str
    role: str = ""
    tutor: Tutor | None = None  # None for the continuation that the moment itself holds.
    is_condition: bool = Field(default=False, exclude=True)  # Only stored runs have it.

    @property
    def model(self) -> str:
        return self.tutor.model.name if self.tutor else ""


class CaughtUpTurn(Frozen):
    """What a strategy made of a message from before the cut."""

    assessment: Assessment | None
    choice: Choice | None
    intents: tuple[str, ...]

    @property
    def failed(self) -> bool:
        return any(self.failures(""))

    def failures(self, role: str) -> Iterator[Failure]:
        return failures_to_steer(self.assessment, self.choice, role)


@dataclass(frozen=True)
class JoiningTutor:
    """All that a tutor gets of a moment. It has no place for the rubric or the continuation."""

    tutor: Tutor
    conversation: Conversation
    to_trace: int

    @classmethod
    def at(cls, moment: Moment, problem: Problem | None, tried: Tried, room: int) -> Self:
        assert tried.tutor
        tutor, said = tried.tutor, [(it.role, it.text) for it in moment.context]
        if not problem:
            tutor = tutor.model_copy(update={"sees_solution": False})
        elif said[0][1].startswith(statement := with_descriptions(problem.statement.strip())):
            said[0] = said[0][0], said[0][1].removeprefix(statement)  # A briefing has it already.
        posed = problem or _untold(moment.student.context)
        conversation = _conversation(posed, fitted(said, room), tutor)
        most = (CATCH_UP_ON_A_PROBLEM if problem else CATCH_UP) * bool(tutor.steering)
        return cls(tutor, conversation, min(most, len(conversation.earlier)))

    async def caught_up(self, provider: Provider) -> tuple[Conversation, list[CaughtUpTurn]]:
        steering, whole = self.tutor.steering, self.conversation
        earlier, steps = [*whole.earlier], list[CaughtUpTurn]()
        for number in range(len(earlier) - self.to_trace, len(earlier)):
            assert steering
            was, traced = earlier[number], None
            then = dataclasses.replace(whole, earlier=tuple(earlier[:number]), message=was.student)
            if steering.tracer:
                traced = await trace(provider, steering, self.tutor.prompts, then)
            if traced and traced.fallback:
                return whole, [*steps, CaughtUpTurn(assessment=traced, choice=None, intents=())]
            features = traced.features if traced else ""
            choice, selection = await next_intents(provider, steering, then, features)
            steps.append(CaughtUpTurn(assessment=traced, choice=choice, intents=selection.intents))
            if steps[-1].failed:
                return whole, steps
            earlier[number] = Exchange(
                was.student,
                was.reply,
                features if traced else None,
                traced.justification if traced else "",
                selection.intents,
            )
        return dataclasses.replace(whole, earlier=tuple(earlier)), steps


def _conversation(problem: Problem, said: Excerpt, tutor: Tutor) -> Conversation:
    turns = in_turns(said)
    greeting = turns.pop(0)[1] if turns and turns[0][0] == "tutor" else _NO_GREETING
    texts = [text for _, text in turns] + [_NO_ANSWER] * (len(turns) % 2 == 0)
    start = tutor.steering.strategy.start if tutor.steering else ()
    pairs = zip(texts[:-1:2], texts[1::2], strict=True)
    earlier = tuple(Exchange(student, reply, intents=tuple(start)) for student, reply in pairs)
    return Conversation(problem, defused(greeting), earlier, texts[-1])


def _untold(background: str) -> Problem:
    """The format has no place for a problem, and none for its solution."""
    statement = f"It is the one that the conversation is about.\n{defused(background)[:4000]}"
    return without_a_solution(statement.strip())
