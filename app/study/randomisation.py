"""Assignment in shuffled blocks. Only with the seed can a draw be audited, or predicted."""

import hmac
import math
from collections.abc import Mapping

# A block holds each choice this many times its weight, so that one draw does not reveal the next.
REPEATS = 2


def draw(seed: str, stratum: str, weights: Mapping[str, int], position: int) -> str:
    """The choice for the student who arrives at `position`, counted from 0, in a stratum."""
    block = _block(weights)
    number, place = divmod(position, len(block))

    # A keyed hash, because `random.shuffle` may change between versions of Python.
    def rank(index: int) -> bytes:
        return hmac.digest(seed.encode(), f"{stratum}/{number}/{index}".encode(), "sha256")

    return block[sorted(range(len(block)), key=rank)[place]]


def next_position(last: int, before: Mapping[str, int], weights: Mapping[str, int]) -> int:
    """After an amendment to the choices or their weights, the draws go on with a fresh block."""
    if _block(before) == _block(weights):
        return last + 1
    return (last // len(_block(weights)) + 1) * len(_block(weights))


def _block(weights: Mapping[str, int]) -> list[str]:
    unit = math.gcd(*weights.values())
    return [name for name in sorted(weights) for _ in range(weights[name] // unit * REPEATS)]
