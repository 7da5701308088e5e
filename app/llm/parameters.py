"""The optional parameters of a request, less those that a provider refuses.

What a server refuses is learned from its errors, and what it ignores is known by its host (see
`endpoint.py`). No model's name tells either. Each worker learns for itself, and stores nothing,
since a provider may be reconfigured.
"""

import json
import re
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, field
from typing import Any

from app.llm.chat import ModelSettings
from app.llm.endpoint import Dialect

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
    "grammar": r"\bgrammar\b",
    "seed": r"\bseed\b",
    "chat_template_kwargs": r"chat_template|enable_thinking",
    "thinking": r"\bthinking\b",
    "reasoning_effort": r"reasoning|thinking|\beffort\b",
}
REASONING = "reasoning"  # Among what is refused: every parameter that turns it off.
_OFF = {"thinking": {"type": "disabled"}, "chat_template_kwargs": {"enable_thinking": False}}
# In turn, for a model that cannot do with no reasoning.
_LEAST_EFFORTS = ("none", "minimal", "low")
# It is the parameter that is refused, so no other value would help.
_TAKES_NO_EFFORT = re.compile(
    r"unrecognized|unknown (name|param|field)|unsupported.?param|extra.(forbidden|inputs)"
    r"|not enabled|not support (thinking|param)|effort\W+ ?is (not |un)supported",
    re.IGNORECASE,
)
_WANTS_MORE_TOKENS = re.compile(
    r"max\w*[ _]tokens.{0,60}(reached|greater than|at least|too (low|small))", re.IGNORECASE
)
# Calls in a row that must lose a format to an error that does not name it, before it is given up.
UNNAMED_REFUSALS = 3


@dataclass
class Learned:
    """Of one role: one model, with one way of sampling and one schema."""

    refused: set[str] = field(default_factory=set)
    takes_switches: bool = False  # A request that turned reasoning off has worked.
    needs_all_tokens: bool = False  # It spends them on reasoning.
    cut_short: set[str] = field(default_factory=set)  # Students whose last reply ran out of them.
    _suspected: Counter[str] = field(default_factory=Counter)

    def worked_without(self, named: Set[str], unnamed: Set[str]) -> set[str]:
        """Only a request that then works proves the trouble. Returns what is newly given up."""
        self._suspected = Counter({name: self._suspected[name] + 1 for name in unnamed})
        proved = {name for name, calls in self._suspected.items() if calls >= UNNAMED_REFUSALS}
        new = {*named, *proved} - self.refused
        self.refused |= new
        return new


def role_key(settings: ModelSettings, schema: dict[str, Any] | None) -> int:
    return hash((settings.model_dump_json(exclude={"seed"}), json.dumps(schema)))


def optional_parameters(
    settings: ModelSettings,
    schema: dict[str, Any] | None,
    stream: bool,
    max_tokens: int | None,
    refused: Set[str],
    dialect: Dialect,
) -> dict[str, Any]:
    usual, other = dialect.limits
    limit = other if usual in refused else usual
    wanted = {
        "temperature": settings.temperature,
        "top_p": settings.top_p,
        **_reasoning(settings, refused, dialect),
        "grammar": settings.grammar,
        "seed": settings.seed,
        limit: max_tokens,
        "store": False,
        "stream_options": {"include_usage": True} if stream else None,
        "response_format": _response_format(schema, refused),
    }
    return {key: value for key, value in wanted.items() if value is not None and key not in refused}


def named_parameter(error: str, sent: dict[str, Any], settings: ModelSettings) -> str | None:
    """What an error says to give up, if anything."""
    for key, words in _NAMED_BY.items():
        if key in sent and re.search(words, error, re.IGNORECASE):
            if key == "reasoning_effort" and settings.asks_for_reasoning:
                return None  # Without the effort that it chose, a condition is another one.
            if key == "reasoning_effort" and not _TAKES_NO_EFFORT.search(error):
                return f"{key}={sent[key]}"
            return format_in(sent) if key == "response_format" else key
    return None


def turns_reasoning_off(sent: dict[str, Any], settings: ModelSettings) -> bool:
    return settings.reasoning_effort == "none" and any(map(is_about_reasoning, sent))


def is_about_reasoning(parameter: str) -> bool:
    return parameter in _OFF or parameter.startswith(REASONING)


def format_in(sent: dict[str, Any]) -> str | None:
    return str(sent["response_format"]["type"]) if "response_format" in sent else None


def wants_more_tokens(error: str) -> bool:
    return bool(_WANTS_MORE_TOKENS.search(error))


def _reasoning(settings: ModelSettings, refused: Set[str], dialect: Dialect) -> dict[str, Any]:
    if settings.asks_for_reasoning:
        return {"reasoning_effort": settings.reasoning_effort}
    if settings.reasoning_effort != "none" or REASONING in refused:
        return {}
    left = (effort for effort in _LEAST_EFFORTS if f"reasoning_effort={effort}" not in refused)
    switches = {"reasoning_effort": next(left, None), **_OFF}
    return {name: switches[name] for name in dialect.switches}


def _response_format(schema: dict[str, Any] | None, refused: Set[str]) -> dict[str, Any] | None:
    if schema is None:
        return None
    if "json_schema" not in refused:
        named = {"name": "answer", "strict": True, "schema": schema}
        return {"type": "json_schema", "json_schema": named}
    return None if "json_object" in refused else {"type": "json_object"}
