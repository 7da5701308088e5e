"""One mode's attempt at one problem, and its mark."""

from collections.abc import Iterator
from typing import Literal

from app.frozen import Frozen
from app.lab.duet.answer import Extractor, Found
from app.lab.duet.dialogue import ROLE_OF, Duet, Line
from app.lab.duet.marking.marker import Mark, Marker
from app.lab.runs.calls import JUDGE, Calls
from app.lab.runs.records import Failure

Verdict = Literal[Mark, "no answer"]


class Attempt(Frozen):
    lines: tuple[Line, ...]
    found: Found = Found()
    # None if a call failed: what the agents would have answered is unknown, so it gets no mark.
    verdict: Verdict | None = None

    @property
    def failures(self) -> Iterator[Failure]:
        for line in self.lines:
            yield from line.failures
        yield from self.found.failures


async def attempted(
    duet: Duet, reference: str, extractor: Extractor, marker: Marker, calls: Calls
) -> Attempt:
    lines = tuple(await duet.played({it: calls.of(ROLE_OF[it]) for it in duet.mode.agents}))
    if lines[-1].broke_off:
        return Attempt(lines=lines)
    answering = [it.text for it in lines if duet.mode.roles[it.role].answers]
    found = await extractor.found(calls.of(JUDGE), duet.problem, answering)
    if any(found.failures):
        return Attempt(lines=lines, found=found)
    verdict: Verdict = await marker.mark(reference, found.answer) if found.answer else "no answer"
    return Attempt(lines=lines, found=found, verdict=verdict)
