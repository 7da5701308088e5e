"""The optional parameters of a request, less those that a provider refuses."""

import re
from collections.abc import Set
from typing import Any

from app.llm.chat import ModelSettings

# Where an error names several, the first here is given up. So a model that takes only one of
# temperature and top_p keeps temperature.
_NAMED_BY = {
    "response_format": r"response_format|json_schema|json_object|structured output",
    "stream_options": r"stream_options|include_usage",
    "store": r"\bstore\b",
    "max_completion_tokens": r"max_completion_tokens",
    "max_tokens": r"\bmax_tokens",
    "top_p": r"\btop_?p\b",
    "temperature": r"\btemperature\b",
    "reasoning_effort": r"reasoning[_. ]effort",
    "grammar": r"\bgrammar\b",
    "seed": r"\bseed\b",
}


def optional_parameters(
    settings: ModelSettings, schema: dict[str, Any] | None, stream: bool, refused: Set[str]
) -> dict[str, Any]:
    limit = "max_tokens" if "max_completion_tokens" in refused else "max_completion_tokens"
    wanted = {
        "temperature": settings.temperature,
        "top_p": settings.top_p,
        "reasoning_effort": settings.reasoning_effort,
        "grammar": settings.grammar,
        "seed": settings.seed,
        limit: settings.max_tokens,
        "store": False,
        "stream_options": {"include_usage": True} if stream else None,
        "response_format": _response_format(schema, refused),
    }
    return {key: value for key, value in wanted.items() if value is not None and key not in refused}


def refused_parameter(error: str, sent: dict[str, Any]) -> str | None:
    """What to give up after a rejected request, if anything."""
    named = [key for key, words in _NAMED_BY.items() if re.search(words, error, re.IGNORECASE)]
    # Some servers reject a response format without naming it.
    for key in (*named, "response_format"):
        if key in sent:
            return str(sent[key]["type"]) if key == "response_format" else key
    return None


def _response_format(schema: dict[str, Any] | None, refused: Set[str]) -> dict[str, Any] | None:
    if schema is None:
        return None
    if "json_schema" not in refused:
        named = {"name": "answer", "strict": True, "schema": schema}
        return {"type": "json_schema", "json_schema": named}
    return None if "json_object" in refused else {"type": "json_object"}
