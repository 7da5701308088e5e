"""Over the versions that students ran under: what is alike enough to pool, and who is comparable.

The analysis reads this, and so does the form that says what an amendment will do to it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, count

from app.content.problem import Problem
from app.render.wording import listed
from app.study.conditions.arms import ArmFacts, arm_facts
from app.study.design import AnyCondition, Design
from app.study.outcomes import measures_in
from app.study.questionnaire import Item
from app.study.questions import Sitting

# What every arm of a version gets alike. With another of these, an arm is another treatment.
LESSON = ("minutes", "language", "greeting", "equal_waits", "provider", "assign_by", "crossover")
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
        self, designs: Mapping[int, Design], sat: Mapping[int, Design] | None = None
    ) -> None:
        """`sat` has the versions whose post-test was taken. A held one may be a later version's."""
        self.designs = dict(sorted(designs.items()))
        self.sat = dict(sorted((designs if sat is None else sat).items()))
        self.arms = _arms(self.designs)
        self.problems = _problems(self.designs)
        self._offered = {arm.label: arm.versions for arm in self.arms}
        self.labels = {
            (version, name.lower()): arm.label
            for arm in self.arms
            for version, name in arm.names.items()
        }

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
    forms: dict[tuple[str, ...], Versions] = defaultdict(tuple)
    for version, design in designs.items():
        wordings = sorted(question.wording for question in design.questions(sitting))
        forms[tuple(wordings)] += (version,)
    return [versions for questions, versions in forms.items() if questions]


def outcome_forms(designs: Mapping[int, Design]) -> dict[tuple[str, str], list[Versions]]:
    """By lesson and outcome: the versions in which its values mean the same."""
    forms: dict[tuple[str, str], dict[Hashable, Versions]] = defaultdict(dict)
    for version, design in designs.items():
        own = defaultdict(set)
        for measure in measures_in(design):
            own[measure.lesson, measure.outcome].add(measure.form)
        for key, form in own.items():
            forms[key][frozenset(form)] = (*forms[key].get(frozenset(form), ()), version)
    return {key: [*alike.values()] for key, alike in forms.items()}


def steps_given(design: Design, condition: str) -> Hashable:
    """Those that may teach. A test that every condition takes has forms of its own.

    The short form has none: its minutes hold for all arms, and its problems are analysed apart.
    """
    hints = design.tutor_kind(condition) == "hints"
    given: list[Hashable] = []
    for number, plan in enumerate(design.lessons):
        for step in plan.steps_for(condition):
            if step.problems:
                posed = map(design.problem, step.problem_ids)
                met = [(each.statement, each.solution, *_aids(each, hints)) for each in posed]
                given.append((number, step.give, step.minutes, step.feedback, *met))
            elif step.page or step.teacher:
                given.append((number, step.kind, *(step.page or step.teacher).split()))
            elif not all(map(step.is_for, design.condition_weights)):
                asked = [
                    *(each.wording for each in step.test),
                    *(each.form for each in step.questionnaire),
                ]
                given.append((number, *asked))
    return tuple(given)


def in_versions(versions: Sequence[int]) -> str:
    return f"{'versions' if len(versions) > 1 else 'version'} {listed(map(str, versions))}"


def _arms(designs: Mapping[int, Design]) -> list[PooledArm]:
    offered = _lineages(designs)

    def fits(version: int, lesson: list[int]) -> bool:
        own, first = designs[version], designs[lesson[0]]
        is_alike = all(getattr(own, key) == getattr(first, key) for key in LESSON)
        return is_alike and all(_same_odds(offered[version], offered[other]) for other in lesson)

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
    return [
        PooledArm(label, {version: own[version].name for version in own}, arm_facts(last.tutor))
        for label, own, last in zip(labels, pooled.values(), latest, strict=True)
    ]


def _lineages(designs: Mapping[int, Design]) -> dict[int, dict[_Lineage, AnyCondition]]:
    """A renamed condition goes on as the same one, and two with one tutor stay two."""
    known: dict[tuple[Hashable, str], int] = {}
    offered = {}
    for version, design in designs.items():
        keys: list[tuple[Hashable, str]] = [
            ((arm_facts(arm.tutor).behaviour, steps_given(design, arm.name)), arm.name)
            for arm in design.conditions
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


def _problems(designs: Mapping[int, Design]) -> list[PooledProblem]:
    forms: dict[tuple[object, ...], dict[int, str]] = defaultdict(dict)
    hints = any("hints" in design.help_by_condition.values() for design in designs.values())
    for version, design in designs.items():
        for problem in design.problems:
            form = *(getattr(problem, key) for key in _PROBLEM), *_aids(problem, hints)
            forms[problem.id, *form][version] = problem.title
    named = [(str(form[0]), tuple(titles)) for form, titles in forms.items()]
    return [
        PooledProblem(label, name, titles[max(titles)] + label.removeprefix(name), versions)
        for label, (name, versions), titles in zip(
            _labels(named), named, forms.values(), strict=True
        )
    ]


def _aids(problem: Problem, with_hints: bool) -> tuple[bool, tuple[str, ...]]:
    """Its answer box and its hints. The answer itself is only a key, which may be mended."""
    return bool(problem.answer), problem.hints if with_hints else ()


def _labels(named: Iterable[tuple[str, Versions]]) -> list[str]:
    named = list(named)
    uses = Counter(name.lower() for name, _ in named)
    return [
        name if uses[name.lower()] == 1 else f"{name} ({in_versions(versions)})"
        for name, versions in named
    ]
