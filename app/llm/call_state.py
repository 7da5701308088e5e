"""One call so far: what its requests have met, and what its next request changes.

OpenAI and Azure count the tokens that a call asks for against their limit on tokens a minute. So a
design's `max_tokens` is only a ceiling, and a call first asks for what its role usually needs.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from app.llm.answer import ModelAnswer
from app.llm.asker import Asker
from app.llm.chat import Ending, Message, ModelSettings, estimated_tokens
from app.llm.faults import Fault
from app.llm.parameters import (
    REASONING,
    Learned,
    format_in,
    is_about_reasoning,
    named_parameter,
    turns_reasoning_off,
    wants_more_tokens,
)
from app.llm.reasoning import has_bare_reasoning, without_reasoning


@dataclass
class CallState:
    prompt: Sequence[Message]
    settings: ModelSettings
    schema: dict[str, Any] | None
    on_text: Callable[[str], None] | None
    usual_tokens: int | None
    learned: Learned
    asker: Asker
    patient: bool  # Its waits do not count against `seconds_left`.
    seconds_left: float
    # Parameters that this call does without: an error named them, may have meant them, or had
    # a passing cause.
    named: set[str] = field(default_factory=set)
    unnamed: set[str] = field(default_factory=set)
    spared: set[str] = field(default_factory=set)
    refused: set[str] = field(default_factory=set)  # All that the last request did without.
    max_tokens: int | None = None
    sent: dict[str, Any] = field(default_factory=dict)
    sent_at: float = 0
    answer: ModelAnswer = field(default_factory=ModelAnswer)
    passed_on: str = ""
    passed_on_first: str = ""
    requests: int = 0
    rate_limited: int = 0
    invalid_answers: int = 0
    discarded_tokens: tuple[int, int] = (0, 0)
    first_token_at: float | None = None

    @property
    def shown(self) -> bool:
        return bool(without_reasoning(self.passed_on).strip())

    @property
    def reasoning_shown(self) -> bool:
        first = self.passed_on_first
        return has_bare_reasoning(self.passed_on) and not has_bare_reasoning(first)

    def pass_on(self) -> None:
        if self.on_text and (text := self.answer.text) != self.passed_on:
            self.passed_on, self.passed_on_first = text, self.passed_on_first or text
            self.on_text(text)

    def begin_request(self) -> None:
        self.requests += 1
        self.answer, self.first_token_at = ModelAnswer(), None
        self.passed_on = self.passed_on_first = ""
        self.refused = self.learned.refused | self.named | self.unnamed | self.spared
        self.max_tokens = self.tokens_to_ask_for()

    def tokens_to_ask_for(self) -> int | None:
        if self.settings.output_limit:
            return self.settings.output_limit
        most, learned = self.settings.max_tokens, self.learned
        needs_all = learned.needs_all_tokens or self.asker.name in learned.cut_short
        needs_all |= self.settings.asks_for_reasoning
        return (
            min(most, self.usual_tokens) if most and self.usual_tokens and not needs_all else most
        )

    def ask_for_more_tokens(self, fault: Fault | None) -> bool:
        """Learns if the usual tokens are too few. Returns whether to ask again with all of them."""
        answer, limit = self.answer, self.max_tokens
        if limit is None or limit in (self.settings.max_tokens, self.settings.output_limit):
            if fault is None:
                self.learned.cut_short.discard(self.asker.name)
            return False
        if answer.reasoning_tokens > limit / 2:
            self.learned.needs_all_tokens = True
        ran_out = wants_more_tokens(fault.detail) if fault else answer.ending is Ending.LENGTH
        if not ran_out or answer.too_long:
            return False
        read, written = estimated_tokens(self.prompt, without_reasoning(answer.text))
        if written < limit / 4 or (self.on_text and not self.shown):
            self.learned.needs_all_tokens = True
        elif self.shown:
            # One long reply must not make the whole class reserve more.
            self.learned.cut_short.add(self.asker.name)
        if self.shown:
            return False
        self.usual_tokens = None
        if not fault:
            self.discarded_tokens = answer.prompt_tokens or read, answer.completion_tokens or limit
        return True

    def give_up_a_parameter(self, fault: Fault) -> bool:
        """Returns whether there is one that the request may work without."""
        named = named_parameter(fault.detail, self.sent, self.settings)
        response_format = format_in(self.sent)
        if fault.ending is Ending.REJECTED and fault.status in (400, 422):
            switched = turns_reasoning_off(self.sent, self.settings)
            if switched and not (named or response_format or self.learned.takes_switches):
                self.unnamed = {REASONING}  # The formats were not at fault, so they come back.
                return True
            if named and is_about_reasoning(named) and self.learned.takes_switches:
                self.spared.add(named)  # It has worked before, so later calls try it again.
                return True
            # Some servers reject a response format without naming it.
            parameter, given_up = (named, self.named) if named else (response_format, self.unnamed)
        elif fault.ending is Ending.TOO_LONG and named in ("max_tokens", "max_completion_tokens"):
            if self.settings.output_limit:  # Without it, a condition is another one.
                return False
            parameter, given_up = named, self.spared
        elif fault.ending is Ending.INVALID_ANSWER:
            self.invalid_answers += 1
            if self.invalid_answers == 1:
                return True
            parameter, given_up = response_format, self.spared
        else:
            return False
        if parameter:
            given_up.add(parameter)
        return bool(parameter)
