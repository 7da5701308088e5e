"""A study's questions over all versions of its design: what an answer means, and if it is right."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.content.problem import Problem
from app.db.tables import DesignVersion
from app.export.keyed import KeyedQuestion
from app.study.amendments.mending import mended_test
from app.study.design import Design
from app.study.questionnaire import Item
from app.study.questions import Question
from app.study.steps import Step
from app.study.subscales import subscale_outcomes
from app.study.trials import trial_forms


@dataclass(frozen=True, eq=False)
class AskedStep:
    """A test or a questionnaire, as one version of the design has it."""

    design_id: int
    lesson: str  # Empty in the short form, whose post-test an amendment may move to another.
    step: Step
    items: dict[str, Item]
    questions: dict[str, KeyedQuestion]
    subscales: dict[str, str]  # The outcome of each item or question that counts towards one.


class Versions:
    def __init__(self, stored: Sequence[DesignVersion], pilot: bool) -> None:
        """`stored` is every version, oldest first."""
        self.designs = {row.id: Design.model_validate(row.body) for row in stored}
        self.numbers = {row.id: row.version for row in stored}
        self.exported = {
            row.id: self.designs[row.id]
            for row in stored
            if row.version > 0 and (pilot or not row.draft)
        }
        self.frozen = next((row for row in stored if not row.draft), None)
        self._steps: dict[tuple[int, str, str], list[Step]] = {}
        for design_id, design in self.designs.items():
            for plan in design.schedule:
                for step in plan.steps:
                    self._steps.setdefault(self._key(design_id, plan.id, step.id), []).append(step)
        self._subscales = {
            design_id: subscale_outcomes(design.schedule)
            for design_id, design in self.designs.items()
        }
        self._asked = {
            key: [self._as_asked(key[0], key[1], step) for step in steps]
            for key, steps in self._steps.items()
            if steps[0].test or steps[0].questionnaire
        }
        self._found: dict[tuple[int, str, str, str], AskedStep] = {}
        # An amendment can mend a problem's key too. With another statement, it is another problem.
        posed = {
            (design_id, problem.id): problem
            for design_id, design in self.designs.items()
            for problem in design.problems
            if problem.answer
        }
        newest = {(each.id, *each.statement.split()): each for each in posed.values()}
        # What each answer box asks, by its design and problem.
        self.boxes = {
            (design_id, name): KeyedQuestion.of(
                _as_question(newest[name, *problem.statement.split()]),
                self.designs[design_id].language,
            )
            for (design_id, name), problem in posed.items()
        }

    @cached_property
    def has_trials(self) -> bool:
        return bool(trial_forms(self.exported))

    @property
    def has_sketches(self) -> bool:
        return any(design.has_sketches for design in self.exported.values())

    @property
    def all_asked(self) -> list[AskedStep]:
        """In the exported versions."""
        return [each for key, own in self._asked.items() if key[0] in self.exported for each in own]

    @property
    def all_questions(self) -> list[KeyedQuestion]:
        """Of tests and of answer boxes, in every version."""
        steps = (asked for own in self._asked.values() for asked in own)
        return [
            *(each for asked in steps for each in asked.questions.values()),
            *self.boxes.values(),
        ]

    @property
    def score_name(self) -> str:
        """Empty unless the latest version names the rubric's score."""
        return [*self.designs.values()][-1].score_name if self.designs else ""

    def asked(self, design_id: int, lesson: str, step: str, condition: str) -> AskedStep:
        if (key := (design_id, lesson, step, condition)) not in self._found:  # For each answer.
            namesakes = self._asked[self._key(design_id, lesson, step)]
            self._found[key] = next(each for each in namesakes if each.step.is_for(condition))
        return self._found[key]

    def step(self, design_id: int, lesson: str, step: str, condition: str) -> Step:
        namesakes = self._steps[self._key(design_id, lesson, step)]
        return next(each for each in namesakes if each.is_for(condition))

    def _key(self, design_id: int, lesson: str, step: str) -> tuple[int, str, str]:
        return design_id, lesson if self.designs[design_id].lessons else "", step

    def _as_asked(self, design_id: int, lesson: str, step: Step) -> AskedStep:
        design, names = self.designs[design_id], self._subscales[design_id]
        later = [*self.designs.values()][[*self.designs].index(design_id) + 1 :]
        questions = {
            asked.id: KeyedQuestion.of(asked, design.language)
            for asked in mended_test(design, lesson, step, later)
        }
        items = {item.id: item for item in step.questionnaire}
        subscales = {
            each.id: names[step.id, each.subscale]
            for each in step.test or step.questionnaire
            if each.subscale
        }
        return AskedStep(design_id, lesson, step, items, questions, subscales)


async def versions_of(db: AsyncSession, study_id: int, pilot: bool) -> Versions:
    stored = select(DesignVersion).filter_by(study_id=study_id).order_by(DesignVersion.version)
    return Versions((await db.scalars(stored)).all(), pilot)


def _as_question(problem: Problem) -> Question:
    return Question.model_construct(
        id=problem.id, text=problem.statement, answer=problem.answer, tolerance=problem.tolerance
    )
