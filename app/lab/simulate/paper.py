"""The simulated study of Puech et al. (2025): its design, and its Table 1."""

from app.lab.students.persona import PLAIN
from app.study.protocol import Arm, Protocol

TITLE = "The paper's simulated study"
CELLS = (["V1", "V2", "V3", "V4"], ["consistency", "country"], [PLAIN])
SIZE = CONVERSATIONS, TURNS = 3, 12
RSMS, SCORE = "RSMs", "Productive Failure score"

_TABLE_1 = {
    (RSMS, "consistency"): {"V1": 2.34, "V2": 1.00, "V3": 1.34, "V4": 1.34},
    (SCORE, "consistency"): {"V1": 3.67, "V2": 1.33, "V3": 4.00, "V4": 3.67},
    (SCORE, "country"): {"V1": 4.00, "V2": 0.44, "V3": 4.00, "V4": 3.11},
}
ABOUT = (
    "The paper's rows are Table 1 of Puech et al. (2025), which has no intervals. Its students "
    "were GPT-4, with three conversations a cell, and people scored the transcripts."
)


def published(outcome: str, problem: str, condition: str) -> float | None:
    return _TABLE_1.get((outcome, problem), {}).get(condition)


def simulated_study() -> Protocol:
    released = "productive-failure-released"
    return Protocol(
        slug="paper",
        title=TITLE,
        conditions=(
            Arm(name="V1", strategy=released, placement="first-system"),
            Arm(name="V2"),
            Arm(name="V3", placement="first-system"),
            Arm(name="V4", strategy=released, placement="first-system"),
        ),
        problems=("consistency", "country"),
    )
