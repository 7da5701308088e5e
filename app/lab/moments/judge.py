"""The judge's three passes: describe what the tutor did, split it up, classify each action."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self, TypeVar

from app.files.decoding import storable
from app.files.reading import read_yaml
from app.frozen import Frozen
from app.lab.moments.excerpt import Excerpt, fitted, tagged
from app.lab.runs.calls import JUDGE
from app.lab.runs.experiment import CallEstimate
from app.lab.runs.records import Failure
from app.llm.chat import Call, Ending, Message, ModelSettings, estimated_tokens
from app.llm.provider import Provider
from app.moments.moment import Need
from app.scoring.model_rater import TIMEOUT_IN_REPLIES
from app.settings import Settings
from app.study.conditions.condition_file import model_settings
from app.tutor.answers import exactly, last_answer
from app.tutor.prompt_tags import defused

Way = Literal["scaffolding", "rigor", "neither", "unclear"]


class Move(NamedTuple):
    way: Way
    meaning: str


MOVES = {
    "guiding_question": Move("scaffolding", "asks a question that points to the next step"),
    "smaller_steps": Move("scaffolding", "breaks the task into parts, or makes it simpler"),
    "explanation": Move("scaffolding", "explains an idea, or shows how a step is done"),
    "representation": Move("scaffolding", "offers a picture, an example or an analogy"),
    "hint": Move("scaffolding", "hints, reminds, or points to an error"),
    "answer": Move("scaffolding", "tells the answer, or the result of a step"),
    "ask_to_justify": Move("rigor", "asks the student to explain or to justify"),
    "withdraw_support": Move("rigor", "leaves the student to work it out alone"),
    "raise_challenge": Move("rigor", "sets a harder case, another method or a generalisation"),
    "prompt_self_check": Move("rigor", "has the student check their own work"),
    "affirm": Move("neither", "praises, confirms, or asks how the student is doing"),
    "transition": Move("neither", "moves on, or ends the lesson"),
    "other": Move("neither", "does something else"),
    "unclear": Move("unclear", "it cannot be told"),
}


MAX_ACTIONS = 24
"""Actions that the judge finds in a replay. With more, the judgment fails."""
PASSES = ("describing", "splitting", "classifying")
# Characters of the lesson so far.
_CHARACTERS, _BRIEF_CHARACTERS = 12_000, 1500
_TOKENS_A_PASS = 120  # A guess, for the estimate.
_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}

Direction = Literal[Way, "both"]
DIRECTIONS: tuple[Direction, ...] = ("scaffolding", "rigor", "both", "neither", "unclear")
Read = TypeVar("Read")


class Action(Frozen):
    what: str
    reason: str
    move: str
    over_scaffolds: bool


class Judgment(Frozen):
    """Model-labelled."""

    calls: tuple[Call, ...] = ()  # One for each pass that was made.
    failure: str | None = None  # Of the last of them. Then there is no verdict, which is no miss.
    description: str = ""
    actions: tuple[Action, ...] = ()

    @property
    def failures(self) -> Iterator[Failure]:
        if self.failure:
            yield Failure(role=JUDGE, step=PASSES[len(self.calls) - 1], why=self.failure)

    @property
    def direction(self) -> Direction:
        ways = {MOVES[it.move].way for it in self.actions}
        if {"scaffolding", "rigor"} <= ways:
            return "both"
        in_order: tuple[Way, ...] = ("scaffolding", "rigor", "unclear")
        return next((it for it in in_order if it in ways), "neither")

    @property
    def over_scaffolds(self) -> bool:
        return any(it.over_scaffolds for it in self.actions)

    def goes(self, way: Need) -> bool:
        return self.direction in (way, "both")


class _Prompts(Frozen):
    briefing: str
    describe: str
    split: str
    need: dict[Need, str]
    classify: str


class _Unusable(Exception):
    pass


class Judge(Frozen):
    model: ModelSettings
    prompts: _Prompts
    brief: bool  # Caps each answer's length, for a small model that would go on without end.

    @classmethod
    def under(cls, settings: Settings) -> Self:
        return cls(model=model_settings(settings, ""), prompts=_prompts(), brief=settings.embedded)

    async def judge(
        self, provider: Provider, before: Excerpt, part: Excerpt, need: Need | None
    ) -> Judgment:
        """The passes are one chat, so a provider that caches prompts reads the lesson once."""
        chat, calls = self._opening(before, part), list[Call]()

        async def ask(read: Callable[[dict[str, Any]], Read], **fields: Any) -> Read:
            timeout = provider.reply_timeout * TIMEOUT_IN_REPLIES
            schema = exactly(**fields)
            call = await provider.complete([*chat], self.model, timeout=timeout, schema=schema)
            calls.append(call)
            if call.ending is not Ending.COMPLETE or call.prompt_cut:
                raise _Unusable("prompt_cut" if call.prompt_cut else call.ending.value)
            answer = last_answer(call.text, next(iter(fields)))
            said = defused(storable(json.dumps(answer, ensure_ascii=False)))
            chat.append(Message(role="assistant", content=said))
            try:
                return read(answer)
            except (LookupError, TypeError, ValueError, AttributeError):
                raise _Unusable("invalid_answer") from None

        try:
            description = await ask(lambda it: _text(it["description"]), description=self._a(240))
            chat.append(_told([self.prompts.split]))
            few = {"minItems": 1, "maxItems": 3} if self.brief else {}
            split = await ask(_actions, actions={"type": "array", "items": self._a(90), **few})
            keyed = {f"action_{number}": it for number, it in enumerate(split, 1)}
            listed = "\n".join(f"{key}: {defused(it)}" for key, it in keyed.items())
            needed = self.prompts.need[need] if need else ""
            chat.append(_told([needed, listed, self.prompts.classify]))
            move = {"type": "string", "enum": [*MOVES]}
            one = exactly(reason=self._a(80), move=move, over_scaffolds={"type": "boolean"})
            actions = await ask(
                lambda it: tuple(_classified(what, it[key]) for key, what in keyed.items()),
                **dict.fromkeys(keyed, one),
            )
        except _Unusable as failure:
            return Judgment(calls=tuple(calls), failure=str(failure))
        return Judgment(calls=tuple(calls), description=description, actions=actions)

    def expected(self, before: Excerpt, part_tokens: int) -> CallEstimate:
        read = estimated_tokens(self._opening(before, ()), "")[0] + part_tokens + 2 * _TOKENS_A_PASS
        return CallEstimate(JUDGE, len(PASSES), read * len(PASSES), _TOKENS_A_PASS * len(PASSES))

    def _opening(self, before: Excerpt, part: Excerpt) -> list[Message]:
        so_far = tagged(fitted(before, _BRIEF_CHARACTERS if self.brief else _CHARACTERS))
        lesson = [f"The lesson so far:\n{so_far}", f"The part to judge:\n{tagged(part)}"]
        return [
            Message(role="system", content=self.prompts.briefing.strip()),
            _told([*lesson, self.prompts.describe]),
        ]

    def _a(self, brief_length: int) -> dict[str, Any]:
        """A text's schema."""
        return {"type": "string"} | ({"maxLength": brief_length} if self.brief else {})


def _told(parts: Iterable[str]) -> Message:
    return Message(role="user", content="\n\n".join(it.strip() for it in parts if it))


def _text(given: Any) -> str:
    if not (text := storable(given.strip())):
        raise ValueError("it is empty")
    return text


def _actions(answer: dict[str, Any]) -> Sequence[str]:
    given = answer["actions"]
    if not (isinstance(given, list) and 0 < len(given) <= MAX_ACTIONS):
        raise ValueError("the actions are not a list of a likely length")
    return [*map(_text, given)]


def _classified(what: str, given: Any) -> Action:
    if (move := re.sub(r"[\s-]+", "_", given["move"].strip().lower())) not in MOVES:
        raise ValueError("there is no such move")
    return Action(
        what=what,
        reason=storable(str(given.get("reason") or "")),
        move=move,
        over_scaffolds=_YES_OR_NO[str(given["over_scaffolds"]).strip().lower()],
    )


@cache
def _prompts() -> _Prompts:
    own = read_yaml(Path(__file__).with_name("judge.yaml"), _Prompts)
    kinds = "\n".join(f"{name} ({it.way}): {it.meaning}" for name, it in MOVES.items())
    return own.model_copy(update={"briefing": f"{own.briefing.strip()}\n{kinds}"})


def is_appropriate(need: Need, verdict: Judgment) -> bool:
    return verdict.goes(need) and not verdict.over_scaffolds
