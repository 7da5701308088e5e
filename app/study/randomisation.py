"""Assignment in shuffled blocks. Only with the seed can a draw be audited, or predicted."""

import hmac
import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence

# A block holds each choice this many times its weight, so that one draw does not reveal the next.
REPEATS = 2


def draw(
    seed: str, stratum: str, weights: Mapping[str, int], position: int, repeats: int = REPEATS
) -> str:
    """The choice for whoever arrives at `position`, counted from 0, in a stratum.

    Classes are few, so their blocks hold each choice only once for its weight.
    """
    block = _block(weights, repeats)
    number, place = divmod(position, len(block))
    return block[shuffled(seed, f"{stratum}/{number}", range(len(block)))[place]]


def shuffled(seed: str, name: str, numbers: Iterable[int]) -> list[int]:
    return sorted(numbers, key=lambda number: lot(seed, f"{name}/{number}"))


def balanced_orders(names: Sequence[str]) -> list[tuple[str, ...]]:
    """Williams's Latin square: each name is as often in each place, and after each other name."""
    size = len(names)
    first = [(place + 1) // 2 if place % 2 else -(place // 2) for place in range(size)]
    rows = [tuple(names[(start + shift) % size] for shift in first) for start in range(size)]
    return [*rows, *(row[::-1] for row in rows)] if size % 2 and size > 1 else rows


def lot(seed: str, name: str) -> bytes:
    """To sort by. A keyed hash, because `random.shuffle` may change between versions of Python."""
    return hmac.digest(seed.encode(), name.encode(), "sha256")


def sample(seed: str, strata: Mapping[str, Hashable], percent: int) -> set[str]:
    """A share of the ids, rounded up, and as near as may be the same share of each stratum."""
    sizes, seen, places = Counter(strata.values()), Counter[Hashable](), {}
    for name in sorted(strata, key=lambda name: lot(seed, f"sample/{name}")):
        places[name] = (seen[strata[name]] + 0.5) / sizes[strata[name]]
        seen[strata[name]] += 1
    return {*sorted(places, key=places.__getitem__)[: math.ceil(len(strata) * percent / 100)]}


def in_turn(strata: Mapping[str, Hashable], seed: str) -> list[str]:
    """The ids, shuffled so that the strata take turns for as long as each has any left."""
    seen, rounds = Counter[Hashable](), {}
    for name in sorted(strata, key=lambda name: lot(seed, name)):
        seen[strata[name]] += 1
        rounds[name] = seen[strata[name]]
    return sorted(rounds, key=rounds.__getitem__)


def next_position(
    last: int, before: Mapping[str, int], weights: Mapping[str, int], repeats: int = REPEATS
) -> int:
    """After an amendment to the choices or their weights, the draws go on with a fresh block."""
    block = _block(weights, repeats)
    return last + 1 if _block(before, repeats) == block else (last // len(block) + 1) * len(block)


def _block(weights: Mapping[str, int], repeats: int) -> list[str]:
    unit = math.gcd(*weights.values())
    return [name for name in sorted(weights) for _ in range(weights[name] // unit * repeats)]
