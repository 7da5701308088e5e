"""The features-first tracer's answer: a turn goes on from its features, and the reason follows.

The paper found a tracer more accurate when it reasons first, so its template keeps `full`.
"""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable

from app.files.decoding import storable
from app.llm.answer import json_objects
from app.llm.chat import Call
from app.llm.reasoning import has_bare_reasoning, without_reasoning
from app.tutor.strategies.strategy import Strategy

_FEATURES = re.compile(r'\s*(?:```\w*\s*)?\{\s*"features"\s*:\s*(\[[^\[\]]*\])')
_REASON = re.compile(r'"justification"\s*:\s*"((?:[^"\\]|\\.)*)', re.DOTALL)


class StreamedAnswer:
    """Once `features` has a result, nothing that the model writes or suffers changes it."""

    def __init__(self, strategy: Strategy) -> None:
        self.features: asyncio.Future[frozenset[str]] = asyncio.get_running_loop().create_future()
        self._strategy = strategy
        self._deadline: asyncio.Timeout | None = None

    async def read(self, complete: Callable[..., Awaitable[Call]]) -> Call:
        """Make one call. `complete` takes the provider's `on_text` and `on_cancel`."""
        cut_short: list[Call] = []

        def on_text(text: str) -> None:
            if not self.features.done() and (found := leading(self._strategy, text)) is not None:
                self.features.set_result(found)

        try:
            async with asyncio.timeout(None) as self._deadline:
                return await complete(on_text=on_text, on_cancel=cut_short.append)
        except TimeoutError:
            return cut_short[0]
        finally:
            self._deadline = None

    def end_within(self, seconds: float) -> None:
        if self._deadline:
            self._deadline.reschedule(asyncio.get_running_loop().time() + seconds)


def leading(strategy: Strategy, text: str) -> frozenset[str] | None:
    """The features, if the answer itself begins with a whole and valid list of them.

    Anywhere else they may be a quotation, which only the whole answer would show.
    """
    if not (start := _FEATURES.match(without_reasoning(text))) or has_bare_reasoning(text):
        return None
    try:
        return strategy.read_features(json.loads(start[1]))
    except (ValueError, TypeError):
        return None


def reason_in(text: str) -> str:
    """As much of it as came."""
    if not (reason := _REASON.search(without_reasoning(text))):
        return ""
    return storable(next(json_objects(f'{{"reason": "{reason[1]}"}}'), {}).get("reason", ""))


def features_ms(call: Call) -> int:
    """How long any tracer's call kept the reply waiting, if the model wrote at an even pace."""
    start = _FEATURES.match(answer := without_reasoning(call.text))
    if not start or call.first_token_ms is None:
        return call.total_ms
    share_left = (len(answer) - start.end()) / len(call.text)
    return round(call.total_ms - share_left * (call.total_ms - call.first_token_ms))
