"""A conversation from any source, before and after it is tagged."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.acts.chunks import chunks_of
from app.frozen import Frozen, off_unless_given


class Utterance(NamedTuple):
    speaker: str  # Its shares are counted under this, such as tutor or peer.
    text: str
    voice: str = ""  # Who it is, where that is not the speaker: two peers, or one in two roles.


class Dialogue(Frozen):
    id: str
    group: str  # Its mode, or its condition.
    problem: str
    # Those of a group that share this are not independent, as a problem's runs are not.
    unit: str
    messages: tuple[Utterance, ...]
    outcomes: dict[str, float]
    # Only in an amended study: the version that it ran under, and those that offered its group.
    version: int | None = off_unless_given(None)
    offered: tuple[int, ...] = off_unless_given(())


class Corpus(Frozen):
    name: str
    group_is: str  # "mode" or "condition".
    groups: tuple[str, ...]
    dialogues: tuple[Dialogue, ...]
    warnings: tuple[str, ...]
    # Its conversations are not independent, or its groups were not drawn, so nothing is tested.
    descriptive: bool = off_unless_given(False)

    @property
    def characters(self) -> int:
        return sum(len(it.text) for dialogue in self.dialogues for it in dialogue.messages)


class Chunked(NamedTuple):
    """All that a tagger gets of a message. It learns neither the speaker nor the group."""

    chunks: Sequence[str]
    heard: str  # What the other said last.
    goes_on: bool  # From the same voice's message before.


class Tagged(Frozen):
    speaker: str
    voice: str
    chunks: tuple[str, ...]
    tags: tuple[str, ...] | None  # None if tagging failed.


def chunked(messages: Sequence[Utterance]) -> Iterator[Chunked]:
    return in_context([(it.voice or it.speaker, chunks_of(it.text)) for it in messages])


def in_context(messages: Sequence[tuple[str, Sequence[str]]]) -> Iterator[Chunked]:
    """From each message's voice and chunks."""
    heard, own, last = list[str](), list[str](), None
    for voice, chunks in messages:
        if voice != last:
            heard, own = own, []
        yield Chunked(chunks, "\n".join(heard), voice == last)
        own, last = [*own, *chunks], voice


def with_tags(message: Utterance, chunks: Sequence[str], tags: Sequence[str] | None) -> Tagged:
    return Tagged(
        speaker=message.speaker,
        voice=message.voice or message.speaker,
        chunks=tuple(chunks),
        tags=None if tags is None else tuple(tags),
    )
