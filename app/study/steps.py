"""A study's lessons, and their steps. `step_check.py` says which of them cannot work."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from app.content.problem import Problem
from app.files.fields import AnyCase, MayBeBlank, MayBeEmpty, MayBeOneLine, Slug
from app.files.mistakes import Place, checked
from app.frozen import Frozen, off_unless_given
from app.study.questionnaire import Item
from app.study.questions import Question

MAX_PAGE_LENGTH = 20_000
"""Characters in a step's `page`."""

StepKind = Literal["page", "problems", "teacher", "test", "questionnaire"]
STEP_KINDS: tuple[StepKind, ...] = ("page", "problems", "teacher", "test", "questionnaire")


def _problem(given: Any) -> str | Problem:
    return given.strip() if isinstance(given, str) else checked(Problem, given)


Name = Annotated[Slug, AnyCase]
Names = Annotated[tuple[str, ...], MayBeOneLine]
GivenProblems = Annotated[
    tuple[Annotated[str | Problem, BeforeValidator(_problem)], ...], MayBeOneLine
]
Minutes = Annotated[Annotated[int, Field(ge=1, le=240)] | None, MayBeBlank]
Messages = Annotated[Annotated[int, Field(ge=1, le=50)] | None, MayBeBlank]


class Step(Frozen):
    """A step has exactly one of `page`, `problems`, `teacher`, `test` and `questionnaire`."""

    id: Name
    """Its name in the plan and the export, which students never see. Steps with one id in several
    lessons are one outcome, measured again. Two steps of a lesson may share an id if no student
    meets both.
    """
    title: str = off_unless_given("", max_length=100)
    """A heading for students."""
    page: str = off_unless_given("", max_length=MAX_PAGE_LENGTH)
    """Markdown that the student reads."""
    problems: GivenProblems = off_unless_given(())
    """Problems to work on, with the condition's tutor. Each is a name or written out whole, and one
    that is written out can be named in any other step. A frozen design has only their ids.
    """
    teacher: str = off_unless_given("", max_length=2000)
    """Markdown that the student sees, while they wait until the teacher lets the class on."""
    test: Annotated[tuple[Question, ...], MayBeEmpty] = off_unless_given(())
    """Questions to answer without a tutor."""
    questionnaire: Annotated[tuple[Item, ...], MayBeEmpty] = off_unless_given(())
    """Ratings, choices or free text."""
    give: Annotated[Literal["one", "all"], AnyCase] = off_unless_given("one")
    """Of `problems`: `one` draws a problem for each student, and `all` gives them in order."""
    minutes: Minutes = off_unless_given(None)
    """Of `problems` or a `test`: the time for the whole step. Default: the study's `minutes` for
    problems, and no limit for a test.
    """
    min_messages: Messages = off_unless_given(None)
    """Of `problems`: the messages that Finish waits for, over the whole step, where there is a
    tutor that can answer. Time that runs out still ends the step.
    """
    min_minutes: Minutes = off_unless_given(None)
    """Of `problems`: the minutes that Finish waits for, without pauses."""
    feedback: bool = off_unless_given(True)
    """Of `problems`: whether Check tells a student if their answer is right."""
    sketch: bool = off_unless_given(False)
    """Of `problems`: whether students may draw, in the chat or in their working. Of a `test`:
    whether they may in all its open questions.
    """
    only: Names = off_unless_given(())
    """The conditions that meet this step. Default: all."""

    @model_validator(mode="after")
    def _with_sketches_by_question(self) -> Self:
        """A test's `sketch` is a short way to write each open question's."""
        if self.sketch and any(question.open for question in self.test):
            test = (asked.model_copy(update={"sketch": bool(asked.open)}) for asked in self.test)
            self.__dict__.update(sketch=False, test=tuple(test))
        return self

    @property
    def kind(self) -> StepKind:
        """The short form's questionnaire may have no items: it then only closes the chat."""
        return next((kind for kind in STEP_KINDS if getattr(self, kind)), "questionnaire")

    @property
    def name(self) -> str:
        """For staff."""
        return self.title or self.id

    @property
    def asked(self) -> Sequence[Question | Item]:
        return self.test or self.questionnaire

    @property
    def problem_ids(self) -> list[str]:
        return [*map(problem_name, self.problems)]

    @property
    def problems_each(self) -> int:
        """How many one student gets."""
        return len(self.problems if self.give == "all" else self.problems[:1])

    def is_for(self, condition: str) -> bool:
        return not self.only or condition.lower() in map(str.lower, self.only)


class LessonPlan(Frozen):
    """The first lesson is open when the study is. Staff open each later one for a class."""

    id: Name
    """The lesson's name in the export."""
    catch_up: bool = off_unless_given(False)
    """A student who has not finished the lesson before does that first. Otherwise they join this
    one.
    """
    steps: Annotated[tuple[Step, ...], MayBeEmpty]
    """What students do, in order."""

    @property
    def has_problems(self) -> bool:
        return any(step.problems for step in self.steps)

    def steps_for(self, condition: str) -> list[Step]:
        return [step for step in self.steps if step.is_for(condition)]

    def key_of(self, step: Step) -> str:
        """Names it in its study. Steps for different conditions may share an id."""
        namesakes = [each for each in self.steps if each.id == step.id]
        return f"{self.id}/{step.id}/{namesakes.index(step) + 1}"


def problem_name(given: str | Problem) -> str:
    return given.lower() if isinstance(given, str) else given.id


def placed_steps(lessons: Sequence[LessonPlan]) -> Iterator[tuple[Place, Step]]:
    """Each with its place in the study's file."""
    for lesson_number, lesson in enumerate(lessons):
        for number, step in enumerate(lesson.steps):
            yield ("lessons", lesson_number, "steps", number), step


def steps_of(lessons: Sequence[LessonPlan], condition: str) -> list[Step]:
    return [step for lesson in lessons for step in lesson.steps_for(condition)]


def short_form_lessons(
    problems: tuple[str | Problem, ...],
    minutes: int,
    pretest: tuple[Question, ...],
    questionnaire: tuple[Item, ...],
    posttest: tuple[Question, ...],
    posttest_later: bool,
) -> tuple[LessonPlan, ...]:
    """What the keys of the commonest study stand for. Stored sessions name these ids."""
    step, lesson = Step.model_construct, LessonPlan.model_construct
    steps = [
        step(id="problems", problems=problems, minutes=minutes),
        step(id="questionnaire", questionnaire=questionnaire),
    ]
    if pretest:
        steps.insert(0, step(id="pretest", test=pretest))
    last = (step(id="posttest", test=posttest),) if posttest else ()
    if last and posttest_later:
        return lesson(id="lesson", steps=tuple(steps)), lesson(
            id="later", catch_up=True, steps=last
        )
    return (lesson(id="lesson", steps=(*steps, *last)),)
