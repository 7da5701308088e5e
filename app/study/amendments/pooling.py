"""Over the versions that students ran under: what is alike enough to pool, and who is comparable.
The analysis reads this, and so does the form that says what an amendment will do to it.

Each session is reported under the version of the design that it ran under. If an amendment:

- renames a condition, it is one arm, under its latest name.
- changes a condition's tutor, it is two arms, such as `V1 (version 1)` and `V1 (version 2)`.
- changes `minutes`, `language`, `greeting`, `equal_waits`, the provider or the odds between arms,
  every arm is two.
- adds or removes a condition, each pair is compared over only the versions that offered both.
- changes a problem's statement, solution, rubric or kind, gives it an answer box, or changes hints
  that a condition shows, it is two problems.
- changes an item's words or labels, or a test's questions, each form is an outcome, named for its
  first version. The form that most students answered is the planned one.
- changes a condition's kind of tutor or its steps, and its students met both forms, it is two arms
  from that lesson on. A lesson that everyone met in one form splits nothing.
- changes anything else, such as `stratify_by`, the contact or a right answer, nothing is split.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, count

from app.content.problem import Problem
from app.render.wording import listed
from app.study.amendments.courses import LESSON, Courses, Taken, aids
from app.study.conditions.arms import ArmFacts, arm_facts
from app.study.design import AnyCondition, Design, NoChat
from app.study.outcomes import measures_in
from app.study.questionnaire import Item
from app.study.questions import Sitting, form_of
from app.study.subscales import subscale_outcomes
from app.tutor.tutor import Tutor

_PROBLEM = ("kind", "statement", "solution", "rubric")

Versions = tuple[int, ...]
# A tutor's behaviour with its steps, and which of a version's conditions with those it is.
_Lineage = tuple[Hashable, int]


@dataclass(frozen=True)
class PooledArm:
    """Students who got the same tutor in the same steps, at the same odds against the others."""

    label: str
    names: dict[int, str]  # In each version that offered it.
    facts: ArmFacts
    tutor: Tutor | NoChat

    @property
    def versions(self) -> Versions:
        return tuple(self.names)

    @property
    def name(self) -> str:
        return self.names[max(self.names)]


@dataclass(frozen=True)
class PooledProblem:
    label: str
    id: str
    title: str
    versions: Versions


class Pools:
    def __init__(
        self,
        designs: Mapping[int, Design],
        sat: Mapping[int, Design] | None = None,
        taken: Collection[Taken] = (),
        until: str | None = None,
    ) -> None:
        """`sat` has the versions whose post-test was taken. A held one may be a later version's.

        What is `taken` tells arms apart only by what students met, up to the lesson `until`.
        """
        self.designs = dict(sorted(designs.items()))
        self.sat = dict(sorted((designs if sat is None else sat).items()))
        self.taken = taken if any(design.lessons for design in designs.values()) else ()
        self.courses = Courses(self.designs, self.taken, until)
        # Those whose weights were used.
        self.drew = {each.assigned for each in self.taken} or {*self.designs}
        self.arms = _arms(self.designs, self.courses, self.drew)
        self.problems = _problems(self.designs, self.taken)
        self._offered = {arm.label: arm.versions for arm in self.arms}
        self.labels = {
            (version, name.lower()): arm.label
            for arm in self.arms
            for version, name in arm.names.items()
        }

    def until(self, lesson: str) -> "Pools":
        """For that lesson's outcomes, which nothing after it can have changed."""
        return Pools(self.designs, self.sat, self.taken, lesson)

    def label(self, taken: Taken, name: str) -> str | None:
        """The arm that they were assigned to, unless they met another form of the lesson."""
        is_usual = self.designs[taken.version].lessons and self.is_usual(taken, name)
        version = taken.assigned if is_usual else taken.version
        return self.labels.get((version, name.lower()))

    def is_usual(self, taken: Taken, name: str) -> bool:
        design = self.designs.get(taken.assigned)
        names = design.condition_weights if design else ()
        spelt = next((each for each in names if each.lower() == name.lower()), None)
        return spelt is not None and self.courses.is_usual(taken, spelt)

    def offering(self, *labels: str) -> Versions:
        """The versions whose students could have drawn any of these. All offer an unknown one."""
        offered = [self._offered[label] for label in labels if label in self._offered]
        return tuple(sorted(set(self.designs).intersection(*offered)))

    def could_draw(self, *labels: str) -> Callable[[int | None], bool]:
        """Tests a student's version. With no design, nothing says that anyone could not."""
        offering = self.offering(*labels)
        return lambda version: not self.designs or version in offering

    def pairs(self) -> dict[tuple[str, str], Versions]:
        return {pair: self.offering(*pair) for pair in combinations(self._offered, 2)}


def item_forms(designs: Mapping[int, Design]) -> list[dict[int, Item]]:
    """Each form of each item of the short form's questionnaire."""
    forms: dict[object, dict[int, Item]] = defaultdict(dict)
    for version, design in designs.items():
        for item in design.questionnaire.items:
            forms[item.id, item.form][version] = item
    return list(forms.values())


def forms_of_test(designs: Mapping[int, Design], sitting: Sitting) -> list[Versions]:
    """The versions that ask the same questions. A mended key or a new order makes no new form."""
    forms: dict[Hashable, Versions] = defaultdict(tuple)
    for version, design in designs.items():
        forms[form_of(design.questions(sitting))] += (version,)
    return [versions for questions, versions in forms.items() if questions]


def subscale_forms(
    designs: Mapping[int, Design], sat: Mapping[int, Design] | None = None
) -> dict[str, list[Versions]]:
    """By outcome, in the short form: the versions in which a subscale's values mean the same.

    `sat` is as in `Pools`.
    """
    sat = designs if sat is None else sat
    forms: dict[str, dict[Hashable, Versions]] = defaultdict(lambda: defaultdict(tuple))
    for version, design in sorted({**designs, **sat}.items()):
        measured = {measure.outcome: measure.form for measure in measures_in(design)}
        for (step, _), name in subscale_outcomes(design.schedule).items():
            if version in (sat if step == "posttest" else designs):
                forms[name][measured[name]] += (version,)
    return {name: [*alike.values()] for name, alike in forms.items()}


def outcome_forms(
    designs: Mapping[int, Design], is_met: Callable[[int, str, str], bool]
) -> dict[tuple[str, str], list[Versions]]:
    """By lesson and outcome: the versions in which its values mean the same.

    `is_met` says if a version's form counts, given the version, the lesson and the outcome.
    """
    forms: dict[tuple[str, str], dict[Hashable, Versions]] = defaultdict(dict)
    for version, design in designs.items():
        own = defaultdict(set)
        for measure in measures_in(design):
            if is_met(version, measure.lesson, measure.outcome):
                own[measure.lesson, measure.outcome].add(measure.form)
        for key, form in own.items():
            forms[key][frozenset(form)] = (*forms[key].get(frozenset(form), ()), version)
    return {key: [*alike.values()] for key, alike in forms.items()}


def in_versions(versions: Sequence[int]) -> str:
    return f"{'versions' if len(versions) > 1 else 'version'} {listed(map(str, versions))}"


def _arms(
    designs: Mapping[int, Design], courses: Courses, drew: Collection[int]
) -> list[PooledArm]:
    offered = _lineages(designs, courses)

    def fits(version: int, lesson: list[int]) -> bool:
        own, first = designs[version], designs[lesson[0]]
        # A course of lessons holds these as its students met them.
        keys = ("assign_by", "crossover") if own.lessons and first.lessons else LESSON
        rivals = [other for other in lesson if other in drew and version in drew]
        is_alike = all(getattr(own, key) == getattr(first, key) for key in keys)
        return is_alike and all(_same_odds(offered[version], offered[other]) for other in rivals)

    lessons: list[list[int]] = []
    for version in designs:
        if fitting := next((lesson for lesson in lessons if fits(version, lesson)), None):
            fitting.append(version)
        else:
            lessons.append([version])
    pooled: dict[tuple[int, _Lineage], dict[int, AnyCondition]] = defaultdict(dict)
    for number, lesson in enumerate(lessons):
        for version in lesson:
            for lineage, condition in offered[version].items():
                pooled[number, lineage][version] = condition
    latest = [own[max(own)] for own in pooled.values()]
    labels = _labels(
        (last.name, tuple(own)) for last, own in zip(latest, pooled.values(), strict=True)
    )
    tutors = [courses.tutor(max(own), own[max(own)].name) for own in pooled.values()]
    return [
        PooledArm(label, {version: own[version].name for version in own}, arm_facts(tutor), tutor)
        for label, own, tutor in zip(labels, pooled.values(), tutors, strict=True)
    ]


def _lineages(
    designs: Mapping[int, Design], courses: Courses
) -> dict[int, dict[_Lineage, AnyCondition]]:
    """A renamed condition goes on as the same one, and two with one tutor stay two."""
    known: dict[tuple[Hashable, str], int] = {}
    offered = {}
    for version, design in designs.items():
        keys: list[tuple[Hashable, str]] = [
            ((arm_facts(courses.tutor(version, name)).behaviour, courses.of(version, name)), name)
            for name in design.condition_weights
        ]
        lineages: dict[tuple[Hashable, str], _Lineage] = {}
        for key in sorted(keys, key=lambda key: key not in known):
            numbers = count() if key not in known else (known[key], *range(len(keys)))
            free = (number for number in numbers if (key[0], number) not in lineages.values())
            known[key] = next(free)
            lineages[key] = key[0], known[key]
        offered[version] = {
            lineages[key]: condition for key, condition in zip(keys, design.conditions, strict=True)
        }
    return offered


def _same_odds(
    one: Mapping[_Lineage, AnyCondition], other: Mapping[_Lineage, AnyCondition]
) -> bool:
    """Otherwise a difference between the versions' students would pass for one between arms."""
    return all(
        one[first].weight * other[second].weight == one[second].weight * other[first].weight
        for first, second in combinations(one.keys() & other.keys(), 2)
    )


def _problems(designs: Mapping[int, Design], taken: Collection[Taken]) -> list[PooledProblem]:
    forms: dict[tuple[object, ...], dict[int, str]] = defaultdict(dict)
    hints = any("hints" in design.help_by_condition.values() for design in designs.values())
    for version, design in designs.items():
        for problem in _problems_met(design, version, taken):
            form = *(getattr(problem, key) for key in _PROBLEM), *aids(problem, hints)
            forms[problem.id, *form][version] = problem.title
    named = [(str(form[0]), tuple(titles)) for form, titles in forms.items()]
    return [
        PooledProblem(label, name, titles[max(titles)] + label.removeprefix(name), versions)
        for label, (name, versions), titles in zip(
            _labels(named), named, forms.values(), strict=True
        )
    ]


def _problems_met(design: Design, version: int, taken: Collection[Taken]) -> Sequence[Problem]:
    lessons = {each.lesson for each in taken if each.version == version}
    if not (taken and design.lessons) or "" in lessons:  # A session may not name its lesson.
        return design.problems
    steps = (step for plan in design.lessons if plan.id in lessons for step in plan.steps)
    met = {name for step in steps for name in step.problem_ids}
    return [problem for problem in design.problems if problem.id in met]


def _labels(named: Iterable[tuple[str, Versions]]) -> list[str]:
    named = list(named)
    uses = Counter(name.lower() for name, _ in named)
    return [
        name if uses[name.lower()] == 1 else f"{name} ({in_versions(versions)})"
        for name, versions in named
    ]
