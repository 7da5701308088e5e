"""The rate limits that a provider states in its answers' headers."""

from collections.abc import Mapping
from typing import NamedTuple

# As OpenAI and Azure name them, then Anthropic, Mistral and LiteLLM.
_REQUESTS = (
    *("x-ratelimit-limit-requests", "anthropic-ratelimit-requests-limit"),
    *("x-ratelimit-limit-req-minute", "x-litellm-key-rpm-limit"),
)
_TOKENS = (
    *("x-ratelimit-limit-tokens", "anthropic-ratelimit-tokens-limit"),
    *("x-ratelimit-limit-tokens-minute", "x-litellm-key-tpm-limit"),
)


class StatedLimits(NamedTuple):
    """A minute's. None where none is stated."""

    requests: int | None = None
    tokens: int | None = None


def limits_in(headers: Mapping[str, str]) -> StatedLimits:
    def lowest(names: tuple[str, ...]) -> int | None:
        stated = (headers.get(name, "") for name in names)
        numbers = (int(text) for text in stated if text.isdecimal() and len(text) < 15)
        return min(filter(None, numbers), default=None)

    return StatedLimits(lowest(_REQUESTS), lowest(_TOKENS))
