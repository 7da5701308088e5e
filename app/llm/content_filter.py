"""What a provider's content filter says that it found."""

import re
from collections.abc import Iterator

SELF_HARM = "self_harm"
_MAX_DEPTH = 6


def flagged_in(body: object) -> set[str]:
    """The categories that made the filter act, in an error or in a part of an answer."""
    # OpenAI's moderation, which OpenRouter passes on, writes "self-harm/intent".
    names = (re.sub(r"\W+", "_", name.lower())[:40] for name in _categories(body, _MAX_DEPTH))
    return {SELF_HARM if re.search("self_?harm|suicid", name) else name for name in names}


def _categories(part: object, depth: int) -> Iterator[str]:
    if depth and isinstance(part, list):
        for element in part:
            yield from _categories(element, depth - 1)
    elif depth and isinstance(part, dict):
        for key, value in part.items():
            if isinstance(value, dict) and value.get("filtered") is True:  # Azure
                yield key
            elif key == "reasons" and isinstance(value, list) and "flagged_input" in part:
                yield from map(str, value)  # OpenRouter
            else:
                yield from _categories(value, depth - 1)
