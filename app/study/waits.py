"""What a turn should wait and cost, by one small model of a provider. Every figure is assumed.

Guesses are likely to be right less often with a strategy's own features, or in another language.
"""

from statistics import fmean
from typing import NamedTuple, Self

from app.tutor.trace import SHORT_MEMORY_EXCHANGES
from app.tutor.tutor import TracerName, Tutor

# The benchmark's pacing, and its lengths in tokens.
FIRST_TOKEN_MS, TOKENS_A_SECOND = 400, 80
ASSESSMENT, FEATURES, REPLY = 60, 10, 50
# What the tenth turn of a chat reads, in tokens.
BRIEFING, MESSAGE, STEERING, SELECTOR_PROMPT, EARLIER_TURNS = 400, 40, 60, 450, 9
# No class has been measured. Guesses are right more often on model-written messages.
RIGHT_GUESSES = 0.7
HANDED_OVER = 0.25

_TURNS = 200  # Enough for each share above to be a whole number of them.


class TurnSteps(NamedTuple):
    """All of a tutor that its wait and its cost depend on."""

    is_steered: bool = False
    tracer: TracerName | None = None
    hand_over: bool = False
    start_early: bool = False
    has_selector: bool = False
    is_guarded: bool = False

    @classmethod
    def of(cls, tutor: Tutor) -> Self:
        is_guarded = tutor.answer_guard is not None
        if (steering := tutor.steering) is None:
            return cls(is_guarded=is_guarded)
        early, has_selector = steering.start_early, steering.selector is not None
        return cls(True, steering.tracer, steering.hand_over, early, has_selector, is_guarded)

    @property
    def traced_by_model(self) -> float:
        """The share of turns."""
        if self.tracer == "fast":
            return HANDED_OVER if self.hand_over else 0
        return 1 if self.tracer else 0

    @property
    def right_guesses(self) -> float:
        """A guess follows the arrows, which a selector does not."""
        return 0 if self.has_selector else RIGHT_GUESSES

    @property
    def wasted_replies(self) -> float:
        """A turn, on average: those that were begun on a wrong guess."""
        return self.traced_by_model * (1 - self.right_guesses) if self.start_early else 0

    @property
    def waits_ms(self) -> list[float]:
        """To the first word, over many turns, from the shortest to the longest."""
        reason_first = self.tracer not in ("no-justification", "features-first")
        tracing = _call_ms(ASSESSMENT if reason_first else FEATURES)
        selecting = _call_ms(ASSESSMENT) if self.has_selector else 0
        # A guarded reply's first word waits for its last.
        replying = _call_ms(REPLY if self.is_guarded else 0)
        traced = round(_TURNS * self.traced_by_model)
        guessed = round(traced * self.right_guesses) if self.start_early else 0
        return [
            *[selecting + replying] * (_TURNS - traced),
            *[max(tracing + selecting, replying)] * guessed,
            *[tracing + selecting + replying] * (traced - guessed),
        ]

    @property
    def wait(self) -> float:
        """On average, in times the provider's own time to a first word."""
        return fmean(self.waits_ms) / FIRST_TOKEN_MS

    @property
    def cost(self) -> float:
        """Its tokens, read and written, in times an unsteered turn's. A guard's tries are extra."""
        exchange = MESSAGE + REPLY
        unsteered = BRIEFING + exchange * (EARLIER_TURNS + 1)
        replying = unsteered + (STEERING if self.is_steered else 0)
        remembered = SHORT_MEMORY_EXCHANGES if self.tracer == "short-memory" else EARLIER_TURNS + 1
        answer = FEATURES if self.tracer == "no-justification" else ASSESSMENT
        tracing = BRIEFING + (exchange + answer) * remembered
        selecting = SELECTOR_PROMPT + ASSESSMENT if self.has_selector else 0
        tokens = replying * (1 + self.wasted_replies) + tracing * self.traced_by_model + selecting
        return tokens / unsteered


def equal_wait(conditions: list[TurnSteps]) -> float:
    """As `TurnSteps.wait`, with each reply held to the longest of any condition at its rank."""
    ranks = zip(*(steps.waits_ms for steps in conditions), strict=True)
    return fmean(map(max, ranks)) / FIRST_TOKEN_MS


def _call_ms(tokens: int) -> float:
    return FIRST_TOKEN_MS + tokens * 1000 / TOKENS_A_SECOND
