"""What each choice of tracer should wait and cost, beside what a study's conditions use."""

from typing import NamedTuple

from app.study.design import Design
from app.study.waits import RIGHT_GUESSES, TurnSteps, equal_wait

_CHOICES = {
    "full": TurnSteps(True, "full"),
    "no justification": TurnSteps(True, "no-justification"),
    "short memory": TurnSteps(True, "short-memory"),
    "features first": TurnSteps(True, "features-first"),
    "fast": TurnSteps(True, "fast", hand_over=True),
    "fast, no hand-over": TurnSteps(True, "fast"),
    "unsteered": TurnSteps(),
}


class WaitCell(NamedTuple):
    steps: TurnSteps
    used_by: list[str]


class WaitTable(NamedTuple):
    rows: dict[str, list[WaitCell]]  # Without starting early and then, where it can, with.
    conditions: dict[str, TurnSteps]
    equal_wait: float
    right_guesses: float = RIGHT_GUESSES


def wait_table(design: Design) -> WaitTable | None:
    """None if no condition has a chat."""
    if not (conditions := {name: TurnSteps.of(tutor) for name, tutor in design.tutors.items()}):
        return None

    def cell(steps: TurnSteps) -> WaitCell:
        return WaitCell(steps, [name for name, own in conditions.items() if own == steps])

    rows = {label: [cell(steps)] for label, steps in _CHOICES.items()}
    for label, steps in _CHOICES.items():
        if steps.traced_by_model:
            rows[label].append(cell(steps._replace(start_early=True)))
    return WaitTable(rows, conditions, equal_wait([*conditions.values()]))
