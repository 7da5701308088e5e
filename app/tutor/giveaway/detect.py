"""The one detector, for the guard, the fidelity report and the lab."""

from app.tutor.conversation import Conversation
from app.tutor.fast.prose import in_signs
from app.tutor.fast.reference import numbers_in, reference_of
from app.tutor.giveaway.found import Giveaway


def giveaways(conversation: Conversation, reply: str) -> tuple[Giveaway, ...]:
    """What `reply` tells of the solution that the student has not yet reached."""
    reference = reference_of(conversation.problem)
    messages = [*(it.student for it in conversation.earlier), conversation.message]
    reached = {float(it) for text in messages for it in numbers_in(in_signs(text[:2000]))}
    return tuple(
        Giveaway(kind="answer" if reference.final.has(it) else "step", step=None, quote=it, what=it)
        for it in dict.fromkeys(numbers_in(in_signs(reply[:20_000])))
        if reference.results.has(it) and float(it) not in reached
    )
