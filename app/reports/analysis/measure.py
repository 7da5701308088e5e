"""One outcome, and each analysed student's value of it."""

from dataclasses import dataclass, field

from app.reports.analysis.results import Outcome


@dataclass(frozen=True)
class Measure:
    outcome: Outcome
    problems: tuple[str, ...]
    values: dict[str, float]  # By session. One that is missing has no entry.
    asked: frozenset[str] | None = None  # The sessions that were given this form, if not all were.
    pretests: dict[str, float] = field(default_factory=dict)  # A gain's start, or a covariate.

    def applies_to(self, session: str) -> bool:
        return self.asked is None or session in self.asked
