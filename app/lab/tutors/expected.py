"""The calls of one conversation that runs to its last turn, before any is made."""

from collections.abc import Iterator, Sequence

from app.lab.runs.calls import JUDGE
from app.lab.runs.experiment import CallEstimate
from app.lab.students.student import STUDENT, Student
from app.lab.tutors.turns import TUTOR
from app.llm.chat import Message, estimated_tokens
from app.study.waits import RIGHT_GUESSES, TurnSteps
from app.tutor.steer import tutor_briefing
from app.tutor.trace import tracer_briefing
from app.tutor.tutor import Tutor

# Tokens. What a model will write is a guess; the starts of the prompts are counted.
MESSAGE, REPLY, ASSESSMENT, RATING = 40, 60, 40, 350
STEERING, SELECTOR_PROMPT, RATER_PROMPT = 60, 450, 400
WRONG_GUESSES = (
    f"That includes early starts, of which {1 - RIGHT_GUESSES:.0%} are taken to be wasted."
)


def expected_calls(student: Student, tutor: Tutor, turns: int) -> Iterator[CallEstimate]:
    problem, steering = student.problem, tutor.steering

    def each_turn(role: str, model: str, start: int, written: int, kept: int = 0) -> CallEstimate:
        history = (MESSAGE + REPLY + kept) * turns * (turns - 1) // 2
        return CallEstimate(role, turns, start * turns + history, written * turns, model)

    yield each_turn(STUDENT, "", _tokens(student.prompt(())), MESSAGE)
    start = _tokens([tutor_briefing(tutor, problem, student.greeting)]) + MESSAGE
    yield (replies := each_turn(TUTOR, tutor.model.name, start + STEERING * bool(steering), REPLY))
    if share := TurnSteps.of(tutor).wasted_replies:
        wasted = (round(share * it) for it in (replies.calls, replies.read, replies.written))
        calls, read, written = wasted
        yield CallEstimate(TUTOR, calls, read, written, tutor.model.name, supposes=WRONG_GUESSES)
    if steering and steering.may_call_tracer_model:
        start = _tokens([tracer_briefing(steering, tutor.prompts, problem)]) + REPLY + MESSAGE
        yield each_turn(TUTOR, steering.tracer_model.name, start, ASSESSMENT, kept=ASSESSMENT)
    if steering and steering.selector:
        model = steering.selector.model.name
        yield CallEstimate(TUTOR, turns, SELECTOR_PROMPT * turns, ASSESSMENT * turns, model)
    key = estimated_tokens((), "".join([problem.statement, problem.solution, *problem.rubric]))[1]
    yield CallEstimate(JUDGE, 1, RATER_PROMPT + key + (MESSAGE + REPLY) * turns, RATING)


def _tokens(prompt: Sequence[Message]) -> int:
    return estimated_tokens(prompt, "")[0]
