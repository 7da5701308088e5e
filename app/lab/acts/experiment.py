"""A run's settings, and its items: one for each conversation."""

import asyncio
import contextlib
import hashlib
from collections import Counter
from collections.abc import AsyncIterator
from typing import ClassVar, Self

from app.acts.dialogue import Corpus, Dialogue, Tagged, chunked, with_tags
from app.acts.local import head_name, tagged_locally
from app.acts.tags import ACTS, named
from app.errors import UserError
from app.frozen import Frozen
from app.lab.acts.model_tagger import ModelTagger, Untagged
from app.lab.runs.calls import JUDGE, Calls
from app.lab.runs.experiment import Expected, Experiment, Item, Outcome, Play, Stage
from app.lab.runs.providers import ModelAt, Providers
from app.lab.runs.records import Failure, Record
from app.lab.runs.transcript import Said, Transcript
from app.llm.chat import CHARACTERS_A_TOKEN
from app.render.wording import capital
from app.study.randomisation import in_turn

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

    def items(self) -> list[Item]:
        """The groups take turns."""
        numbered = {str(number): it for number, it in enumerate(self.corpus.dialogues, 1)}
        return [
            Item(it.id, {self.corpus.group_is: it.group, "number": number}, self._expected(it))
            for number in in_turn({key: it.group for key, it in numbered.items()}, str(self.seed))
            for it in [numbered[number]]
        ]

    def dialogue(self, labels: dict[str, str]) -> Dialogue:
        return self.corpus.dialogues[int(labels["number"]) - 1]

    @contextlib.asynccontextmanager
    async def playing(self, stage: Stage) -> AsyncIterator[Play]:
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

    async def _play(self, item: Item, calls: Calls) -> Outcome:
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
        return Outcome(Result(messages=tuple(messages)), failures, shown)

    def _expected(self, dialogue: Dialogue) -> list[Expected]:
        if not self.by_model:
            return []
        n, length = len(dialogue.messages), sum(len(it.text) for it in dialogue.messages)
        read = (n * len(self.by_model.prompt) + 2 * length) // CHARACTERS_A_TOKEN
        return [Expected(JUDGE, n, read, n * TAGS_TOKENS)]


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
