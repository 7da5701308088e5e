"""Place each session in the version that it ran under, and in the arm and problem it pools with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from app.analysis.reading.designs import Designs
from app.analysis.reading.sessions import SessionRow
from app.analysis.reading.visits import VisitRow
from app.errors import UserError
from app.study.amendments.changes import changes
from app.study.amendments.courses import LESSON, Taken
from app.study.amendments.pooling import Pools, forms_of_test

_BEAR_ON_POOLING = {
    "conditions",
    "problems",
    "questionnaire",
    "pretest",
    "posttest",
    "lessons",
    *LESSON,
}


@dataclass(frozen=True)
class Placed:
    sessions: list[SessionRow]
    pools: Pools
    versions_known: bool = True
    # For a version whose post-test nobody took, the one whose post-test its students missed.
    missed: Mapping[int, int] = field(default_factory=dict)


def placed(
    sessions: Sequence[SessionRow],
    designs: Designs,
    source: str,
    visits: Sequence[VisitRow],
    drawn_under: Mapping[str, int | None],
) -> Placed:
    """Not every lesson has a session, so a student's first may be of a later version than they."""
    if not designs.versions:
        return Placed([*sessions], Pools({}))
    latest = max(designs.versions)
    unknown = [each for each in sessions if each.condition and each.design_version is None]
    if unknown and _amendments_matter(designs):
        cause = "the design was amended, and without design_version what this student got"
        raise _mistake(source, unknown[0], f"{cause} is not known. Keep that column")
    sessions = [_with_versions(session, designs, source) for session in sessions]
    sessions = _with_assigned_versions(sessions, drawn_under, designs, source)
    assigned = [session for session in sessions if session.condition]
    cohorts = {session.student: session.assigned_version or latest for session in assigned}
    known = [
        each for each in visits if each.student in cohorts and each.version in designs.versions
    ]
    lessons = {Taken(cohorts[each.student], each.lesson, each.version or 0) for each in known}
    if lessons:
        lessons |= {_taken(session, latest) for session in assigned}
    ran = {session.design_version or latest for session in assigned} | {*cohorts.values()}
    ran = ran | {visit.version or 0 for visit in known if visit.teaches} or {latest}
    taken = (each for each in assigned if each.posttest_score is not None)
    sat = {session.posttest_version for session in taken if session.posttest_version}
    sat = sat or {*sorted(number for number in ran if designs.versions[number].posttest)[-1:]}
    missed = {
        due: max((number for number in sat if number < due), default=min(sat))
        for due in {session.posttest_version for session in assigned} - sat
        if due and sat
    }
    pools = Pools(designs.only(ran).versions, designs.only(sat).versions, lessons)
    problems = {
        (version, problem.id.lower()): problem.label
        for problem in pools.problems
        for version in problem.versions
    }
    designed = {*designs.conditions}, {*designs.problems}

    label_of = cache(pools.label)

    def relabelled(session: SessionRow) -> SessionRow:
        version = session.design_version or latest
        labels = []
        for column, known, names in zip(
            ("condition", "problem"), (pools.labels, problems), designed, strict=True
        ):
            name = getattr(session, column)
            if name in names and (version, name.lower()) not in known:
                raise _mistake(source, session, f"version {version} had no {column} {name!r}")
            labels.append(known.get((version, name.lower()), name))
        labels[0] = label_of(_taken(session, latest), session.condition) or labels[0]
        return session._replace(condition=labels[0], problem=labels[1], drawn=session.condition)

    return Placed(
        [relabelled(session) if session.condition else session for session in sessions],
        pools,
        versions_known=not unknown or len(designs.versions) == 1,
        missed=missed,
    )


def _taken(session: SessionRow, latest: int) -> Taken:
    version = session.design_version or latest
    return Taken(session.assigned_version or version, session.lesson, version)


def _with_assigned_versions(
    sessions: Sequence[SessionRow],
    drawn_under: Mapping[str, int | None],
    designs: Designs,
    source: str,
) -> list[SessionRow]:
    """Where the participants do not say, it is that of the student's first session."""
    versions: dict[str, int | None] = {}
    for session in sorted(sessions, key=lambda each: each.number or 0):
        if session.condition and session.student not in versions:
            version = drawn_under.get(session.student) or session.design_version
            if version not in designs.versions:
                cause = f"this student's assigned_version {version} is not in designs.jsonl"
                raise _mistake(source, session, cause)
            versions[session.student] = version
    return [each._replace(assigned_version=versions.get(each.student)) for each in sessions]


def _with_versions(session: SessionRow, designs: Designs, source: str) -> SessionRow:
    if not session.condition:
        return session
    version = session.design_version or max(designs.versions)
    for column, number in (("design", version), ("posttest", session.posttest_version)):
        if number and number not in designs.versions:
            raise _mistake(source, session, f"{column}_version {number} is not in designs.jsonl")
    design, later = designs.versions[version], session.posttest_version
    if later is None and design.posttest_later and session.posttest_score is not None:
        since = designs.only(range(version, max(designs.versions) + 1)).versions
        if len(forms_of_test(since, "posttest")) > 1:
            cause = "a held post-test was amended, and without posttest_version which one"
            raise _mistake(source, session, f"{cause} this student took is not known. Export again")
    sat = later or (version if design.posttest else None)
    return session._replace(design_version=version, posttest_version=sat)


def _amendments_matter(designs: Designs) -> bool:
    first, *later = designs.versions.values()
    made = (change for each in later for change in changes(first, each))
    return any(change.lesson or change.part in _BEAR_ON_POOLING for change in made)


def _mistake(source: str, session: SessionRow, cause: str) -> UserError:
    return UserError(f"{source}, row {session.row}: {cause}.")
