"""What one run of the benchmark does, and the study that it does it in."""

from typing import Any

from app.content.problem import load_problem
from app.frozen import Frozen
from app.lab.bench.model import script
from app.settings import Settings
from app.study.conditions.condition_file import load_condition, make_tutor
from app.study.demo import demo_design
from app.study.design import Condition, Design

# Each is a bundled condition, with these keys changed.
ARMS: dict[str, tuple[str, dict[str, Any]]] = {
    "V2": ("V2", {}),
    "V1-fast": ("V1", {"tracer": "fast"}),
    "V1-full": ("V1", {}),
    "V1-early": ("V1", {"start_early": True}),
}


class Plan(Frozen):
    arms: tuple[str, ...]
    students: int
    seconds: float
    every: float  # Seconds from one of a student's messages to their next, on average.
    workers: int
    at_once: bool
    earlier_turns: int
    equal_waits: bool
    boards: int = 0

    def design(self, settings: Settings) -> Design:
        conditions = []
        for name in self.arms:
            based_on, changes = ARMS[name]
            tutor = make_tutor(load_condition(based_on).model_copy(update=changes), settings)
            conditions.append(Condition(name=name, tutor=tutor))
        own = {
            "conditions": tuple(conditions),
            "problems": (load_problem(script().problem),),
            "minutes": 240,
            "equal_waits": self.equal_waits,
        }
        return demo_design(settings).model_copy(update=own)
