"""A study's design. It holds prompts, graphs and problems whole, so no file can alter it."""

import hashlib
from collections.abc import Iterable
from datetime import date

from pydantic import Field

from app.content.problem import Problem
from app.frozen import Frozen, off_unless_given
from app.safety.masking import masked
from app.study.languages import Language, translator
from app.study.plan import AnalysisPlan
from app.study.questionnaire import Questionnaire
from app.study.questions import Question, Sitting
from app.tutor.strategies.strategy import Strategy
from app.tutor.tutor import Steering, Tutor
from app.tutor.vocabulary import Feature, paper_vocabulary

USUAL_SUPPORT = (
    "If something is hurting or worrying you, you are not alone. Please talk to your teacher, or "
    "to another adult you trust. Your teacher can see what you wrote here."
)


class Condition(Frozen):
    name: str
    weight: int = Field(default=1, ge=1, le=100)
    tutor: Tutor
    description: str = off_unless_given("")  # The researcher's own note.


class Design(Frozen):
    format: int = 1
    title: str
    minutes: int = Field(ge=1, le=240)
    # One for the whole study, because a greeting that differed would tell the condition.
    greeting: str
    conditions: tuple[Condition, ...] = Field(min_length=1)
    problems: tuple[Problem, ...] = Field(min_length=1)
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

    @property
    def tutors(self) -> dict[str, Tutor]:
        return {condition.name: condition.tutor for condition in self.conditions}

    @property
    def steerings(self) -> list[Steering]:
        """Of the conditions that are steered."""
        return list(filter(None, (condition.tutor.steering for condition in self.conditions)))

    @property
    def strategies(self) -> list[Strategy]:
        return [steering.strategy for steering in self.steerings]

    def tutor(self, condition: str) -> Tutor:
        return next(arm.tutor for arm in self.conditions if arm.name == condition)

    def problem(self, problem_id: str) -> Problem:
        return next(problem for problem in self.problems if problem.id == problem_id)

    def questions(self, sitting: Sitting) -> tuple[Question, ...]:
        return self.pretest if sitting == "pretest" else self.posttest

    def as_stored(self, typed: str, problem_id: str) -> str:
        """A student's words, as they are stored and sent to a model."""
        return masked(typed, self.problem(problem_id).statement) if self.masking else typed

    @property
    def support(self) -> str:
        """What a student is shown when their words suggest distress or harm."""
        return self.support_message or translator(self.language)(USUAL_SUPPORT)

    @property
    def models(self) -> dict[str, list[str]]:
        """By what they do: every model that is sent a student's words."""
        traced = (steering for steering in self.steerings if steering.tracer)
        selectors = filter(None, (steering.selector for steering in self.steerings))
        names = {
            "tutor": {condition.tutor.model.name for condition in self.conditions},
            "tracer": {steering.tracer_model.name for steering in traced},
            "selector": {selector.model.name for selector in selectors},
        }
        return {role: sorted(found) for role, found in names.items() if found}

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


def waits_differ(conditions: Iterable[Condition]) -> bool:
    """Do they take different steps before the reply?"""

    def steps(steering: Steering | None) -> object:
        if steering is None or not (steering.tracer or steering.selector):
            return None
        traced_by = steering.tracer_model.name if steering.may_call_tracer_model else None
        selected_by = steering.selector.model.name if steering.selector else None
        return steering.tracer, traced_by, steering.start_early, selected_by

    tutors = [condition.tutor for condition in conditions]
    # Even if all are guarded, one may be asked again more often than another.
    guarded = len(tutors) > 1 and any(tutor.answer_guard for tutor in tutors)
    return guarded or len({steps(tutor.steering) for tutor in tutors}) > 1
