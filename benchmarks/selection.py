"""How long selection and its draws take a turn, on random walks through each bundled strategy.

The target is 50 microseconds a turn. The time grows with the number of rules and trials.
"""

import random
import statistics
import time

from app.tutor.draws import draws_for
from app.tutor.select import select
from app.tutor.strategies.strategy import STRATEGIES, load_strategy

TURNS = 100_000
TURNS_A_SESSION = 15


def main() -> None:
    print(f"{'strategy':<30}{'mean':>8}{'median':>8}{'p99':>8}  (microseconds)")
    for path in sorted(STRATEGIES.glob("*.yaml")):
        strategy, draw = load_strategy(path.stem), random.Random(0)
        intents, times = strategy.start, []
        for turn in range(TURNS):
            previous = intents if turn % TURNS_A_SESSION else strategy.start
            features = draw.sample(list(strategy.features), draw.randint(0, 4))
            started = time.perf_counter()
            draws = draws_for(strategy, "seed", "session", turn)
            intents = select(strategy, set(previous), set(features), draws).intents
            times.append((time.perf_counter() - started) * 1e6)
        mean, cuts = statistics.mean(times), statistics.quantiles(times, n=100)
        print(f"{path.stem:<30}{mean:8.1f}{cuts[49]:8.1f}{cuts[98]:8.1f}")


if __name__ == "__main__":
    main()
