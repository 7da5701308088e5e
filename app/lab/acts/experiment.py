"""A run's settings, a language model as tagger, and the items: one for each conversation."""

import asyncio
import contextlib
import hashlib
from collections import Counter
from collections.abc import AsyncIterator
from pathlib import Path
from typing import ClassVar, Self

from app.acts.dialogue import Chunked, Corpus, Dialogue, Tagged, chunked, with_tags
from app.acts.local import head_name, tagged_locally
from app.acts.tags import ACTS, TAGS, named
from app.errors import UserError
from app.files.reading import read_document
from app.frozen import Frozen
from app.lab.results.findings import Said, Transcript
from app.lab.runs.calls import JUDGE, Calls
from app.lab.runs.experiment import CallEstimate, Experiment, ItemOutcome, Play, RunContext, RunItem
from app.lab.runs.providers import ModelAt, Providers
from app.lab.runs.records import Failure, Record
from app.llm.chat import CHARACTERS_A_TOKEN, Ending, Message, ModelSettings
from app.llm.provider import Provider
from app.render.wording import capital
from app.settings import Settings
from app.study.conditions.condition_file import model_settings
from app.study.randomisation import in_turn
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


TAGS_TOKENS = 30  # A guess, for the estimate.


class Result(Frozen):
    """Model-labelled."""

    messages: tuple[Tagged, ...]


class Tagging(Experiment):
    name: ClassVar[str] = "acts"
    item_is: ClassVar[str] = "conversation"

    tagger: str
    digest: str  # Of the conversations, which a refusal to resume can name in their place.
    is_export: bool
    by_model: ModelTagger | None
    corpus: Corpus

    @classmethod
    def of(
        cls, corpus: Corpus, is_export: bool, model: ModelAt | None, seed: int, providers: Providers
    ) -> Self:
        digest = hashlib.sha256(corpus.model_dump_json().encode()).hexdigest()[:8]
        return cls(
            seed=seed,
            models={JUDGE: model} if model else {},
            tagger="model" if model else head_name(),
            digest=f"{len(corpus.dialogues):,} conversations ({digest})",
            is_export=is_export,
            by_model=ModelTagger.under(providers.settings_for(model)) if model else None,
            corpus=corpus,
        )

    @property
    def title(self) -> str:
        return f"Dialogue acts in {self.corpus.name}"

    @property
    def quotes_students(self) -> bool:
        return self.is_export

    def items(self) -> list[RunItem]:
        """The groups take turns."""
        numbered = {str(number): it for number, it in enumerate(self.corpus.dialogues, 1)}
        return [
            RunItem(it.id, {self.corpus.group_is: it.group, "number": number}, self._expected(it))
            for number in in_turn({key: it.group for key, it in numbered.items()}, str(self.seed))
            for it in [numbered[number]]
        ]

    def dialogue(self, labels: dict[str, str]) -> Dialogue:
        return self.corpus.dialogues[int(labels["number"]) - 1]

    @contextlib.asynccontextmanager
    async def playing(self, context: RunContext) -> AsyncIterator[Play]:
        if not self.by_model and self.tagger != head_name():
            raise UserError("This run began with another release's local tagger. Start a new one.")
        yield self._play

    def transcript(self, record: Record) -> Transcript:
        dialogue, tagged = self.dialogue(record.labels), record.result_as(Result)
        said = zip(dialogue.messages, tagged.messages, strict=True)
        outcomes = ((name, f"{value:g}") for name, value in dialogue.outcomes.items())
        return Transcript(
            heading=f"Conversation {record.labels['number']}, {dialogue.group}",
            problem="",
            messages=[_said(message.text, it, bool(message.voice)) for message, it in said],
            closing=[*outcomes, ("Its id in the source", dialogue.id)],
        )

    async def _play(self, item: RunItem, calls: Calls) -> ItemOutcome:
        dialogue, failures = self.dialogue(item.labels), list[Failure]()
        messages = [] if self.by_model else await asyncio.to_thread(tagged_locally, dialogue)
        if self.by_model:
            for message, it in zip(dialogue.messages, chunked(dialogue.messages), strict=True):
                tags = None
                try:
                    tags = await self.by_model.tags_of(calls.of(JUDGE), it)
                except Untagged as why:
                    failures.append(Failure(role=JUDGE, step="tagging", why=str(why)))
                messages.append(with_tags(message, it.chunks, tags))
        counts = Counter(tag for it in messages for tag in it.tags or ())
        shown = {"chunks": f"{counts.total():,}"}
        if counts:
            shown["commonest"] = ACTS[counts.most_common(1)[0][0]]
        return ItemOutcome(Result(messages=tuple(messages)), failures, shown)

    def _expected(self, dialogue: Dialogue) -> list[CallEstimate]:
        if not self.by_model:
            return []
        n, length = len(dialogue.messages), sum(len(it.text) for it in dialogue.messages)
        read = (n * len(self.by_model.prompt) + 2 * length) // CHARACTERS_A_TOKEN
        return [CallEstimate(JUDGE, n, read, n * TAGS_TOKENS)]


def _said(text: str, message: Tagged, is_an_agent: bool) -> Said:
    tags = message.tags or ()
    return Said(
        side="student" if message.voice in ("student", "second") else "tutor",
        text=text,
        speaker=capital(message.speaker) * is_an_agent,
        warnings=["Tagging failed."] * (message.tags is None),
        chosen=[ACTS[it] for it in dict.fromkeys(tags)],
        facts=[(named(tag), chunk) for tag, chunk in zip(tags, message.chunks, strict=False)],
    )
