"""The answer to the problem and the time on it, in a short form with an arm that has no chat."""

from collections.abc import Iterator, Sequence

from app.analysis.reading.export import Export
from app.analysis.reading.sessions import SessionRow
from app.analysis.results import MeasuredOutcome, Outcome
from app.study.outcomes import Kind

OF_WORK: dict[str, tuple[str, Kind]] = {
    "problems": ("Right answer to the problem", "problems"),
    "time_on_task": ("Time on task (s)", "time"),
}


def measures_of_work(export: Export, sessions: Sequence[SessionRow]) -> Iterator[MeasuredOutcome]:
    for name, (label, kind) in OF_WORK.items():
        given = {row.student: row.value for row in export.work if row.outcome == name}
        own = [session for session in sessions if session.student in given]
        met = {session.problem for session in own}
        outcome = Outcome(
            id=name,
            measures=name,
            label=label,
            kind=kind,
            low=0,
            high=1 if kind == "problems" else None,
            exploratory=True,
            model_labelled=False,
        )
        if problems := tuple(problem for problem in export.problems if problem in met):
            yield MeasuredOutcome(outcome, problems, {each.id: given[each.student] for each in own})


def undecided_work(export: Export, sessions: Sequence[SessionRow]) -> Iterator[str]:
    students = {session.student for session in sessions}
    own = (row for row in export.work if row.outcome == "problems" and row.student in students)
    if waiting := sum(row.undecided or 0 for row in own):
        yield (
            f"No mark has been decided for {waiting:,} of the answers to the problem. They count "
            "as not right. In outcomes.csv, set the value of problems to 1 for a right one, set "
            "undecided to 0, and run stratl analyze on the export."
        )
