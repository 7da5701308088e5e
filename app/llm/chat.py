"""What goes to a model, and what comes back."""

from base64 import b64encode
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Literal, Self

from pydantic import Field

from app.frozen import Frozen, off_unless_given
from app.settings import joined_model

CHARACTERS_A_TOKEN = 4
TOKENS_A_PICTURE = 1000  # Of a sketch's size, roughly.

# With "none", a model that must reason does the least that it can. "unset" sends nothing.
Effort = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max", "unset"]


class PromptImage(Frozen):
    """A record keeps only its name, since the picture can be drawn again."""

    name: str
    """The sketch's name."""
    png: bytes = Field(default=b"", exclude=True, repr=False)


class Message(Frozen):
    role: Literal["system", "user", "assistant"]
    """Whose message it is."""
    content: str
    """Its text."""
    pictures: tuple[PromptImage, ...] = off_unless_given(())
    """The sketches that it had as images."""

    def extended(self, text: str) -> Self:
        return self.model_copy(update={"content": f"{self.content}\n\n{text}"})

    def as_sent(self) -> dict[str, Any]:
        """In the standard chat format. With no picture it is plain text, as all servers take."""
        if not self.pictures:
            return {"role": self.role, "content": self.content}
        addresses = (f"data:image/png;base64,{b64encode(it.png).decode()}" for it in self.pictures)
        images = ({"type": "image_url", "image_url": {"url": address}} for address in addresses)
        return {"role": self.role, "content": [*images, {"type": "text", "text": self.content}]}


class ModelSettings(Frozen):
    """A model and how to sample from it. A setting left out is not sent."""

    name: str = Field(min_length=1)
    temperature: float | None = None
    top_p: float | None = None
    max_tokens: int | None = None  # The most. A role whose answers are short first asks for fewer.
    reasoning_effort: str | None = None
    # A GBNF grammar that the reply must fit. Only llama.cpp's server takes one.
    grammar: str | None = None
    seed: int | None = off_unless_given(None)  # The lab's. No lesson sends one.
    # A condition's own, which every request asks for in place of `max_tokens`.
    output_limit: int | None = off_unless_given(None)
    # A further provider's name in the settings, and the only host that it may then be at.
    provider: str = off_unless_given("")
    host: str = off_unless_given("")

    @property
    def written(self) -> str:
        """As a condition names it."""
        return joined_model(self.name, self.provider)

    @property
    def label(self) -> str:
        return f"{self.written} ({self.host})" if self.provider else self.name

    @property
    def is_gemini(self) -> bool:
        """It keeps one system message, and a gateway may pass several on to it as they are."""
        return "gemini" in self.name.lower()

    @property
    def asks_for_reasoning(self) -> bool:
        return self.reasoning_effort not in (None, "none", "unset")


class Ending(StrEnum):
    """How a call ended. Only `COMPLETE` is an ordinary reply."""

    COMPLETE = "complete"
    # The model answered, but not in a way that can be used.
    LENGTH = "length"
    CONTENT_FILTER = "content_filter"
    REFUSAL = "refusal"
    EMPTY = "empty"
    INVALID_ANSWER = "invalid_answer"  # It does not fit the schema that was asked for.
    TOO_LONG = "too_long"  # The prompt, for the model's context or the account's limit.
    # The provider failed, and may recover.
    CUT = "cut"
    TIMEOUT = "timeout"
    RATE_LIMITED = "rate_limited"
    PROVIDER_ERROR = "provider_error"
    UNREACHABLE = "unreachable"
    # Nothing will work until someone changes a setting or pays.
    QUOTA = "quota"
    BAD_KEY = "bad_key"
    REJECTED = "rejected"


PASSING_FAULTS = frozenset(
    {Ending.CUT, Ending.TIMEOUT, Ending.RATE_LIMITED, Ending.PROVIDER_ERROR, Ending.UNREACHABLE}
)
LASTING_FAULTS = frozenset({Ending.QUOTA, Ending.BAD_KEY, Ending.REJECTED})
# The prompt's own words may be the cause, so another prompt with them in it would fare no better.
CAUSED_BY_WORDS = (
    frozenset(Ending) - PASSING_FAULTS - {Ending.COMPLETE, Ending.QUOTA, Ending.BAD_KEY}
)


class Call(Frozen):
    """The whole record of one call to a model, whether or not it worked."""

    prompt: tuple[Message, ...]
    """The exact messages that were sent."""
    sent: dict[str, Any]
    """The parameters that were really sent."""
    refused: tuple[str, ...]
    """Those that the provider would not take."""
    text: str
    """The model's raw answer."""
    ending: Ending
    """How it ended, as `reply_status` in `turns.csv`."""
    error: str | None
    """What went wrong, if anything."""
    model: str | None
    """The model's name as the provider reported it."""
    prompt_tokens: int | None
    """Tokens read."""
    completion_tokens: int | None
    """Tokens written."""
    prompt_cut: bool
    """The provider counted far too few tokens, so it probably dropped part of the prompt."""
    requests: int
    """How many requests it took."""
    first_token_ms: int | None
    """The time until its first token."""
    total_ms: int
    """The time until its end."""
    rate_limited: int = off_unless_given(0)
    """Requests that met the provider's rate limit, also if a retry then worked."""
    flagged: tuple[str, ...] = off_unless_given(())
    """The categories that the provider's content filter acted on."""
    withheld: bool = off_unless_given(False)
    """`text` broke off where it could still have been reasoning, so none of it was shown."""
    reasoning_shown: bool = off_unless_given(False)
    """A model that had seemed plain began to reason with no mark, and that was shown."""
    discarded_tokens: tuple[int, int] = off_unless_given((0, 0))
    """Read and written for answers that ran out of tokens, and were asked for again with more."""
    reasoning_tokens: int = off_unless_given(0)
    """Spent on reasoning that is not in `text`: as counted, or estimated from what was streamed."""

    @property
    def tokens(self) -> tuple[int, int]:
        """Read and written. A provider that reports no counts would otherwise have no budget."""
        read, written = estimated_tokens(self.prompt if self.text else (), self.text)
        return (
            (self.prompt_tokens or read) + self.discarded_tokens[0],
            (self.completion_tokens or written) + self.discarded_tokens[1],
        )

    @property
    def token_limit(self) -> int:
        """As it was sent. OpenAI and Azure count all of it against a rate limit."""
        return int(self.sent.get("max_completion_tokens") or self.sent.get("max_tokens") or 0)


def with_one_system_message(prompt: Sequence[Message]) -> list[Message]:
    system = "\n\n".join(message.content for message in prompt if message.role == "system")
    others = [message for message in prompt if message.role != "system"]
    return [Message(role="system", content=system), *others] if system else others


def estimated_tokens(prompt: Sequence[Message], text: str) -> tuple[int, int]:
    read = sum(len(message.content) for message in prompt)
    seen = TOKENS_A_PICTURE * sum(len(message.pictures) for message in prompt)
    return read // CHARACTERS_A_TOKEN + seen, len(text) // CHARACTERS_A_TOKEN
