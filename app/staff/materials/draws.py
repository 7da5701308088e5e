"""The draws of trials on arrows, as staff force them and read of them."""

import secrets
from collections.abc import Collection, Mapping

from app.tutor.draws import draws_for
from app.tutor.select import Selection
from app.tutor.strategies.strategy import Arrow, Strategy
from app.tutor.strategies.words import in_words, spoken
from app.tutor.tutor import Tutor

NO_MOVE = "nothing"


def drawing_strategy(tutor: Tutor) -> Strategy | None:
    """None unless it follows arrows: a model that picks intents draws nothing."""
    return tutor.steering.strategy if tutor.steering and not tutor.steering.selector else None


def fresh_draws(tutor: Tutor, forced: Mapping[str, bool]) -> dict[str, bool]:
    """From a new seed each time, so that the same words can get either side."""
    strategy = drawing_strategy(tutor)
    return draws_for(strategy, secrets.token_hex(), "", 0) | dict(forced) if strategy else {}


def move_of(arrow: Arrow, own: bool) -> str:
    side = arrow if own else arrow.other_side
    return spoken(side.to) if side else NO_MOVE


def chance_of(arrow: Arrow, own: bool) -> str:
    chance = arrow.trial.chance if arrow.trial else 1
    return f"{100 * (chance if own else 1 - chance):.3g}%"


def draws_in_words(
    selection: Selection, strategy: Strategy, forced: Collection[str] = ()
) -> list[str]:
    """A sentence or two for each trial whose arrow held."""
    told = []
    for name, own in selection.draws:
        arrow = strategy.tried_arrows[name]
        how = "was forced to" if name in forced else "drew"
        chance = "" if name in forced else f", at a chance of {chance_of(arrow, own)}"
        told.append(
            f"The trial “{spoken(name)}” {how} {move_of(arrow, own)} "
            f"rather than {move_of(arrow, not own)}{chance}. "
            f"Success in the next message: {in_words(strategy.trials[name].success, strategy)}."
        )
    return told
