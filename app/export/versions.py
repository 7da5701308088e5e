"""A study's questions over all versions of its design: what an answer means, and if it is right."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from app.db.tables import DesignVersion
from app.maths.marking import is_right
from app.study.design import Design
from app.study.questionnaire import Item
from app.study.questions import Question
from app.study.steps import Step


@dataclass(frozen=True, eq=False)
class AskedStep:
    """A test or a questionnaire, as one version of the design has it."""

    design_id: int
    lesson: str  # Empty in the short form, whose post-test an amendment may move to another.
    step: Step
    language: str
    items: dict[str, Item]
    questions: dict[str, Question]  # Each with the key that marks it.

    def mark(self, item: str, given: str) -> bool | None:
        """None if it is blank, or for a person."""
        return self.questions[item].mark(given, self.language)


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
        self._asked = {
            key: [self._as_asked(key[0], key[1], step) for step in steps]
            for key, steps in self._steps.items()
            if steps[0].test or steps[0].questionnaire
        }
        self._found: dict[tuple[int, str, str, str], AskedStep] = {}
        # An amendment can mend a problem's key too. With another statement, it is another problem.
        self._keyed = {
            (problem.id, *problem.statement.split()): problem
            for design in self.designs.values()
            for problem in design.problems
            if problem.answer
        }

    @property
    def all_asked(self) -> list[AskedStep]:
        """In the exported versions."""
        return [each for key, own in self._asked.items() if key[0] in self.exported for each in own]

    def asked(self, design_id: int, lesson: str, step: str, condition: str) -> AskedStep:
        if (key := (design_id, lesson, step, condition)) not in self._found:  # For each answer.
            namesakes = self._asked[self._key(design_id, lesson, step)]
            self._found[key] = next(each for each in namesakes if each.step.is_for(condition))
        return self._found[key]

    def step(self, design_id: int, lesson: str, step: str, condition: str) -> Step:
        namesakes = self._steps[self._key(design_id, lesson, step)]
        return next(each for each in namesakes if each.is_for(condition))

    def mark_problem(self, design_id: int, problem_id: str, given: str) -> bool | None:
        """None if it is for a person."""
        design = self.designs[design_id]
        posed = design.problem(problem_id)
        keyed = self._keyed[(posed.id, *posed.statement.split())]
        return is_right(given, keyed.answer, keyed.tolerance, design.language, posed.statement)

    def _key(self, design_id: int, lesson: str, step: str) -> tuple[int, str, str]:
        return design_id, lesson if self.designs[design_id].lessons else "", step

    def _as_asked(self, design_id: int, lesson: str, step: Step) -> AskedStep:
        # Only the same step can mend a key: another lesson's may ask the same of other figures.
        own, newest_first = self._steps[design_id, lesson, step.id], []
        for other in reversed(self.designs):
            namesakes = self._steps.get(self._key(other, lesson, step.id), [])
            same = [each for each in namesakes if not step.only or any(map(each.is_for, step.only))]
            if not same and len(namesakes) == len(own):  # Its conditions were renamed.
                same = [namesakes[own.index(step)]]
            newest_first += [each.test for each in same]
        questions = {asked.id: _mended(asked, step.test, newest_first) for asked in step.test}
        items = {item.id: item for item in step.questionnaire}
        return AskedStep(
            design_id, lesson, step, self.designs[design_id].language, items, questions
        )


def _mended(
    asked: Question, its_test: Sequence[Question], newest_first: Iterable[Sequence[Question]]
) -> Question:
    """An amendment can mend a wrong key. If it changes the text too, it is another question."""
    for test in newest_first:
        alike = [each for each in test if each.wording == asked.wording]
        # Only a name tells apart two that read the same, such as "And the next one?"
        if len(alike) > 1 or sum(each.wording == asked.wording for each in its_test) > 1:
            alike = [each for each in alike if each.id == asked.id]
        if alike:
            return alike[0].model_copy(update={"id": asked.id})
    return asked
