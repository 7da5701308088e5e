"""Step 2: follow the strategy's arrows. This is pure, and calls no model."""

from collections.abc import Mapping, Set
from types import MappingProxyType

from app.frozen import Frozen, off_unless_given
from app.tutor.conversation import Conversation
from app.tutor.strategies.references import ANY
from app.tutor.strategies.strategy import Arrow, Fallback, Strategy


class Selection(Frozen):
    previous: tuple[str, ...]
    """The intents that were current."""
    arrows: tuple[Arrow, ...] = ()
    """The arrows that held."""
    fallbacks: tuple[Fallback, ...] = ()
    """The fallbacks that held."""
    displaced: tuple[str, ...] = ()
    """Intents that gave way to others."""
    intents: tuple[str, ...]
    """The intents that were selected."""
    draws: tuple[tuple[str, bool], ...] = off_unless_given(())
    """For each trial whose arrow held, its id and whether its own intent was drawn. `arrows` has
    the side taken.
    """


def select(
    strategy: Strategy,
    current: Set[str],
    features: Set[str],
    draws: Mapping[str, bool] = MappingProxyType({}),
) -> Selection:
    """The targets of every arrow that holds. An intent with no arrow to it does not persist.

    A trial that is not among the `draws` takes its arrow's own intent.
    """
    tests, apart = strategy.tests, current.isdisjoint
    arrows = [
        arrow
        for arrow in strategy.arrows
        if (ANY in arrow.sources or not apart(arrow.sources))
        and tests[arrow.when](features)
        and apart(arrow.unless)
    ]
    fallbacks = []
    if not arrows:
        fallbacks = [rule for rule in strategy.fallbacks if tests[rule.when](features)]
    taken = {arrow.trial.id: draws.get(arrow.trial.id, True) for arrow in arrows if arrow.trial}
    if not all(taken.values()):
        sides = (
            each if not each.trial or taken[each.trial.id] else each.other_side for each in arrows
        )
        arrows = [*filter(None, sides)]
    reached = {rule.to for rule in arrows or fallbacks}
    displaced = {
        rule.drop
        for rule in strategy.displacements
        if rule.drop in reached and not reached.isdisjoint(rule.by)
    }
    return Selection(
        previous=tuple(sorted(current)),
        arrows=tuple(arrows),
        fallbacks=tuple(fallbacks),
        displaced=tuple(sorted(displaced)),
        intents=tuple(sorted(reached - displaced)),
        draws=tuple(taken.items()),
    )


def current_intents(strategy: Strategy, conversation: Conversation) -> set[str]:
    # The intents of a reply that failed never reached the student, so the graph has not moved.
    answered = [exchange for exchange in conversation.earlier if exchange.reply is not None]
    return set(answered[-1].intents if answered else strategy.start)
