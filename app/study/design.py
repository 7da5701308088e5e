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

    def tutor(self, condition: str) -> Tutor:
        return next(each.tutor for each in self.conditions if each.name == condition)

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
        tutors = [condition.tutor for condition in self.conditions]
        steered = [tutor.steering for tutor in tutors if tutor.steering]
        names = {
            "tutor": {tutor.model.name for tutor in tutors},
            "tracer": {it.tracer_model.name for it in steered if it.tracer},
            "selector": {it.selector.model.name for it in steered if it.selector},
        }
        return {role: sorted(found) for role, found in names.items() if found}

    @property
    def uses_fast_tracer(self) -> bool:
        """To trace, or to guess the intents of an early start."""
        steerings = (condition.tutor.steering for condition in self.conditions)
        return any(it and (it.tracer == "fast" or it.start_early) for it in steerings)

    @property
    def features(self) -> dict[str, Feature]:
        """One list for raters to label every transcript with, so that it tells no condition."""
        steerings = (condition.tutor.steering for condition in self.conditions)
        return next(
            (it.strategy for it in steerings if it and it.tracer), paper_vocabulary()
        ).features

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

    def steps(it: Steering | None) -> object:
        if it is None or not (it.tracer or it.selector):
            return None
        traced_by = it.may_call_tracer_model and it.tracer_model.name
        return it.tracer, traced_by, it.start_early, it.selector and it.selector.model.name

    tutors = [condition.tutor for condition in conditions]
    # Even if all are guarded, one may be asked again more often than another.
    guarded = len(tutors) > 1 and any(it.answer_guard for it in tutors)
    return guarded or len({steps(it.steering) for it in tutors}) > 1
