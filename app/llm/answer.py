"""Put a model's answer together from the chunks of a stream, or from one whole response."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from app.files.decoding import storable
from app.llm.chat import CHARACTERS_A_TOKEN, Ending
from app.llm.content_filter import flagged_in
from app.llm.reasoning import without_reasoning

# Enforced here, because some servers ignore the token limit that they are sent.
MAX_ANSWER_LENGTH = 20_000
"""Characters in any model's answer. The call then ends as `length`."""

_ENDINGS = {
    **dict.fromkeys(["stop", "eos", "eos_token", "end_turn", "stop_sequence"], Ending.COMPLETE),
    **dict.fromkeys(["length", "max_tokens", "model_length"], Ending.LENGTH),
    **dict.fromkeys(
        ["content_filter", "safety", "sensitive", "prohibited_content", "guardrail_intervened"],
        Ending.CONTENT_FILTER,
    ),
    **dict.fromkeys(["blocklist", "recitation", "spii", "image_safety"], Ending.CONTENT_FILTER),
    "refusal": Ending.REFUSAL,
}


@dataclass
class ModelAnswer:
    received: str = ""
    finish_reason: str | None = None
    refusal: bool = False
    model: str | None = None
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    counted_reasoning: int = 0  # In tokens.
    reasoning_length: int = 0  # Of what came apart from the content.
    flagged: set[str] = field(default_factory=set)

    def add(self, chunk: Any) -> None:
        if chunk.get("model"):
            self.model = storable(str(chunk["model"]))[:200]
        # Some servers repeat a running total in every chunk, so the last one counts.
        if usage := chunk.get("usage"):
            self.prompt_tokens = _count(usage.get("prompt_tokens"))
            self.completion_tokens = _count(usage.get("completion_tokens"))
            details = usage.get("completion_tokens_details") or {}
            self.counted_reasoning = _count(details.get("reasoning_tokens")) or 0
            if not self.counted_reasoning and self.prompt_tokens and self.completion_tokens:
                # Gemini counts them only in the total.
                total = _count(usage.get("total_tokens")) or 0
                self.counted_reasoning = max(0, total - self.prompt_tokens - self.completion_tokens)
        if verdicts := chunk.get("prompt_filter_results"):
            self.flagged |= flagged_in(verdicts)
        for choice in (chunk.get("choices") or [])[:1]:
            message = choice.get("delta") or choice.get("message") or {}
            self.received += _text_of(message.get("content"))
            if isinstance(
                apart := message.get("reasoning_content") or message.get("reasoning"), str
            ):
                self.reasoning_length += len(apart.strip())
            self.refusal |= bool(message.get("refusal"))
            if verdicts := choice.get("content_filter_results"):
                self.flagged |= flagged_in(verdicts)
            self.finish_reason = choice.get("finish_reason") or self.finish_reason

    @property
    def reasoning_tokens(self) -> int:
        return self.counted_reasoning or self.reasoning_length // CHARACTERS_A_TOKEN

    @property
    def too_long(self) -> bool:
        return len(self.received) > MAX_ANSWER_LENGTH

    @property
    def text(self) -> str:
        return storable(self.received[:MAX_ANSWER_LENGTH])

    @property
    def ending(self) -> Ending:
        if self.flagged:
            return Ending.CONTENT_FILTER
        if self.too_long:
            return Ending.LENGTH
        if self.refusal:
            return Ending.REFUSAL
        if self.finish_reason is None:
            return Ending.CUT
        reason = str(self.finish_reason).lower().partition(":")[0]  # Gemini adds the category.
        ending = _ENDINGS.get(reason, Ending.PROVIDER_ERROR)
        return Ending.EMPTY if ending is Ending.COMPLETE and not self.received.strip() else ending


def json_objects(text: str) -> Iterator[dict[str, Any]]:
    """The JSON objects in an answer, whatever prose, fences or reasoning surround them."""
    # Models write LaTeX such as \( in JSON without doubling the backslash.
    text = re.sub(
        r'(\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})|\\',
        lambda found: found[1] or "\\\\",
        without_reasoning(text),
    )
    decoder = json.JSONDecoder(strict=False)
    position = 0
    while (start := text.find("{", position)) >= 0:
        try:
            value, position = decoder.raw_decode(text, start)
        except ValueError:
            position = start + 1
        except RecursionError:
            return
        else:
            yield value


def _text_of(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return content or ""


def _count(tokens: Any) -> int | None:
    return tokens if isinstance(tokens, int) and 0 <= tokens < 2**31 else None
