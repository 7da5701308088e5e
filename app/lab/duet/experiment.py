"""A run's settings, and its attempts: one for each run, problem and mode."""

import contextlib
from collections.abc import AsyncIterator, Iterator
from functools import cache
from typing import ClassVar

from app.frozen import Frozen
from app.lab.duet.attempt import DuetAttempt, Extractor, attempted
from app.lab.duet.dialogue import ROLE_OF, Duet, DuetPrompts
from app.lab.duet.marking.marker import Marker
from app.lab.duet.mode import Agent, Mode
from app.lab.duet.problem_files import Posed
from app.lab.duet.transcript import in_short, transcript_of
from app.lab.results.findings import Transcript
from app.lab.runs.calls import Calls
from app.lab.runs.experiment import CallEstimate, Experiment, ItemOutcome, Play, RunContext, RunItem
from app.lab.runs.records import Record
from app.lab.tutors.expected import ASSESSMENT, REPLY, SELECTOR_PROMPT
from app.lab.tutors.turns import prepare_tracers
from app.llm.chat import CHARACTERS_A_TOKEN, ModelSettings
from app.render.wording import counted
from app.tutor.tutor import Tutor

# Tokens. Guesses, for the estimate.
MESSAGE, BRIEFING, TRACER_PROMPT = 300, 100, 600


class Played(Frozen):
    """A mode, perhaps with a classroom's condition as its teacher."""

    id: str
    mode: Mode
    teacher: Tutor | None = None


class Duets(Experiment):
    name: ClassVar[str] = "duet"
    item_is: ClassVar[str] = "attempt"

    set_name: str
    digest: str  # Of the problems, which a refusal to resume can name in their place.
    is_bundled: bool
    runs: int
    modes: tuple[Played, ...]
    agents: dict[Agent, ModelSettings]
    prompts: DuetPrompts
    extractor: Extractor
    problems: tuple[Posed, ...]  # In the order of play.

    @property
    def title(self) -> str:
        problems = counted(len(self.problems), "problem")
        return f"{counted(len(self.modes), 'mode')} on {problems} of {self.set_name}"

    def items(self) -> list[RunItem]:
        """Problem by problem, so that a short run has pairs."""

        @cache
        def expected(mode: int, length: int) -> list[CallEstimate]:
            return [*self._expected(self.modes[mode], length // CHARACTERS_A_TOKEN)]

        return [
            RunItem(
                f"{run}/{number}/{it.id}",
                {"problem": str(number), "mode": it.id, "run": str(run)},
                expected(place, len(posed.problem)),
            )
            for run in range(1, self.runs + 1)
            for number, posed in enumerate(self.problems, 1)
            for place, it in enumerate(self.modes)
        ]

    def of(self, labels: dict[str, str]) -> tuple[Posed, Duet]:
        posed = self.problems[int(labels["problem"]) - 1]
        played = next(it for it in self.modes if it.id == labels["mode"])
        return posed, Duet(posed.problem, played.mode, self.prompts, self.agents, played.teacher)

    @contextlib.asynccontextmanager
    async def playing(self, context: RunContext) -> AsyncIterator[Play]:
        await prepare_tracers((it.teacher for it in self.modes if it.teacher), context.settings)

        async def play(item: RunItem, calls: Calls) -> ItemOutcome:
            posed, duet = self.of(item.labels)
            attempt = await attempted(duet, posed.answer, self.extractor, marker, calls)
            return ItemOutcome(attempt, [*attempt.failures], in_short(posed, attempt))

        async with contextlib.aclosing(Marker()) as marker:
            yield play

    def transcript(self, record: Record) -> Transcript:
        attempt = record.result_as(DuetAttempt)
        return transcript_of(record.labels, *self.of(record.labels), attempt)

    def _expected(self, played: Played, problem: int) -> Iterator[CallEstimate]:
        """Without the calls that find an answer which has no box."""
        read, tutor = BRIEFING + problem, played.teacher
        for number, part in enumerate(played.mode.parts):
            role, teaches = ROLE_OF[part.agent], tutor and part.agent == "first"
            if not (tutor and teaches):
                yield CallEstimate(role, 1, read, MESSAGE)
            elif number:
                yield CallEstimate(role, 1, read, REPLY, tutor.model.name)
                if (steering := tutor.steering) and steering.may_call_tracer_model:
                    model = steering.tracer_model.name
                    yield CallEstimate(role, 1, read + TRACER_PROMPT, ASSESSMENT, model)
                if steering and steering.selector:
                    model = steering.selector.model.name
                    yield CallEstimate(role, 1, SELECTOR_PROMPT, ASSESSMENT, model)
            read += REPLY if teaches else MESSAGE
