"""What a study's pages and its letters tell of its design."""

from dataclasses import dataclass

from app.render.wording import listed, sentences
from app.study.design import Design, TutorKind
from app.study.design_words import alike_words, assignment_words, not_blind_words, steps_words
from app.study.steps import StepKind
from app.study.trials import trials_in


@dataclass(frozen=True)
class Told:
    assignment: str
    blinding: str
    steps: dict[str, str]  # By the conditions that have them.
    kinds: set[StepKind]
    has_open_answers: bool
    all_have_problems: bool  # Every student, in some lesson.
    all_chat: bool  # In every condition.
    has_trials: bool
    all_have_trials: bool  # In every condition.
    # These are of the students who get problems.
    tutors: set[TutorKind]
    has_answer_boxes: bool
    # The most that any one student meets.
    problems: int
    minutes: int

    @property
    def chats(self) -> bool:
        return "chat" in self.tutors

    @property
    def has_working(self) -> bool:
        """A student with no chat has a space for it."""
        return bool(self.tutors - {"chat"})


def design_told(design: Design) -> Told:
    names: dict[str, list[str]] = {}
    for name in design.condition_weights:
        names.setdefault(steps_words(design, name), []).append(name)
    ways = [[met for met in design.way_of(arm) if met.step.problems] for arm in design.arm_weights]
    steps = [step for lesson in design.schedule for step in lesson.steps]
    tutors = {met.condition: design.tutor_kind(met.condition) for way in ways for met in way}
    tried = {each.condition for each in trials_in(design.conditions)}
    return Told(
        assignment=assignment_words(design),
        blinding=sentences(not_blind_words(design), alike_words(design)),
        steps={listed(alike): words for words, alike in names.items()},
        kinds={step.kind for step in steps if getattr(step, step.kind)},
        has_open_answers=any(question.open for step in steps for question in step.test),
        all_have_problems=all(ways),
        all_chat=all(tutors.get(name) == "chat" for name in design.condition_weights),
        has_trials=bool(tried),
        all_have_trials=len(tried) == len(design.conditions),
        tutors={*tutors.values()},
        has_answer_boxes=any(problem.answer for problem in design.problems),
        problems=max(sum(met.step.problems_each for met in way) for way in ways),
        minutes=max(sum(met.step.minutes or 0 for met in way) for way in ways),
    )
