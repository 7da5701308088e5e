"""The answer guard: hold back a reply that gives something away, and ask again."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from typing import NamedTuple

from app.frozen import Frozen
from app.llm.chat import Call, Ending
from app.tutor.conversation import Conversation
from app.tutor.giveaway.found import Giveaway
from app.tutor.tutor import AnswerGuard


class HeldBack(Frozen):
    """A reply that the student never saw, and why."""

    call: Call
    giveaways: tuple[Giveaway, ...]


class CheckedReply(NamedTuple):
    reply: Call  # The last call. It is also the last that was held back, if all were.
    text: str  # For the student.
    giveaways: tuple[Giveaway, ...] = ()  # In that text.
    held_back: tuple[HeldBack, ...] = ()


async def checked(conversation: Conversation, reply: Call, text: str) -> CheckedReply:
    """In a thread, so that no other student's stream waits for a long text."""

    def find() -> tuple[Giveaway, ...]:
        # Not before the first turn, so that an idle server stays small.
        from app.tutor.giveaway.detect import giveaways

        return giveaways(conversation, text)

    return CheckedReply(reply, text, await asyncio.to_thread(find))


async def guarded(
    guard: AnswerGuard,
    conversation: Conversation,
    intents: Collection[str],
    reply: Call,
    text_of: Callable[[Call], str],
    ask_again: Callable[[], Awaitable[Call]],
) -> CheckedReply:
    """`reply` is the first try."""
    may_tell_steps = not {*intents}.isdisjoint(guard.unless)
    held: list[HeldBack] = []
    while reply.ending is Ending.COMPLETE:
        outcome = await checked(conversation, reply, text_of(reply))
        barred = tuple(it for it in outcome.giveaways if it.kind == "answer" or not may_tell_steps)
        if not barred:
            return outcome._replace(held_back=tuple(held))
        held.append(HeldBack(call=reply, giveaways=barred))
        if len(held) == guard.tries:
            return CheckedReply(reply, _stand_in(guard, conversation), held_back=tuple(held))
        reply = await ask_again()
    # A reply that broke off cannot be checked, so none of it is shown.
    return CheckedReply(reply, "", held_back=tuple(held))


def _stand_in(guard: AnswerGuard, conversation: Conversation) -> str:
    """The one that the student has had least often."""
    replies = [it.reply for it in conversation.earlier]
    return min(guard.stand_ins, key=replies.count)
