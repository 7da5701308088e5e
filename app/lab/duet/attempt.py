"""One mode's attempt at one problem: its final answer, which a model may copy out, and its mark."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, Self

from app.frozen import Frozen
from app.lab.duet.dialogue import ROLE_OF, Duet, DuetLine
from app.lab.duet.marking.extraction import boxed_answer
from app.lab.duet.marking.marker import Mark, Marker
from app.lab.runs.calls import JUDGE, Calls
from app.lab.runs.records import Failure
from app.llm.chat import Call, Ending, Message, ModelSettings
from app.llm.provider import Provider
from app.llm.reasoning import without_reasoning
from app.settings import Settings
from app.study.conditions.condition_file import model_settings
from app.tutor.prompt_tags import defused, marked

# Characters, from the end of what the agents said.
_CHARACTERS, _EMBEDDED_CHARACTERS = 20_000, 1500
_A_BOX_OR_NONE = r'root ::= "NONE" | "\\boxed{" [^\n]{1,40} "}"'


class FoundAnswer(Frozen):
    answer: str | None = None
    call: Call | None = None  # If a model was asked for it.

    @property
    def failures(self) -> Iterator[Failure]:
        if self.call and self.call.ending is not Ending.COMPLETE:
            yield Failure(role=JUDGE, step="finding the answer", why=self.call.ending.value)


class Extractor(Frozen):
    model: ModelSettings
    prompt: str
    room: int

    @classmethod
    def under(cls, settings: Settings, prompt: str) -> Self:
        model = model_settings(settings, "", grammar=_A_BOX_OR_NONE if settings.embedded else None)
        return cls(
            model=model,
            prompt=prompt,
            room=_EMBEDDED_CHARACTERS if settings.embedded else _CHARACTERS,
        )

    async def found(self, provider: Provider, problem: str, messages: Sequence[str]) -> FoundAnswer:
        """The last message's box; or what a model copies out; or else the latest box before."""
        boxes = [boxed_answer(it, problem) for it in messages]
        if boxes[-1]:
            return FoundAnswer(answer=boxes[-1])
        text = "\n\n".join(messages)[-self.room :]
        asked = f"The problem:\n{defused(problem)}\n\nThe text:\n{marked('student', defused(text))}"
        prompt = [Message(role="system", content=self.prompt), Message(role="user", content=asked)]
        call = await provider.complete(prompt, self.model, timeout=provider.reply_timeout)
        if call.ending is not Ending.COMPLETE:
            return FoundAnswer(call=call)
        copied = boxed_answer(without_reasoning(call.text), "")
        if not (copied and _is_from(text, copied)):
            copied = next(filter(None, reversed(boxes)), None)
        return FoundAnswer(answer=copied, call=call)


def _is_from(text: str, answer: str) -> bool:
    """A model that solves the problem itself must not earn the agents a mark."""

    def parts(written: str, pattern: str) -> set[str]:
        plain = re.sub(r"(?<=\d)(?:,\\!|\{,\}|,)(?=\d{3}\b)|\\(?:text|mathrm)", "", written)
        return {*re.findall(pattern, plain.lower()), *re.findall(pattern, written.lower())}

    if numbers := parts(answer, r"\d+"):
        return numbers <= parts(text, r"\d+")
    words = parts(answer.replace("\\text", ""), r"[^\W\d_]+") - {"none"}
    return bool(words) and words <= parts(text, r"[^\W\d_]+")


Verdict = Literal[Mark, "no answer"]


class DuetAttempt(Frozen):
    lines: tuple[DuetLine, ...]
    found: FoundAnswer = FoundAnswer()
    # None if a call failed: what the agents would have answered is unknown, so it gets no mark.
    verdict: Verdict | None = None

    @property
    def failures(self) -> Iterator[Failure]:
        for line in self.lines:
            yield from line.failures
        yield from self.found.failures


async def attempted(
    duet: Duet, reference: str, extractor: Extractor, marker: Marker, calls: Calls
) -> DuetAttempt:
    lines = tuple(await duet.played({it: calls.of(ROLE_OF[it]) for it in duet.mode.agents}))
    if lines[-1].broke_off:
        return DuetAttempt(lines=lines)
    answering = [it.text for it in lines if duet.mode.roles[it.role].answers]
    found = await extractor.found(calls.of(JUDGE), duet.problem, answering)
    if any(found.failures):
        return DuetAttempt(lines=lines, found=found)
    verdict: Verdict = await marker.mark(reference, found.answer) if found.answer else "no answer"
    return DuetAttempt(lines=lines, found=found, verdict=verdict)
