"""A language model as tagger."""

from pathlib import Path
from typing import Self

from app.acts.dialogue import Chunked
from app.acts.tags import ACTS, TAGS
from app.files.reading import read_document
from app.frozen import Frozen
from app.llm.chat import Ending, Message, ModelSettings
from app.llm.provider import Provider
from app.settings import Settings
from app.study.conditions.condition_file import model_settings
from app.tutor.answers import exactly, last_answer
from app.tutor.prompt_tags import defused

CHUNKS_A_CALL = 20
_ENDS = 300  # Characters read at each end of a long chunk.
_TAG_NAMED = {name.lower(): tag for tag in TAGS for name in (tag, ACTS[tag])}


class Untagged(Exception):
    """Its text says why."""


class ModelTagger(Frozen):
    model: ModelSettings
    prompt: str

    @classmethod
    def under(cls, settings: Settings) -> Self:
        written = read_document(Path(__file__).with_name("prompt.yaml")).content
        return cls(model=model_settings(settings, ""), prompt=written["prompt"].strip())

    async def tags_of(self, provider: Provider, message: Chunked) -> list[str]:
        tags: list[str] = []
        for start in range(0, len(message.chunks), CHUNKS_A_CALL):
            some = message.chunks[start : start + CHUNKS_A_CALL]
            keyed = {f"chunk_{number}": _line(it) for number, it in enumerate(some, 1)}
            heard = _line(message.heard[-2 * _ENDS :]) or "(Nothing yet.)"
            asked = [f"The other said: {heard}", *(f"{key}: {it}" for key, it in keyed.items())]
            call = await provider.complete(
                [
                    Message(role="system", content=self.prompt),
                    Message(role="user", content="\n\n".join(asked)),
                ],
                self.model,
                timeout=provider.reply_timeout,
                schema=exactly(**{key: {"type": "string", "enum": [*TAGS]} for key in keyed}),
            )
            if call.ending is not Ending.COMPLETE:
                raise Untagged(call.ending.value)
            answer = last_answer(call.text, "chunk_1")
            try:
                tags += (_TAG_NAMED[str(answer[key]).strip().lower()] for key in keyed)
            except KeyError:
                raise Untagged("invalid_answer") from None
        return tags


def _line(text: str) -> str:
    """On one line, so that no text can pose as another chunk."""
    text = " ".join(defused(text).split())
    return text if len(text) <= 2 * _ENDS else f"{text[:_ENDS]} ... {text[-_ENDS:]}"
