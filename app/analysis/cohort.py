"""The students of a study of lessons: what each was assigned, and what they met in each lesson."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from app.analysis.flow import Sample
from app.analysis.reading.export import Export
from app.analysis.reading.sessions import SessionRow, in_order
from app.analysis.reading.shape import orders_in
from app.analysis.reading.visits import VisitRow
from app.analysis.results import ArmFlow, LessonFlow
from app.db.tables import SessionStatus
from app.export.queries import HANDED_IN
from app.study.amendments.courses import Taken, last_lesson_that_differs
from app.study.amendments.pooling import Pools
from app.study.design import THEN


class Cohort:
    def __init__(self, export: Export, sample: Sample) -> None:
        self._export, self._sample = export, sample
        self.first: dict[str, SessionRow] = {}
        for session in sorted(export.sessions, key=lambda each: each.number or 0):
            if session.condition:
                self.first.setdefault(session.student, session)
        self.analysed = {session.student for session in sample.analysed}
        self.visits: dict[tuple[str, str], list[VisitRow]] = defaultdict(list)
        self._taken: dict[str, dict[str, VisitRow]] = defaultdict(dict)  # Each lesson's first.
        for visit in export.visits or ():
            self.visits[visit.student, visit.lesson].append(visit)
            self._taken[visit.student].setdefault(visit.lesson, visit)
        self._pools: dict[str, Pools] = {}
        designs = reversed(export.pools.designs.values())
        self.planned = [*{plan.id: 0 for design in designs for plan in design.schedule}]
        self._orders = {code.student: code.arm for code in export.codes or () if THEN in code.arm}
        if export.shape.crossover and not self._orders:
            met = orders_in(export.sessions)
            self._orders = {student: THEN.join(order) for student, order in met.items()}

    def pools(self, lesson: str) -> Pools:
        """The arms as they stood when that lesson ended."""
        if lesson not in self._pools:
            self._pools[lesson] = self._export.pools.until(lesson)
        return self._pools[lesson]

    def assigned(self, student: str, lesson: str, name: str) -> str:
        """That condition's pooled label in a lesson, for those assigned as this student was."""
        label = self.pools(lesson).labels.get((self._version(student), name.lower()))
        spelt = (known for known in self._export.conditions if known.lower() == name.lower())
        return label or next(spelt, name)

    def condition(self, student: str, lesson: str, name: str, version: int | None) -> str:
        """One who was not taught as the others who were assigned with them is in a group apart."""
        pools, assigned = self.pools(lesson), self._version(student)
        met = {lesson: (version, name)} if student not in self._taken else {}
        for visit in self._taken.get(student, {}).values():
            met[visit.lesson] = visit.version, visit.condition
            if visit.lesson == lesson:
                break
        labels = [self.assigned(student, lesson, name)]
        for taught, (number, under) in met.items():
            is_other = number != assigned and number in pools.designs
            if is_other and not pools.is_usual(Taken(assigned, taught, number or 0), under):
                label = pools.labels.get((number or 0, name.lower()), labels[0])
                labels.append(label if label != labels[0] else f"as in version {number}")
        return ", then ".join(dict.fromkeys(labels))

    def arm(self, student: str) -> str:
        """A crossover's order, or else the condition that they were assigned."""
        first = self.first[student]
        label = self._export.pools.labels.get((self._version(student), first.drawn.lower()))
        return self._orders.get(student) or label or first.condition

    def due_in(self, lesson: str) -> dict[str, str]:
        """By student: the condition that they have, or would have had, in that lesson."""
        export, design = self._export, self._export.designs.latest
        sessions = [each for each in export.sessions if each.lesson == lesson and each.condition]
        due = {each.student: each.drawn or each.condition for each in sessions}
        places = {plan.id: place for place, plan in enumerate(design.schedule if design else ())}
        # With no design, nothing says that a class which has no row should have had the lesson.
        classes = {each.class_id for each in sessions}
        for student, first in self.first.items():
            if student in due or not (lesson in places or first.class_id in classes):
                continue
            if not export.shape.crossover:
                due[student] = first.drawn or first.condition
            elif design and lesson in places and export.codes:
                due[student] = design.condition_in(self.arm(student), places[lesson])
        return due

    def joined_late(self, until: str | None) -> dict[str, int]:
        """By arm, those who began after the last lesson, up to that one, in which arms differ."""
        designs, late = self._export.pools.designs, Counter[str]()
        missed = {}
        for version, design in designs.items():
            last = last_lesson_that_differs(design, until)
            ids = [plan.id for plan in design.schedule]
            missed[version] = [] if last is None else ids[last + 1 :]
        for student in self.analysed:
            first = next(iter(self._taken.get(student, ())), None)
            late[self.arm(student)] += first in missed.get(self._version(student), ())
        return {arm: late[arm] for arm in self.arms if late[arm]}

    def _version(self, student: str) -> int:
        return self.first[student].assigned_version or 0

    @property
    def arms(self) -> tuple[str, ...]:
        if not self._orders:
            return self._export.conditions
        designs = self._export.pools.designs.values()
        known = (arm for design in designs if design.crossover for arm in design.arm_weights)
        return in_order(known, map(self.arm, self.first))

    def flows(self, valued: set[str]) -> Iterator[ArmFlow]:
        """`valued` are the students who have the primary outcome, in any lesson."""
        members = defaultdict(list)
        for student in self.first:
            members[self.arm(student)].append(student)
        for arm in self.arms:
            own = members[arm]
            excluded = Counter(map(self._sample.excluded.get, own))
            yield ArmFlow(
                condition=arm,
                assigned=len(own),
                statuses={},
                withdrawn=sum(self.first[each].status == SessionStatus.WITHDRAWN for each in own),
                excluded={rule: excluded[rule] for rule in self._sample.rules if excluded[rule]},
                analysed=len(self.analysed.intersection(own)),
                with_outcome=len(valued.intersection(own)),
            )

    def lessons(self) -> Iterator[LessonFlow]:
        if self._export.visits is None:
            return
        sizes = Counter(map(self.arm, self.analysed))
        began, finished = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for (student, lesson), visits in self.visits.items():
            if student in self.analysed:
                began[lesson, self.arm(student)] += 1
                finished[lesson, self.arm(student)] += self._ends_its_lesson(visits[-1])
        for lesson in in_order(self.planned, (lesson for lesson, _ in began)):
            for arm in self.arms:
                yield LessonFlow(
                    lesson=lesson,
                    arm=arm,
                    began=began[lesson, arm],
                    finished=finished[lesson, arm] if self.planned else None,
                    absent=sizes[arm] - began[lesson, arm],
                )

    def _ends_its_lesson(self, visit: VisitRow) -> bool:
        design = self._export.designs.versions.get(visit.version or 0, self._export.designs.latest)
        plans = design.schedule if design else ()
        lasts = (plan.steps_for(visit.condition)[-1:] for plan in plans if plan.id == visit.lesson)
        is_last = any(step.id == visit.step for last in lasts for step in last)
        return is_last and visit.status in HANDED_IN
