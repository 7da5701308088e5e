"""Have a model group messages. It answers in numbers, so every quote stays a student's own."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from app.classroom.approaches.groups import (
    MAX_NEW_GROUPS,
    MAX_TEXT_LENGTH,
    MAX_TITLE_LENGTH,
    Group,
    as_title,
)
from app.content.problem import Problem
from app.files.reading import read_yaml
from app.frozen import Frozen
from app.llm.chat import Call, Ending, Message, ModelSettings
from app.llm.provider import Provider
from app.study.languages import LANGUAGES, Language
from app.text.figures import with_descriptions
from app.tutor.answers import exactly, last_answer
from app.tutor.prompt_tags import defused

TIMEOUT_SECONDS = 40  # A class is waiting.
MAX_TEXTS, MAX_CHARACTERS = 600, 60_000

_WHOLE = {"type": "integer"}
_GROUP = exactly(
    listed=_WHOLE, title={"type": "string"}, messages={"type": "array", "items": _WHOLE}
)
_SCHEMA = exactly(groups={"type": "array", "items": _GROUP})


class _Prompts(Frozen):
    prompt: str


async def group_by_model(
    provider: Provider,
    model: ModelSettings,
    problem: Problem,
    language: Language,
    texts: Sequence[str],
) -> tuple[list[Group] | None, Call]:
    """None if there is no usable answer. Of too many texts, it reads the first."""
    # In the order of the alphabet, which tells nothing of who wrote what.
    numbered = dict(enumerate(sorted(_within_limits(texts)), start=1))
    sent = {number: defused(text[:MAX_TEXT_LENGTH]) for number, text in numbered.items()}
    messages = Message(role="user", content=json.dumps(sent, ensure_ascii=False, indent=0))
    prompt = [_briefing(problem, language), messages]
    call = await provider.complete(prompt, model, timeout=TIMEOUT_SECONDS, schema=_SCHEMA)
    if call.ending is not Ending.COMPLETE or call.prompt_cut:
        return None, call
    try:
        return _groups(last_answer(call.text, "groups")["groups"], problem, numbered) or None, call
    except (LookupError, TypeError, AttributeError):
        return None, call


@cache
def _prompts() -> _Prompts:
    return read_yaml(Path(__file__).with_name("by_model.yaml"), _Prompts)


def _within_limits(texts: Sequence[str]) -> list[str]:
    kept, characters_left = [], MAX_CHARACTERS
    for text in texts[:MAX_TEXTS]:
        characters_left -= min(len(text), MAX_TEXT_LENGTH)
        if characters_left >= 0:
            kept.append(text)
    return kept


def _briefing(problem: Problem, language: Language) -> Message:
    numbered = enumerate(problem.approaches, start=1)
    listed = "\n".join(f"{number}. {approach}" for number, approach in numbered)
    parts = [
        _prompts().prompt.format(most=MAX_NEW_GROUPS, language=LANGUAGES[language]),
        f"Problem:\n{with_descriptions(problem.statement)}",
        f"Listed approaches:\n{listed or 'None.'}",
    ]
    return Message(role="system", content="\n\n".join(part.strip() for part in parts))


def _groups(given: Any, problem: Problem, numbered: dict[int, str]) -> list[Group]:
    """Numbers that were not sent are dropped, and a message stays in the first group to name it."""
    approaches, left = dict(enumerate(problem.approaches, start=1)), dict(numbered)
    found: dict[str, Group] = {}
    for group in given:
        listed, title = approaches.get(group["listed"], ""), as_title(group["title"])
        if texts := tuple(left.pop(number) for number in group["messages"] if number in left):
            first = found.get(listed or title, Group((), listed, title[:MAX_TITLE_LENGTH]))
            found[listed or title] = Group(first.texts + texts, first.listed, first.title)
    new = [group for group in found.values() if not group.listed]
    return [group for group in found.values() if group.listed] + new[:MAX_NEW_GROUPS]
