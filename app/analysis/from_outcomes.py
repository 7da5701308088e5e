"""What the paper's analysis takes from `outcomes.csv`: work with no chat, and subscales."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.analysis.observations import Outcome
from app.analysis.reading.export import Export
from app.analysis.reading.sessions import SessionRow
from app.analysis.results import MeasuredOutcome
from app.analysis.undecided import TO_REVIEW
from app.study.amendments.pooling import Versions, in_versions, subscale_forms
from app.study.outcomes import Kind, measures_in

_OF_WORK: dict[str, tuple[str, Kind]] = {
    "problems": ("Right answer to the problem", "problems"),
    "time_on_task": ("Time on task (s)", "time"),
}


def measures_of_work(export: Export, sessions: Sequence[SessionRow]) -> Iterator[MeasuredOutcome]:
    has_work = len(export.chats) < len(export.conditions)
    for name, (label, kind) in _OF_WORK.items() if has_work else ():
        if (measure := _measure(export, sessions, name, label, kind, ())).values:
            met = {session.problem for session in sessions if session.id in measure.values}
            yield replace(measure, problems=tuple(filter(met.__contains__, export.problems)))


def measures_of_subscales(
    export: Export, sessions: Sequence[SessionRow]
) -> Iterator[MeasuredOutcome]:
    designs = export.pools.designs | export.pools.sat
    kinds = {each.outcome: each.kind for own in designs.values() for each in measures_in(own)}
    for name, forms in subscale_forms(export.pools.designs, export.pools.sat).items():
        for form in forms:
            label = f"{name} ({in_versions(form)})" if forms[1:] else name
            yield _measure(export, sessions, name, label, kinds[name], form if forms[1:] else ())


def undecided_work(export: Export, sessions: Sequence[SessionRow]) -> Iterator[str]:
    students = {session.student for session in sessions}
    own = (row for row in export.outcomes if row.outcome == "problems" and row.student in students)
    if waiting := sum(row.undecided or 0 for row in own):
        yield (
            f"No mark has been decided for {waiting:,} of the answers to the problem. They count "
            f"as not right. {TO_REVIEW}"
        )


def _measure(
    export: Export,
    sessions: Sequence[SessionRow],
    name: str,
    label: str,
    kind: Kind,
    form: Versions,
) -> MeasuredOutcome:
    every = {row.student: row for row in export.outcomes if row.outcome == name}
    rows = {student: row for student, row in every.items() if not form or row.version in form}
    low, high = export.designs.ends_of(name, kind, (row.out_of for row in rows.values()))
    outcome = Outcome(
        id=f"{name}_v{form[0]}" if form else name,
        measures=name,
        label=label,
        kind=kind,
        low=low,
        high=high,
        exploratory=True,
        model_labelled=False,
        design_versions=form,
        only_baseline=name in export.designs.only_baselines,
        in_outcomes=True,
    )
    values = {each.id: rows[each.student].value for each in sessions if each.student in rows}
    due = (each for each in sessions if each.student not in every and each.design_version in form)
    asked = frozenset([*values, *(each.id for each in due)]) if form else None
    return MeasuredOutcome(outcome, export.problems, values, asked)
