"""Which side of each trial a turn takes. A keyed hash decides, so a retry repeats it."""

import hmac

from app.tutor.conversation import Conversation
from app.tutor.strategies.strategy import Strategy


def trial_draw(seed: str, session: str, turn: int, trial: str, chance: float) -> bool:
    """True for the arrow's `to`. Without the seed, nobody can foresee it."""
    digest = hmac.digest(seed.encode(), f"trial/{session}/{turn}/{trial}".encode(), "sha256")
    return int.from_bytes(digest[:8]) < chance * 2**64


def draws_for(strategy: Strategy, seed: str, session: str, turn: int) -> dict[str, bool]:
    """Of every trial, whether or not its arrow will hold."""
    return {
        trial.id: trial_draw(seed, session, turn, trial.id, trial.chance)
        for trial in strategy.trials.values()
    }


def draws_in(strategy: Strategy, conversation: Conversation) -> dict[str, bool]:
    """Where nobody has drawn, as in a replayed moment, they follow from the student's words."""
    if strategy.trials.keys() <= conversation.draws.keys():
        return dict(conversation.draws)
    words = "\n".join([*(past.student for past in conversation.earlier), conversation.message])
    return draws_for(strategy, "", words, len(conversation.earlier) + 1) | dict(conversation.draws)
