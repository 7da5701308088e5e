"""Subscales: the parts of a test, and the questionnaire items that are scored together."""

from collections import defaultdict
from collections.abc import Sequence

from app.study.steps import LessonPlan, placed_steps


def subscale_outcomes(lessons: Sequence[LessonPlan]) -> dict[tuple[str, str], str]:
    """Each one's name as an outcome, by its step's id and its own.

    Steps with other ids are other measures, so they then lead the name: `delayed_transfer`.
    """
    steps: dict[str, dict[str, None]] = defaultdict(dict)
    for _, step in placed_steps(lessons):
        for name in [each.subscale for each in step.test or step.questionnaire]:
            if name:
                steps[name][step.id] = None
    return {
        (step, name): f"{step}_{name}" if len(own) > 1 else name
        for name, own in steps.items()
        for step in own
    }
