"""The fast tracer that a design was frozen with, and whether the server still has it."""

from collections.abc import Iterable
from pathlib import Path

from app.errors import UserError
from app.study.design import Condition, Design
from app.tutor.fast.serving import local_tracer
from app.tutor.tutor import Tutor


def pinned_version(tutors: Iterable[Tutor]) -> str | None:
    """None if the fast tracer traces for none of them, and empty if any version will do."""
    steerings = (tutor.steering for tutor in tutors if tutor.steering)
    versions = (steering.fast_version for steering in steerings if steering.tracer == "fast")
    return max(versions, default=None)


def pinned(design: Design, version: str) -> Design:
    """All its arms alike, since a server has one fast tracer."""
    conditions = tuple(
        condition.model_copy(update={"tutor": condition.tutor.pinned_to(version)})
        if isinstance(condition, Condition)
        else condition
        for condition in design.conditions
    )
    return design.model_copy(update={"conditions": conditions})


def changed_fast_tracer(tutors: Iterable[Tutor], weights: Path | None) -> str:
    """How the server's differs from theirs, as a clause. Empty if it does not."""
    if not (frozen := pinned_version(tutors)):
        return ""
    try:
        now = local_tracer(weights).version()
    except UserError:
        now = "weights that cannot be read"
    if now == frozen:
        return ""
    return f"the design has the fast tracer with {frozen}, and the server now has {now}"
