"""A model as rater. It must quote the turn for each point, or the point is void."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from app.content.problem import MarkKind, Problem
from app.files.decoding import storable
from app.files.reading import read_yaml
from app.frozen import Frozen
from app.llm.chat import Call, Ending, Message, ModelSettings
from app.llm.provider import Provider
from app.scoring.rubric import (
    HAS_A_SKETCH,
    MAX_NAME_LENGTH,
    MAX_RSMS,
    BlindTurn,
    Marked,
    Verdict,
    counts_rsms,
)
from app.text.figures import with_descriptions
from app.text.quotes import turn_quoted
from app.tutor.answers import exactly, last_answer
from app.tutor.prompt_tags import defused, marked

# No student waits for this answer, and it is longer than a reply.
TIMEOUT_IN_REPLIES = 4
_WRITTEN_AS = {
    "": "",
    "working": " (the student's written working; there was no chat)",
    "answers": " (what the student put in the answer box, one try on each line)",
}


class _Prompts(Frozen):
    prompt: str
    steps: str
    rsms: str


@dataclass(frozen=True)
class ModelRating:
    call: Call | None
    marks: tuple[Marked, ...] = ()
    failure: str | None = None  # Then there are no scores, which is not a score of 0.


async def rate(
    provider: Provider,
    model: ModelSettings,
    problem: Problem,
    turns: Sequence[BlindTurn],
    *,
    hints: Sequence[str] = (),
    brief: bool = False,
) -> ModelRating:
    """`brief` caps the answer's length, for a small model that would go on without end."""
    if any(turn.sketch for turn in turns):
        return ModelRating(None, failure=HAS_A_SKETCH)
    turns = [turn for turn in turns if not turn.filtered]
    call = await provider.complete(
        [_briefing(problem), _transcript(turns, hints)],
        model,
        timeout=provider.reply_timeout * TIMEOUT_IN_REPLIES,
        schema=_schema(problem, brief),
    )
    if call.ending is not Ending.COMPLETE:
        return ModelRating(call, failure=call.ending.value)
    if call.prompt_cut:
        return ModelRating(call, failure="prompt_cut")
    answer = last_answer(call.text, "step_1")
    try:
        marks = [_step(answer[key], number, turns) for number, key in _steps(problem)]
        if counts_rsms(problem):
            marks += _rsms(answer["rsms"], turns)
    except (LookupError, TypeError, ValueError, AttributeError):
        return ModelRating(call, failure="invalid_answer")
    return ModelRating(call, tuple(marks))


@cache
def _prompts() -> _Prompts:
    return read_yaml(Path(__file__).with_name("model_rater.yaml"), _Prompts)


def _steps(problem: Problem) -> list[tuple[int, str]]:
    return [(number, f"step_{number}") for number in range(1, len(problem.rubric) + 1)]


def _briefing(problem: Problem) -> Message:
    rubric = "\n".join(f"{number}. {step}" for number, step in enumerate(problem.rubric, start=1))
    parts = [
        _prompts().prompt,
        f"Problem:\n{with_descriptions(problem.statement)}",
        f"Reference solution:\n{with_descriptions(problem.solution)}",
        f"Rubric:\n{rubric}",
        _prompts().steps,
        *[_prompts().rsms] * counts_rsms(problem),
    ]
    return Message(role="system", content="\n\n".join(part.strip() for part in parts))


def _transcript(turns: Sequence[BlindTurn], hints: Sequence[str]) -> Message:
    lines = []
    for hint in hints:
        lines += ["A hint that the student took", marked("tutor", defused(with_descriptions(hint)))]
    for turn in turns:
        lines += [
            f"Turn {turn.number}{_WRITTEN_AS[turn.written_as]}",
            marked("student", defused(turn.student)),
        ]
        if turn.tutor:
            lines.append(marked("tutor", defused(turn.tutor)))
    return Message(role="user", content="\n".join(lines) or "The student sent no message.")


def _schema(problem: Problem, brief: bool) -> dict[str, Any]:
    text = {"type": "string"} | ({"maxLength": 120} if brief else {})
    pointer = {"turn": {"type": "integer"}, "quote": text}
    step = exactly(reason=text, verdict={"type": "string", "enum": list(Verdict)}, **pointer)
    fields = {key: step for _, key in _steps(problem)}
    if counts_rsms(problem):
        fields["rsms"] = {"type": "array", "items": exactly(name=text, **pointer)}
        fields["rsms"] |= {"maxItems": 6} if brief else {}
    return exactly(**fields)


def _step(given: Any, number: int, turns: Sequence[BlindTurn]) -> Marked:
    verdict = Verdict(given["verdict"].strip().lower().replace(" ", "_"))
    if verdict is Verdict.NOT_REACHED:
        return Marked(MarkKind.STEP, number, verdict)
    # The tutor's words cannot show that the student found a step.
    said = {it.number: it.student if verdict is Verdict.FOUND else it.tutor for it in turns}
    return _quoted(MarkKind.STEP, number, verdict, given, said)


def _rsms(given: Any, turns: Sequence[BlindTurn]) -> Iterator[Marked]:
    if not isinstance(given, list) or len(given) > MAX_RSMS:
        raise ValueError("the RSMs are not a list of a likely length")
    said, counted, number = {it.number: it.student for it in turns}, set[object](), 1
    for each in given:
        name = storable(str(each.get("name") or ""))[:MAX_NAME_LENGTH]
        mark = _quoted(MarkKind.RSM, number, name, each, said)
        # The same name, or the same words, do not make a second approach.
        marks_of_it = {name.casefold().strip() or number, (mark.turn, str(mark.quote).casefold())}
        if counted.isdisjoint(marks_of_it):
            counted |= set() if mark.void else marks_of_it
            number += 1
            yield mark


def _quoted(kind: MarkKind, number: int, value: str, given: Any, said: dict[int, str]) -> Marked:
    quote, claimed = str(given.get("quote") or ""), given.get("turn")
    turn = turn_quoted(quote, said, claimed if isinstance(claimed, int) else None)
    return Marked(kind, number, value, turn, storable(quote), void=turn is None)
