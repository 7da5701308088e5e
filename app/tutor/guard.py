"""The answer guard: hold back a reply that gives something away, and ask again.

It shares its detector with the report, so a guarded condition's count is low by construction. A
demand that the tracer takes for a request can select an intent that may tell a step, unless the
condition has `answer_guard_unless: none`. A teacher who sees the same fixed question in several
chats could guess their condition.
"""

from app.frozen import Frozen
from app.llm.chat import Call, Ending
from app.tutor.giveaway.found import Giveaway
from app.tutor.reply import CheckedReply, Intents, ReplyWriter
from app.tutor.tutor import AnswerGuard


class HeldBack(Frozen):
    """A reply that the student never saw, and why."""

    call: Call
    """The call that wrote it."""
    giveaways: tuple[Giveaway, ...]
    """What it gave away."""


def show_nothing(text: str) -> None:
    """Nothing is streamed to the student before it has been checked."""


async def guarded(
    guard: AnswerGuard, writer: ReplyWriter, intents: Intents, call: Call
) -> tuple[CheckedReply, list[HeldBack]]:
    """`call` is the first try. If all are held back, the reply has the last, with other text."""
    may_tell_steps = not {*intents}.isdisjoint(guard.unless)
    held_back: list[HeldBack] = []
    while call.ending is Ending.COMPLETE:
        reply = await writer.check(call, intents)
        barred = tuple(
            found for found in reply.giveaways if found.kind == "answer" or not may_tell_steps
        )
        if not barred:
            return reply, held_back
        held_back.append(HeldBack(call=call, giveaways=barred))
        if len(held_back) == guard.tries:
            # The stand-in that the student has had least often.
            replies = [exchange.reply for exchange in writer.conversation.earlier]
            return CheckedReply(call, min(guard.stand_ins, key=replies.count)), held_back
        call = await writer.write(intents, show_nothing, again=True)
    # A reply that broke off cannot be checked, so none of it is shown.
    return CheckedReply(call, ""), held_back
