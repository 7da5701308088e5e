"""Place each session in the version that it ran under, and in the arm and problem it pools with."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from app.analysis.reading.designs import Designs
from app.analysis.reading.sessions import SessionRow
from app.errors import UserError
from app.study.amendments.changes import changes
from app.study.amendments.pooling import LESSON, Pools, forms_of_test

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
    sessions: Sequence[SessionRow], designs: Designs, source: str, taught: Collection[int] = ()
) -> Placed:
    """`taught` are the versions of students' steps, since not every lesson has a session."""
    if not designs.versions:
        return Placed([*sessions], Pools({}))
    latest = max(designs.versions)
    unknown = [each for each in sessions if each.condition and each.design_version is None]
    if unknown and _amendments_matter(designs):
        cause = "the design was amended, and without design_version what this student got"
        raise _mistake(source, unknown[0], f"{cause} is not known. Keep that column")
    sessions = [_with_versions(session, designs, source) for session in sessions]
    assigned = [session for session in sessions if session.condition]
    ran = {session.design_version or latest for session in assigned} | {*taught} or {latest}
    taken = (each for each in assigned if each.posttest_score is not None)
    sat = {session.posttest_version for session in taken if session.posttest_version}
    sat = sat or {*sorted(number for number in ran if designs.versions[number].posttest)[-1:]}
    missed = {
        due: max((number for number in sat if number < due), default=min(sat))
        for due in {session.posttest_version for session in assigned} - sat
        if due and sat
    }
    pools = Pools(designs.only(ran).versions, designs.only(sat).versions)
    problems = {
        (version, problem.id.lower()): problem.label
        for problem in pools.problems
        for version in problem.versions
    }
    designed = {*designs.conditions}, {*designs.problems}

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
        return replace(session, condition=labels[0], problem=labels[1], drawn=session.condition)

    return Placed(
        [relabelled(session) if session.condition else session for session in sessions],
        pools,
        versions_known=not unknown or len(designs.versions) == 1,
        missed=missed,
    )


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
    return replace(session, design_version=version, posttest_version=sat)


def _amendments_matter(designs: Designs) -> bool:
    first, *later = designs.versions.values()
    made = (change for each in later for change in changes(first, each))
    return any(change.lesson or change.part in _BEAR_ON_POOLING for change in made)


def _mistake(source: str, session: SessionRow, cause: str) -> UserError:
    return UserError(f"{source}, row {session.row}: {cause}.")
