"""What Zhang et al. (2025) report."""

from app.lab.duet.mode import MODES, Mode, load_mode

BASELINE = "single"
ACCURACY = {
    BASELINE: 47.43,
    "teacher-student": 52.33,
    "peer-to-peer": 54.10,
    "critical-debate": 52.76,
    "reciprocal": 51.95,
}
ABOUT = (
    "The paper's figures are those of Zhang et al. (2025): GPT-4o on 700 level-5 MATH problems, in "
    "three runs, with their own prompts and a model as the marker."
)


def published(mode: Mode) -> float | None:
    """The accuracy of the paper's mode that has the same roles and order, under any name."""
    for name, accuracy in ACCURACY.items():
        theirs = load_mode(str(MODES / f"{name}.yaml"))
        if (mode.roles, mode.order) == (theirs.roles, theirs.order):
            return accuracy
    return None
