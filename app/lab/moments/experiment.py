"""A run's settings, and its replays: one for each moment and tutor."""

import contextlib
from collections.abc import AsyncIterator, Iterator
from typing import ClassVar

from app.content.problem import ChatProblem, Problem
from app.lab.moments.excerpt import Excerpt
from app.lab.moments.judge import Judge, Judgment
from app.lab.moments.replay import MESSAGES, TUTOR_TURNS, Oracle, Replay, as_it_went, replayed
from app.lab.moments.transcript import in_short, transcript_of
from app.lab.moments.tutors import JoiningTutor, Tried
from app.lab.results.findings import Transcript
from app.lab.runs.calls import JUDGE, Calls
from app.lab.runs.experiment import CallEstimate, Experiment, ItemOutcome, Play, RunContext, RunItem
from app.lab.runs.records import Record
from app.lab.students.student import STUDENT
from app.lab.tutors.expected import ASSESSMENT, MESSAGE, REPLY, SELECTOR_PROMPT
from app.lab.tutors.turns import prepare_tracers
from app.llm.chat import estimated_tokens
from app.moments.moment import Moment
from app.render.wording import counted
from app.study.randomisation import in_turn
from app.tutor.steer import steer
from app.tutor.trace import tracer_briefing

# Characters of the lesson so far that a tutor or a student reads.
CHARACTERS, EMBEDDED_CHARACTERS = 200_000, 6000


class Replays(Experiment):
    name: ClassVar[str] = "moments"
    item_is: ClassVar[str] = "replay"
    most_transcripts: ClassVar[int] = 3000  # The authors' set, with five tutors.

    set_name: str
    digest: str  # Of the moments, which a refusal to resume can name in their place.
    origin: str
    is_bundled: bool
    tutors: tuple[Tried, ...]
    student: Oracle
    judge: Judge
    problems: tuple[ChatProblem, ...]
    problem_of: dict[str, int]  # By moment.
    moments: tuple[Moment, ...]

    @property
    def title(self) -> str:
        moments = counted(len(self.moments), "moment")
        return f"{counted(len(self.tutors), 'tutor')} at {moments} of {self.set_name}"

    @property
    def quotes_students(self) -> bool:
        return not self.is_bundled

    def has_label_from(self, model: str) -> bool:
        return any(tried.id != tried.name and model in tried.id for tried in self.tutors)

    def items(self) -> list[RunItem]:
        """Moment by moment, so that a short run has pairs. The two needs take turns."""
        needs = {str(number): it.dimension for number, it in enumerate(self.moments, 1)}
        return [
            RunItem(f"{number}/{it.id}", {"moment": number, "tutor": it.id}, expected)
            for number in in_turn(needs, str(self.seed))
            for it in self.tutors
            if (expected := [*self._expected(self.moments[int(number) - 1], it)])
        ]

    def of(self, labels: dict[str, str]) -> tuple[Moment, Tried]:
        tried = next(it for it in self.tutors if it.id == labels["tutor"])
        return self.moments[int(labels["moment"]) - 1], tried

    @contextlib.asynccontextmanager
    async def playing(self, context: RunContext) -> AsyncIterator[Play]:
        await prepare_tracers((it.tutor for it in self.tutors if it.tutor), context.settings)
        yield self._play

    def transcript(self, record: Record) -> Transcript:
        moment, tried = self.of(record.labels)
        replay = record.result_as(Replay)
        return transcript_of(record.labels["moment"], moment, self._problem(moment), tried, replay)

    async def _play(self, item: RunItem, calls: Calls) -> ItemOutcome:
        moment, tried = self.of(item.labels)
        if tried.tutor:
            lesson, own = self._lesson(moment, tried), calls.of(tried.role)
            replay = await replayed(moment, lesson, own, self.student, calls.of(STUDENT))
        else:
            replay = as_it_went(moment) or Replay(turns=())
        if not replay.broke_off:
            # A tutor that left without a word made no move, and that is a miss.
            judgment = Judgment()
            if any(who == "tutor" for who, _ in replay.excerpt):
                before, need = _before(moment), moment.dimension
                judgment = await self.judge.judge(calls.of(JUDGE), before, replay.excerpt, need)
            replay = replay.model_copy(update={"judgment": judgment})
        return ItemOutcome(replay, [*replay.failures(tried.role)], in_short(moment, replay))

    def _problem(self, moment: Moment) -> Problem | None:
        return self.problems[self.problem_of[moment.id]] if moment.id in self.problem_of else None

    def _lesson(self, moment: Moment, tried: Tried) -> JoiningTutor:
        room = EMBEDDED_CHARACTERS if self.models[tried.role].embedded else CHARACTERS
        return JoiningTutor.at(moment, self._problem(moment), tried, room)

    def _expected(self, moment: Moment, tried: Tried) -> Iterator[CallEstimate]:
        """Nothing, if there is nothing to play."""
        if not (tried.tutor or as_it_went(moment)):
            return
        if tried.tutor:
            lesson, role = self._lesson(moment, tried), tried.role
            tutor, conversation, added = lesson.tutor, lesson.conversation, MESSAGE + REPLY
            read = estimated_tokens(steer(tutor, conversation, ()), "")[0] + added
            yield CallEstimate(
                role, TUTOR_TURNS, read * TUTOR_TURNS, REPLY * TUTOR_TURNS, tried.model
            )
            steering, n = tutor.steering, TUTOR_TURNS + lesson.to_trace
            if steering and steering.may_call_tracer_model:
                briefing = tracer_briefing(steering, tutor.prompts, conversation.problem)
                read += estimated_tokens([briefing], "")[0]
                yield CallEstimate(role, n, read * n, ASSESSMENT * n, steering.tracer_model.name)
            if steering and steering.selector:
                model = steering.selector.model.name
                yield CallEstimate(role, n, SELECTOR_PROMPT * n, ASSESSMENT * n, model)
            n = MESSAGES - TUTOR_TURNS
            read = estimated_tokens(self.student.prompt(moment, ()), "")[0] + added
            yield CallEstimate(STUDENT, n, read * n, MESSAGE * n)
        yield self.judge.expected(_before(moment), (MESSAGE + REPLY) * TUTOR_TURNS)


def _before(moment: Moment) -> Excerpt:
    return [(it.role, it.text) for it in moment.context]
