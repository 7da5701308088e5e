"""The students of a study of lessons: what each was assigned, and what they met in each lesson."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from app.analysis.flow import Sample
from app.analysis.reading.export import Export
from app.analysis.reading.lessons import VisitRow
from app.analysis.reading.sessions import SessionRow, in_order
from app.analysis.results import ArmFlow, LessonFlow
from app.db.tables import SessionStatus
from app.export.queries import HANDED_IN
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
        # Up to each lesson, the versions under which a student began or was taught.
        self._taught: dict[tuple[str, str], tuple[int, ...]] = {}
        so_far: dict[str, dict[int, None]] = defaultdict(dict)
        for visit in export.visits or ():
            self.visits[visit.student, visit.lesson].append(visit)
            if visit.version and (visit.teaches or not so_far[visit.student]):
                so_far[visit.student][visit.version] = None
            self._taught[visit.student, visit.lesson] = tuple(so_far[visit.student])
        designs = reversed(export.pools.designs.values())
        self.planned = [*{plan.id: 0 for design in designs for plan in design.schedule}]
        self._orders = {code.student: code.arm for code in export.codes or () if THEN in code.arm}

    def condition(self, student: str, lesson: str, name: str, version: int | None) -> str:
        """Its pooled label. One who was taught under unlike versions is in a group apart."""
        own = version or self.first[student].design_version or 0
        versions = self._taught.get((student, lesson)) or (own,)
        found = (self._export.pools.labels.get((each, name.lower())) for each in versions)
        spelt = (known for known in self._export.conditions if known.lower() == name.lower())
        return ", then ".join(dict.fromkeys(filter(None, found))) or next(spelt, name)

    def arm(self, student: str) -> str:
        """A crossover's order, or else the condition that they began in."""
        return self._orders.get(student) or self.first[student].condition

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
