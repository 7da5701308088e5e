"""A study's questions over all versions of its design: what an answer means, and if it is right."""

from collections.abc import Iterable, Sequence

from app.db.tables import DesignVersion
from app.maths.marking import is_right
from app.study.design import Design
from app.study.questionnaire import Item
from app.study.questions import SITTINGS, Question, Sitting


class Versions:
    def __init__(self, stored: Sequence[DesignVersion], pilot: bool) -> None:
        """`stored` is every version, oldest first."""
        self._designs = {it.id: Design.model_validate(it.body) for it in stored}
        self.numbers = {it.id: it.version for it in stored}
        self.exported = {
            it.id: self._designs[it.id]
            for it in stored
            if it.version > 0 and (pilot or not it.draft)
        }
        self.frozen = next((it for it in stored if not it.draft), None)
        self._items = {
            (design_id, item.id): item
            for design_id, design in self._designs.items()
            for item in design.questionnaire.items
        }
        newest_first = [*reversed(self._designs.values())]
        self._questions = {
            (design_id, sitting, question.id): _mended(
                question, design.questions(sitting), (it.questions(sitting) for it in newest_first)
            )
            for design_id, design in self._designs.items()
            for sitting in SITTINGS
            for question in design.questions(sitting)
        }

    @property
    def have_tests(self) -> bool:
        return any(design.pretest or design.posttest for design in self.exported.values())

    def item(self, design_id: int, item: str) -> Item:
        return self._items[design_id, item]

    def question(self, design_id: int, sitting: Sitting, item: str) -> Question:
        """With the key that marks it."""
        return self._questions[design_id, sitting, item]

    def mark(self, design_id: int, sitting: Sitting, item: str, given: str) -> bool | None:
        """None if it is blank, or for a person."""
        question = self.question(design_id, sitting, item)
        language = self._designs[design_id].language
        return is_right(given, question.answer, question.tolerance, language, question.text)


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
