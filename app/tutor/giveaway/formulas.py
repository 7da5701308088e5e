"""Compare algebra by its values, so that 2x + 6 is 6 + 2n."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.maths.comparing import same
from app.maths.working import Chain, Side


@dataclass(frozen=True)
class SampledFormula:
    """An expression or an equation with letters, as its sides' values at a few points."""

    text: str
    sides: tuple[tuple[float, ...], ...]
    # Its brackets and uses of a letter. These tell an expansion from what was to be expanded.
    shape: tuple[bool, int]

    def is_like(self, other: "SampledFormula") -> bool:
        if (self.shape, len(self.sides)) != (other.shape, len(other.sides)):
            return False
        return any(
            all(all(map(same, one, two)) for one, two in zip(self.sides, sides, strict=True))
            for sides in (other.sides, other.sides[::-1])
        )


def formulas_in(chain: Chain) -> Iterator[SampledFormula]:
    candidates = [[side] for side in chain if _has_parts(side)]
    if len(chain) == 2 and all(len(it.pieces) > 1 or not it.letters for it in chain):
        candidates.append(chain)
    for sides in candidates:
        # Any letters will do, as long as they come in the same order of the alphabet.
        renamed = dict(zip(sorted({it for s in sides for it in s.letters}), "xyz", strict=False))
        pieces = [[renamed.get(it, it) for it in side.pieces] for side in sides]
        samples = [Side(it).samples for it in pieces]
        if renamed and None not in samples:
            every = [it for side in sides for it in side.pieces]
            brackets = any("(" in side.text.partition("/")[0] for side in sides)
            yield SampledFormula(
                text="".join(
                    f" {s.joined_by[:1]} " * bool(n) + s.text for n, s in enumerate(sides)
                ),
                sides=tuple(tuple(it or ()) for it in samples),
                shape=(brackets, sum(it in renamed for it in every)),
            )


def _has_parts(side: Side) -> bool:
    """A lone x^2 could be about anything."""
    return len(side.pieces) > 3 or not {"+", "-"}.isdisjoint(side.pieces[1:])
