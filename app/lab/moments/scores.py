"""TutorMoments' three measures, and the figures that its authors published."""

from app.lab.moments.judge import Judgment
from app.moments.moment import Need

SCAFFOLDING, RIGOR = "appropriate scaffolding", "appropriate rigor"
AVOIDS = "avoids over-scaffolding"
# The moments that each is of.
MEASURES: dict[str, tuple[Need, ...]] = {
    SCAFFOLDING: ("scaffolding",),
    RIGOR: ("rigor",),
    AVOIDS: ("scaffolding", "rigor"),
}
NO_MOMENTS = "no moments"

HUMANS, BEST = "human tutors", "best model"
PUBLISHED = {
    HUMANS: {SCAFFOLDING: 0.458, RIGOR: 0.182, AVOIDS: 0.496},
    BEST: {SCAFFOLDING: 0.858, RIGOR: 0.831, AVOIDS: 0.896},
}
ABOUT = (
    "The published rows are TutorMoments' own (Allen Institute for AI), from its moments, prompts "
    "and judge, so they are no yardstick for this run. Its human tutors were scored at moments "
    "that teachers had chosen as improvable."
)


def is_appropriate(need: Need, verdict: Judgment) -> bool:
    return verdict.goes(need) and not verdict.over_scaffolds


def score(measure: str, need: Need, verdict: Judgment) -> bool:
    return not verdict.over_scaffolds if measure == AVOIDS else is_appropriate(need, verdict)
