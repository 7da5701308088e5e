"""What each version's students were taught: they take each lesson as it then stands."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping
from typing import NamedTuple

from app.content.problem import Problem
from app.study.conditions.arms import arm_facts
from app.study.design import Design, NoChat
from app.study.steps import LessonPlan
from app.tutor.tutor import Tutor

# What every arm of a version gets alike. With another of these, an arm is another treatment.
LESSON = ("minutes", "language", "greeting", "equal_waits", "provider", "assign_by", "crossover")


class Taken(NamedTuple):
    """Someone who was assigned under one version took a lesson under that, or a later one."""

    assigned: int
    lesson: str
    version: int


class Teaching(NamedTuple):
    """What one lesson gives one condition."""

    steps: tuple[Hashable, ...]
    tutor: Hashable  # None if it has no problems.
    setting: tuple[Hashable, ...]


class Courses:
    def __init__(
        self, designs: Mapping[int, Design], taken: Collection[Taken], until: str | None
    ) -> None:
        """With nothing `taken`, each version stands as it is written. `until` is a lesson."""
        self._designs = designs
        self._taken: dict[str, list[Taken]] = defaultdict(list)
        for each in taken:
            if each.version in designs and each.lesson in lesson_ids(designs[each.version]):
                self._taken[each.lesson].append(each)
        self._counted = {
            lesson for design in designs.values() for lesson in lesson_ids(design, until)
        }
        self._sources = {version: dict(self._sources_of(version)) for version in designs}
        self._teaching = {
            (version, plan.id, name): teaching
            for version, design in designs.items()
            for plan in design.lessons
            for name in design.condition_weights
            if (teaching := _teaching(design, plan, name))
        }

    def of(self, version: int, name: str) -> tuple[Teaching, ...]:
        """The short form has none: its minutes hold for all arms, and its problems are apart."""
        given = (self._usual(version, lesson, name) for lesson in self._sources[version])
        return tuple(filter(None, given))

    def tutor(self, version: int, name: str) -> Tutor | NoChat:
        """That of the first lesson with problems, which may have been another version's."""
        for lesson, source in self._sources[version].items():
            teaching = self._teaching.get((source, lesson, name))
            if teaching and teaching.tutor:
                return self._designs[source].help_by_condition[name]
        return self._designs[version].help_by_condition[name]

    def is_usual(self, taken: Taken, name: str) -> bool:
        """Was it the same as the first to take that lesson got, of those assigned with them?"""
        given = self._teaching.get((taken.version, taken.lesson, name))
        usual = self._usual(taken.assigned, taken.lesson, name)
        return taken.lesson not in self._counted or given == usual

    def _usual(self, version: int, lesson: str, name: str) -> Teaching | None:
        source = self._sources[version].get(lesson, version)
        has_it = name in self._designs[source].condition_weights
        return self._teaching.get((source if has_it else version, lesson, name))

    def _sources_of(self, version: int) -> Iterator[tuple[str, int]]:
        """Each of its students' lessons, with the version that gave it, or is likely to."""
        own = lesson_ids(self._designs[version])
        if not (self._taken and own):
            yield from ((lesson, version) for lesson in own if lesson in self._counted)
            return
        latest = lesson_ids(self._designs[max(self._designs)])
        due = latest if latest[: len(own)] == own else own
        later = (lesson_ids(each) for number, each in self._designs.items() if number > version)
        for lesson in dict.fromkeys([*due, *(lesson for ids in later for lesson in ids)]):
            taken = self._taken.get(lesson, [])
            theirs = [each.version for each in taken if each.assigned == version]
            if lesson in self._counted and (theirs or lesson in due):
                last = max(self._designs) if lesson in latest else version
                met = {each.version for each in taken}
                others = version if version in met else max(met, default=last)
                yield lesson, min(theirs, default=others)


def lesson_ids(design: Design, until: str | None = None) -> list[str]:
    ids = [plan.id for plan in design.lessons]
    return ids[: ids.index(until) + 1] if until in ids else ids


def last_lesson_that_differs(design: Design, until: str | None) -> int | None:
    """The place of the last lesson, up to that one, which is not the same in every condition."""
    plans = design.lessons[: len(lesson_ids(design, until))] or design.schedule[:1]
    differing = (
        place
        for place, plan in enumerate(plans)
        if len({_teaching(design, plan, name) for name in design.condition_weights}) > 1
    )
    return max(differing, default=None)


def aids(problem: Problem, with_hints: bool) -> tuple[bool, tuple[str, ...]]:
    """Its answer box and its hints. The answer itself is only a key, which may be mended."""
    return bool(problem.answer), problem.hints if with_hints else ()


def _teaching(design: Design, plan: LessonPlan, condition: str) -> Teaching | None:
    """Of the steps that may teach. A test that every condition takes has forms of its own."""
    hints, steps = design.tutor_kind(condition) == "hints", plan.steps_for(condition)
    given: list[Hashable] = []
    for step in steps:
        if step.problems:
            posed = map(design.problem, step.problem_ids)
            met = [(each.statement, each.solution, *aids(each, hints)) for each in posed]
            minimum = step.min_messages if design.tutor_kind(condition) == "chat" else None
            rules = step.give, step.minutes, minimum, step.min_minutes, step.feedback, step.sketch
            given.append((*rules, *met))
        elif step.page or step.teacher:
            given.append((step.kind, *(step.page or step.teacher).split()))
        elif not all(map(step.is_for, design.condition_weights)):
            wordings = (each.wording for each in step.test)
            given.append((*wordings, *(each.form for each in step.questionnaire)))
    if not given:
        return None
    tutor = arm_facts(design.help_by_condition[condition]).behaviour
    setting = tuple(getattr(design, key) for key in LESSON)
    return Teaching(tuple(given), tutor if any(step.problems for step in steps) else None, setting)
