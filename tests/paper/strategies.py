"""Strategies that are awkward to draw, and traffic for them."""

from app.analysis.results import Traffic
from app.tutor.strategies.strategy import STRATEGIES, Strategy, load_strategy


def _odd(arrows, **more):
    names = {name for sources, _, to in arrows for name in (*sources.split(), to)} - {"any"}
    return Strategy(
        name="odd",
        start=[arrows[0][2]],
        intents=dict.fromkeys(sorted(names), "Go."),
        arrows=[{"from": sources, "when": when, "to": to} for sources, when, to in arrows],
        **more,
    )


_LONG, _WORDY = "w" * 64, " or ".join(["(a and not b)"] * 12)
EVERY = {
    **{path.stem: load_strategy(path.stem) for path in sorted(STRATEGIES.glob("*.yaml"))},
    "one": _odd([("any", "a", "ask")]),
    "loop": _odd([("ask", "always", "ask")], fallbacks=[{"when": "always", "to": "ask"}]),
    "long": _odd([(_LONG, _WORDY, "ask"), ("any", _WORDY, _LONG), (f"ask {_LONG}", "a", _LONG)]),
    "sixty": _odd([(f"step_{n % 17} step_{n % 5}", "a or f", f"step_{n % 13}") for n in range(60)]),
    "funnel": _odd([("any" if n % 2 else _LONG, _WORDY, "ask") for n in range(60)]),
}


def traffic_of(strategy):
    fired = tuple(7 ** (place % 7) * (place % 4 != 3) for place in range(len(strategy.sides)))
    return Traffic(
        condition="V1",
        design_versions=(1,),
        strategy=strategy,
        turns=200_000,
        fired=fired,
        intents={rule.to: count for rule, count in zip(strategy.sides, fired, strict=True)},
        not_reproduced=0,
    )
