"""A study's design. It holds prompts, graphs and problems whole, so no file can alter it."""

import hashlib
from collections.abc import Iterable
from datetime import date
from typing import Literal, NamedTuple

from pydantic import Field

from app.content.problem import Problem
from app.frozen import Frozen, off_unless_given
from app.llm.chat import ModelSettings
from app.safety.masking import masked
from app.study.languages import Audience, Language, translator
from app.study.open_link import USUAL_MAX_PARTICIPANTS, Entry
from app.study.plan import AnalysisPlan
from app.study.questionnaire import Questionnaire
from app.study.questions import Question, Sitting
from app.study.randomisation import balanced_orders
from app.study.steps import LessonPlan, Step, short_form_lessons, steps_of
from app.study.subscales import measured_names
from app.tutor.strategies.strategy import Strategy
from app.tutor.tutor import Steering, Tutor
from app.tutor.vocabulary import Feature, paper_vocabulary

USUAL_SUPPORT = (
    "If something is hurting or worrying you, you are not alone. Please talk to your teacher, or "
    "to another adult you trust. Your teacher can see what you wrote here."
)


AssignBy = Literal["student", "class", "list"]
NoChat = Literal["hints", "none"]
TutorKind = Literal["chat", NoChat]
THEN = ">"  # Between the conditions of a crossover's order, as in V1>V2.


class Condition(Frozen):
    name: str
    weight: int = Field(default=1, ge=1, le=100)
    tutor: Tutor
    description: str = off_unless_given("")  # The researcher's own note.


class ChatlessCondition(Frozen):
    """Its students have the problem's own hints, or no help. Nothing goes to a provider."""

    name: str
    weight: int = Field(default=1, ge=1, le=100)
    tutor: NoChat
    description: str = off_unless_given("")


AnyCondition = Condition | ChatlessCondition


class StepOnTheWay(NamedTuple):
    lesson: str
    condition: str
    step: Step


class Design(Frozen):
    """Read its steps from `schedule`, and never from the keys of the short form."""

    format: int = 1
    title: str
    minutes: int = Field(ge=1, le=240)
    # One for the whole study, because a greeting that differed would tell the condition.
    greeting: str
    conditions: tuple[AnyCondition, ...] = Field(min_length=1)
    problems: tuple[Problem, ...]  # All that its steps name.
    questionnaire: Questionnaire

    language: Language = off_unless_given("en")
    guardian_consent: bool = off_unless_given(False)
    assent: str = off_unless_given("")
    pretest: tuple[Question, ...] = off_unless_given(())
    posttest: tuple[Question, ...] = off_unless_given(())
    posttest_later: bool = off_unless_given(False)
    analysis: AnalysisPlan | None = off_unless_given(None)
    equal_waits: bool = off_unless_given(False)
    waiting_room: bool = off_unless_given(False)
    support_message: str = off_unless_given("")
    masking: bool = off_unless_given(True)
    # What parents are told. With no `provider`, the study follows the server's settings.
    provider: str = off_unless_given("")
    purpose: str = off_unless_given("")
    contact: str = off_unless_given("")
    keep_until: date | None = off_unless_given(None)

    lessons: tuple[LessonPlan, ...] = off_unless_given(())  # Empty in the short form.
    assign_by: AssignBy = off_unless_given("student")
    stratify_by: tuple[str, ...] = off_unless_given(())
    crossover: bool = off_unless_given(False)
    score_name: str = off_unless_given("")  # What people read for `pf_score`.

    audience: Audience = off_unless_given("students")
    entry: Entry = off_unless_given("code")
    id_parameter: str = off_unless_given("")
    # The rest of that address may be a completion code, and a design is made public.
    finish_host: str = off_unless_given("")
    max_participants: int | None = off_unless_given(None)

    @property
    def most_participants(self) -> int:
        """By its link."""
        return self.max_participants or USUAL_MAX_PARTICIPANTS

    @property
    def schedule(self) -> tuple[LessonPlan, ...]:
        """Its lessons, in whichever form they were written."""
        return self.lessons or short_form_lessons(
            tuple(problem.id for problem in self.problems),
            self.minutes,
            self.pretest,
            self.questionnaire.items,
            self.posttest,
            self.posttest_later,
        )

    def step(self, lesson_id: str, step_id: str, condition: str) -> Step:
        lesson = next(lesson for lesson in self.schedule if lesson.id == lesson_id)
        return next(step for step in lesson.steps_for(condition) if step.id == step_id)

    @property
    def arm_weights(self) -> dict[str, int]:
        """What can be assigned: a condition, or in a crossover an order of them."""
        if not self.crossover:
            return self.condition_weights
        return {THEN.join(order): 1 for order in balanced_orders([*self.condition_weights])}

    def condition_in(self, arm: str, lesson_number: int) -> str:
        """From 0. In a crossover, a lesson with no problems has the condition of the one before."""
        order = arm.split(THEN)
        periods = sum(lesson.has_problems for lesson in self.schedule[: lesson_number + 1])
        return order[max(0, periods - 1) % len(order)]

    def way_of(self, arm: str) -> list[StepOnTheWay]:
        """Each step that the arm meets, with the condition that it is then in."""
        return [
            StepOnTheWay(lesson.id, condition, step)
            for number, lesson in enumerate(self.schedule)
            for condition in [self.condition_in(arm, number)]
            for step in lesson.steps_for(condition)
        ]

    @property
    def listed_covariates(self) -> list[str]:
        """Those that come from a class list or a later file, and not from a step."""
        measured = measured_names(self.schedule)
        named = (*self.stratify_by, *(self.analysis.covariates if self.analysis else ()))
        return [name for name in dict.fromkeys(named) if name not in measured]

    @property
    def alike_conditions(self) -> list[list[str]]:
        """In groups that a student or a teacher cannot tell apart by looking."""
        groups: dict[object, list[str]] = {}
        for name in self.condition_weights:
            steps = steps_of(self.schedule, name)
            met = tuple(step.model_dump_json(exclude={"only"}) for step in steps)
            groups.setdefault((self.tutor_kind(name), met), []).append(name)
        return [*groups.values()]

    @property
    def chats(self) -> list[Condition]:
        """The conditions whose tutor is a model."""
        return [condition for condition in self.conditions if isinstance(condition, Condition)]

    @property
    def tutors(self) -> dict[str, Tutor]:
        return {condition.name: condition.tutor for condition in self.chats}

    @property
    def help_by_condition(self) -> dict[str, Tutor | NoChat]:
        return {condition.name: condition.tutor for condition in self.conditions}

    @property
    def steerings(self) -> list[Steering]:
        """Of the conditions that are steered."""
        return list(filter(None, (condition.tutor.steering for condition in self.chats)))

    @property
    def strategies(self) -> list[Strategy]:
        return [steering.strategy for steering in self.steerings]

    def tutor(self, condition: str) -> Tutor:
        return self.tutors[condition]

    def tutor_kind(self, condition: str) -> TutorKind:
        tutor = self.help_by_condition[condition]
        return "chat" if isinstance(tutor, Tutor) else tutor

    def problem(self, problem_id: str) -> Problem:
        return next(problem for problem in self.problems if problem.id == problem_id)

    def questions(self, sitting: Sitting) -> tuple[Question, ...]:
        return self.pretest if sitting == "pretest" else self.posttest

    def as_stored(self, typed: str, problem_id: str = "", question: str = "") -> str:
        """A student's words about a problem or a question, as they are stored and sent on."""
        statement = self.problem(problem_id).statement if problem_id else question
        return masked(typed, statement) if self.masking else typed

    @property
    def support(self) -> str:
        """What a student is shown when their words suggest distress or harm."""
        return self.support_message or translator(self.language, self.audience)(USUAL_SUPPORT)

    @property
    def models(self) -> dict[str, list[str]]:
        """By what they do: every model that is sent a student's words."""
        names: dict[str, set[str]] = {"tutor": set(), "tracer": set(), "selector": set()}
        for role, model in self.called:
            names[role].add(model.name)
        return {role: sorted(found) for role, found in names.items() if found}

    @property
    def called(self) -> list[tuple[str, ModelSettings]]:
        """The same with their settings, once for each condition."""
        return [each for condition in self.chats for each in condition.tutor.models.items()]

    @property
    def calls_own_provider(self) -> bool:
        """Whether any call goes to the server's own provider, and not to one that it names."""
        return any(not model.provider for _, model in self.called)

    @property
    def has_sketches(self) -> bool:
        steps = [step for lesson in self.schedule for step in lesson.steps]
        return any(step.sketch or any(asked.sketch for asked in step.test) for step in steps)

    @property
    def chats_with_sketches(self) -> list[Condition]:
        """The conditions in which a model is sent a sketch, or is told of one."""
        return [
            condition
            for condition in self.chats
            if any(step.sketch for step in steps_of(self.schedule, condition.name))
        ]

    @property
    def image_models(self) -> list[str]:
        return sorted({model.name for model in self.shown_images})

    @property
    def shown_images(self) -> list[ModelSettings]:
        """The models that are sent sketches as images, each once."""
        models = []
        for tutor in (condition.tutor for condition in self.chats_with_sketches):
            if tutor.takes_images:
                models.append(tutor.model)
                if tutor.steering and tutor.steering.may_call_tracer_model:
                    models.append(tutor.steering.tracer_model)
        return [*{model.written: model for model in models}.values()]

    @property
    def uses_fast_tracer(self) -> bool:
        """To trace, or to guess the intents of an early start."""
        return any(steering.tracer == "fast" or steering.start_early for steering in self.steerings)

    @property
    def features(self) -> dict[str, Feature]:
        """One list for raters to label every transcript with, so that it tells no condition."""
        traced = (steering.strategy for steering in self.steerings if steering.tracer)
        return next(traced, paper_vocabulary()).features

    @property
    def condition_weights(self) -> dict[str, int]:
        return {condition.name: condition.weight for condition in self.conditions}

    @property
    def problem_weights(self) -> dict[str, int]:
        return {problem.id: 1 for problem in self.problems}

    def hash(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()


def waits_differ(conditions: Iterable[AnyCondition]) -> bool:
    """Do they take different steps before the reply, or reply at another pace?"""
    ways = ways_to_wait(conditions)
    # Even if all are guarded, one may be asked again more often than another.
    guarded = len(ways) > 1 and any(is_guarded for is_guarded, _ in ways)
    return guarded or len({*ways}) > 1


def ways_to_wait(conditions: Iterable[AnyCondition]) -> list[tuple[bool, object]]:
    """Of each chat: whether it is guarded, and all else that its wait depends on."""

    def pace(model: ModelSettings) -> object:
        return model.written, model.reasoning_effort or "none"

    def steps(steering: Steering | None) -> object:
        if steering is None or not (steering.tracer or steering.selector):
            return None
        traced_by = steering.tracer_model.written if steering.may_call_tracer_model else None
        selected_by = steering.selector.model.written if steering.selector else None
        # How often a guess is right depends on the strategy.
        guessed = steering.start_early and steering.strategy.model_dump_json(
            exclude={"name", "title", "description"}
        )
        return steering.tracer, traced_by, guessed, selected_by

    tutors = [condition.tutor for condition in conditions if isinstance(condition, Condition)]
    return [
        (tutor.answer_guard is not None, (steps(tutor.steering), pace(tutor.model)))
        for tutor in tutors
    ]
