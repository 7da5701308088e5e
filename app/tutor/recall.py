"""Leave out of a prompt the earlier turns that a provider will not take, so that a chat goes on."""

import dataclasses
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass

from app.llm.asker import current_asker
from app.llm.chat import Call, Ending
from app.tutor.conversation import Conversation

MAX_REMEMBERED = 5000


@dataclass(frozen=True)
class _LeftOut:
    turns: frozenset[int] = frozenset()
    justifications: frozenset[int] = frozenset()

    def of(self, conversation: Conversation) -> Conversation:
        if self == _LeftOut():
            return conversation
        earlier = tuple(
            dataclasses.replace(
                exchange,
                set_aside=exchange.set_aside or number in self.turns,
                justification="" if number in self.justifications else exchange.justification,
            )
            for number, exchange in enumerate(conversation.earlier)
        )
        return dataclasses.replace(conversation, earlier=earlier)


# By student and role. It only saves requests: another worker finds the same by asking.
_left_out: dict[tuple[str, str], _LeftOut] = {}


async def ask_with_what_fits(
    role: str, conversation: Conversation, ask: Callable[[Conversation], Awaitable[Call]]
) -> list[Call]:
    """Every call that it took. The last one counts."""
    asker = current_asker.get()
    known = _left_out.get((asker.name, role), _LeftOut()) if asker else _LeftOut()
    started, left_out = time.monotonic(), known
    calls = [await ask(known.of(conversation))]
    suspects = _suspects(role, conversation, known)
    while (less := _less(calls[-1], conversation, left_out, suspects)) is not None:
        if asker:
            asker.lost_since(started)
        left_out = less
        calls.append(await ask(left_out.of(conversation)))
    if asker and left_out != known and calls[-1].ending is Ending.COMPLETE:
        _left_out[asker.name, role] = left_out
        if len(_left_out) > MAX_REMEMBERED:
            del _left_out[next(iter(_left_out))]
    return calls


def _less(
    call: Call, conversation: Conversation, left_out: _LeftOut, suspects: Iterator[_LeftOut]
) -> _LeftOut | None:
    if call.text and not call.withheld:  # It may be in use already.
        return None
    if call.ending is Ending.TOO_LONG and (kept := _kept(conversation, left_out)):
        older = kept[: (len(kept) + 1) // 2]
        return dataclasses.replace(left_out, turns=left_out.turns.union(older))
    blocked = call.ending in (Ending.CONTENT_FILTER, Ending.REFUSAL) and not call.text
    return next(suspects, None) if blocked else None


def _suspects(role: str, conversation: Conversation, known: _LeftOut) -> Iterator[_LeftOut]:
    """What a filter may have met besides the latest message, from the least loss to the most."""
    earlier, kept = conversation.earlier, _kept(conversation, known)
    # A justification may repeat the student's words more bluntly than they were written.
    justified = {number for number in kept if earlier[number].justification}
    if role == "tracer" and justified - known.justifications:
        known = dataclasses.replace(known, justifications=known.justifications | justified)
        yield known
    # The first message that is blocked takes the blame. A second one casts doubt on the history.
    blocked = [number for number, exchange in enumerate(earlier) if exchange.set_aside]
    before = [number for number in kept if blocked and number < blocked[-1]]
    for count in sorted({1, 3, len(before)}):
        if 0 < count <= len(before):
            yield dataclasses.replace(known, turns=known.turns.union(before[-count:]))


def _kept(conversation: Conversation, left_out: _LeftOut) -> list[int]:
    return [
        number
        for number, exchange in enumerate(conversation.earlier)
        if not exchange.set_aside and number not in left_out.turns
    ]
