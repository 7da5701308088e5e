"""The agents take turns, as their mode says."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from app.files.reading import read_yaml
from app.frozen import Frozen
from app.lab.duet.mode import Agent, Mode, Part
from app.lab.runs.records import Failure
from app.lab.students.student import STUDENT
from app.lab.tutors.arms import without_a_solution
from app.lab.tutors.turns import TUTOR, failures_in
from app.llm.chat import Call, Ending, Message, ModelSettings
from app.llm.provider import Provider
from app.llm.reasoning import without_reasoning
from app.scoring.model_rater import TIMEOUT_IN_REPLIES
from app.settings import Settings
from app.study.conditions.condition_file import model_settings
from app.tutor.conversation import Conversation
from app.tutor.prompt_tags import defused
from app.tutor.record import TurnRecord
from app.tutor.turn import take_turn
from app.tutor.tutor import Tutor

# Whose model each agent has.
ROLE_OF: dict[Agent, str] = {"first": TUTOR, "second": STUDENT}
TEMPERATURE = 0.5  # The paper's.
EMBEDDED_TOKENS = 300  # Ten such messages fit its context, and none takes over a minute.
# An agent that runs out of room has still had its say.
_SAID = (Ending.COMPLETE, Ending.LENGTH)


class DuetPrompts(Frozen):
    manner: str
    cue: str
    closing: str
    extract: str
    compare: str


@cache
def default_prompts() -> DuetPrompts:
    return read_yaml(Path(__file__).with_name("prompts.yaml"), DuetPrompts)


def agent_under(settings: Settings) -> ModelSettings:
    model = model_settings(settings, "", temperature=TEMPERATURE, top_p=1)
    return model.model_copy(update={"max_tokens": EMBEDDED_TOKENS}) if settings.embedded else model


class DuetLine(Frozen):
    agent: Agent
    role: str
    text: str
    call: Call | None = None  # Without its prompt, which `Duet.prompt` makes again.
    turn: TurnRecord | None = None  # If a classroom's tutor wrote it.

    @property
    def ending(self) -> Ending:
        made = self.turn or self.call
        return made.ending if made else Ending.COMPLETE

    @property
    def broke_off(self) -> bool:
        return self.ending not in _SAID or not self.text

    @property
    def failures(self) -> Iterator[Failure]:
        if self.turn:
            yield from (it for it in failures_in(self.turn) if it.why != Ending.LENGTH)
        if self.broke_off and (not self.turn or self.ending in _SAID):
            why = Ending.EMPTY if self.ending is Ending.COMPLETE else self.ending
            yield Failure(role=ROLE_OF[self.agent], step="replying", why=why.value)


@dataclass(frozen=True)
class Duet:
    """All that the agents get. It has no place for the reference."""

    problem: str
    mode: Mode
    prompts: DuetPrompts
    models: Mapping[Agent, ModelSettings]
    teacher: Tutor | None = None

    async def played(self, providers: Mapping[Agent, Provider]) -> list[DuetLine]:
        """It ends early only if a call fails."""
        lines: list[DuetLine] = []
        for part in self.mode.parts:
            provider = providers[part.agent]
            if self.teacher and part.agent == "first":
                lines.append(await self._taught(provider, self.teacher, part, lines))
            else:
                lines.append(await self._spoken(provider, part, lines))
            if lines[-1].broke_off:
                break
        return lines

    def prompt(self, earlier: Sequence[DuetLine]) -> list[Message]:
        """For the next message. Each agent is the model's own side of the chat."""
        part, *later = self.mode.parts[len(earlier) :]
        role = self.mode.roles[part.role]
        briefing = [role.prompt.strip(), self.prompts.manner]
        briefing += [f"The problem:\n{defused(self.problem)}"] * role.sees_problem
        chat, heard = [Message(role="system", content="\n\n".join(briefing))], list[str]()
        for line in earlier:
            if line.agent == part.agent:
                chat += [self._heard(heard), Message(role="assistant", content=defused(line.text))]
            heard = [] if line.agent == part.agent else [*heard, defused(line.text)]
        is_its_last = all(it.agent != part.agent for it in later)
        is_marked = not any(self.mode.roles[it.role].answers for it in later)
        closing = [self.prompts.closing] * (role.answers and (is_its_last or is_marked))
        return [*chat, self._heard([*heard, *closing])]

    def _heard(self, texts: Sequence[str]) -> Message:
        return Message(role="user", content="\n\n".join(texts) or self.prompts.cue)

    async def _spoken(
        self, provider: Provider, part: Part, earlier: Sequence[DuetLine]
    ) -> DuetLine:
        call = await provider.complete(
            self.prompt(earlier),
            self.models[part.agent],
            timeout=provider.reply_timeout * TIMEOUT_IN_REPLIES,
            on_text=lambda text: None,
        )
        text, brief = without_reasoning(call.text).strip(), call.model_copy(update={"prompt": ()})
        return DuetLine(agent=part.agent, role=part.role, text=text, call=brief)

    async def _taught(
        self, provider: Provider, tutor: Tutor, part: Part, earlier: Sequence[DuetLine]
    ) -> DuetLine:
        greeting = tutor.prompts.greeting
        if not earlier:  # As a lesson opens.
            return DuetLine(agent=part.agent, role=part.role, text=f"{self.problem}\n\n{greeting}")
        exchanges = tuple(it.turn.exchange() for it in earlier if it.turn)
        chat = Conversation(without_a_solution(self.problem), greeting, exchanges, earlier[-1].text)
        turn = await take_turn(provider, tutor, chat, lambda text: None)
        return DuetLine(agent=part.agent, role=part.role, text=turn.tutor_text, turn=turn)
