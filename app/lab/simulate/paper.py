"""The simulated study of Puech et al. (2025): its design, and its Table 1."""

from functools import cache
from typing import Final

from app.content.problem import Problem, load_problem
from app.lab.students.persona import PLAIN
from app.settings import Settings
from app.study.conditions.arm_words import phrase
from app.study.conditions.arms import ArmFacts, arm_facts
from app.study.conditions.condition_file import load_condition, make_tutor
from app.study.protocol import Arm, Protocol
from app.tutor.tutor import Tutor

TITLE = "The paper's simulated study"
CELLS = (["V1", "V2", "V3", "V4"], ["consistency", "country"], [PLAIN])
SIZE = CONVERSATIONS, TURNS = 3, 12
RSMS, SCORE = "RSMs", "Productive Failure score"

_RELEASED: Final = "productive-failure-released"
_PLACEMENT: Final = "first-system"
# Facts of an arm that follow from its model, and the placement, in which the paper and its
# program differ too. To start early changes no word.
_MAY_DIFFER = (
    *("model", "tracer_model", "selector_model", "reasoning_effort", "output_limit"),
    *("placement", "start_early"),
    *("temperature", "sees_solution", "reply_settings", "steering_settings", "selector_settings"),
)

_TABLE_1 = {
    (RSMS, "consistency"): {"V1": 2.34, "V2": 1.00, "V3": 1.34, "V4": 1.34},
    (SCORE, "consistency"): {"V1": 3.67, "V2": 1.33, "V3": 4.00, "V4": 3.67},
    (SCORE, "country"): {"V1": 4.00, "V2": 0.44, "V3": 4.00, "V4": 3.11},
}
ABOUT = (
    "The paper's rows are Table 1 of Puech et al. (2025), which has no intervals. Its students "
    "were GPT-4, with three conversations a cell, and people scored the transcripts."
)


def published(outcome: str, problem: Problem, version: str | None) -> float | None:
    """For the paper's `version` of the tutor, if the problem is the paper's in more than its id."""
    if not (figures := _TABLE_1.get((outcome, problem.id))) or version is None:
        return None
    theirs = load_problem(problem.id)
    is_theirs = (problem.statement, problem.rubric) == (theirs.statement, theirs.rubric)
    return figures[version] if is_theirs else None


def version_of(tutor: Tutor) -> str | None:
    """Which of the paper's four it is, on any model and under any name."""
    arm = arm_facts(tutor)
    # The embedded model, which alone has a grammar, cannot be run as the paper's was.
    if not (tutor.model.grammar or (arm.sees_solution and arm.temperature == 1)):
        return None
    return _versions().get(_method(arm))


def departure(name: str, tutor: Tutor) -> str:
    """A sentence, if its instructions are not where the paper's were."""
    if tutor.steering is None or tutor.steering.placement == _PLACEMENT:
        return ""
    placed = phrase(arm_facts(tutor), "placement")
    return f"{name} has {placed}, and the paper's had them in the first system message."


def simulated_study() -> Protocol:
    return Protocol(
        slug="paper",
        title=TITLE,
        conditions=(
            Arm(name="V1", strategy=_RELEASED, placement=_PLACEMENT),
            Arm(name="V2"),
            Arm(name="V3", placement=_PLACEMENT),
            Arm(name="V4", strategy=_RELEASED, placement=_PLACEMENT),
        ),
        problems=("consistency", "country"),
    )


@cache
def _versions() -> dict[tuple[object, ...], str]:
    """Each as the paper's text has it, which is the bundled one, and as its program runs it."""
    in_the_program = {
        "V1": {"strategy": _RELEASED},
        "V2": {},
        "V3": {"strategy": "constant-released", "tracer": "full"},
        "V4": {"strategy": _RELEASED},
    }
    any_model, versions = Settings.model_construct(), {}
    for version, released in in_the_program.items():
        for changes in ({}, released):
            tutor = make_tutor(load_condition(version).model_copy(update=changes), any_model)
            versions[_method(arm_facts(tutor))] = version
    return versions


def _method(arm: ArmFacts) -> tuple[object, ...]:
    return tuple(arm.value(aspect) for aspect in ArmFacts.model_fields if aspect not in _MAY_DIFFER)
