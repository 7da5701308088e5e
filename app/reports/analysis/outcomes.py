"""What a study measured, and each analysed student's value."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Literal

from app.db.tables import SessionStatus
from app.reports.analysis.reading.export import Export
from app.reports.analysis.reading.sessions import Session
from app.reports.analysis.results import Outcome
from app.study.rubric import MAX_SCORE

_OWN_IDS = ("pf_score", "n_rsms", "n_turns", "posttest", "gain")


@dataclass(frozen=True)
class Measure:
    outcome: Outcome
    problems: tuple[str, ...]
    values: dict[str, float]  # By session. One that is missing has no entry.


def measures_of(export: Export, sessions: Sequence[Session], model_scores: bool) -> list[Measure]:
    measures = [*_of_sessions(export, sessions, model_scores), *_of_questionnaire(export, sessions)]
    primary = primary_of(export, measures)
    if export.designs.plan and primary and not primary.outcome.model_labelled:
        planned = primary.outcome.model_copy(update={"exploratory": False})
        measures[measures.index(primary)] = replace(primary, outcome=planned)
    return measures


def primary_of(export: Export, measures: Sequence[Measure]) -> Measure | None:
    """The plan's, or else the first. Of an amended item, the form that the plan's version asks."""
    if not (plan := export.designs.plan):
        return measures[0]
    latest = max(export.designs.versions)
    for measure in measures:
        outcome = measure.outcome
        current = latest in outcome.design_versions or not outcome.design_versions
        if (outcome.item or outcome.id) == plan.primary_outcome and current:
            return measure
    return None


def _of_sessions(export: Export, sessions: Sequence[Session], by_model: bool) -> Iterator[Measure]:
    def measure(
        name: str,
        label: str,
        kind: Literal["score", "test", "turns"],
        limits: tuple[int | None, int | None],
        value_of: Callable[[Session], float | None],
    ) -> Measure:
        outcome = Outcome(
            id=name,
            label=label,
            kind=kind,
            low=limits[0],
            high=limits[1],
            exploratory=True,
            model_labelled=by_model and kind == "score",
        )
        values = {it.id: float(value) for it in sessions if (value := value_of(it)) is not None}
        return Measure(outcome, export.problems, values)

    designs, whose = export.designs, "model_" * by_model
    score, count = attrgetter(f"{whose}pf_score"), attrgetter(f"{whose}n_rsms")
    yield measure("pf_score", "Productive Failure score", "score", (0, MAX_SCORE), score)

    rsms = measure("n_rsms", "Number of RSMs", "score", (0, None), count)
    counted = {it.problem for it in sessions if it.id in rsms.values}
    if problems := tuple(it for it in export.problems if it in counted or designs.is_invention(it)):
        yield replace(rsms, problems=problems)

    if "n_turns" in export.columns:
        yield measure("n_turns", "Messages sent", "turns", (0, None), _turns)

    before, after = designs.questions("pretest"), designs.questions("posttest")
    posttest = measure("posttest", "Post-test score", "test", (0, after or None), _posttest)
    if after or posttest.values:
        yield posttest
    limits = (-before or None, after or None)
    gain = measure("gain", "Gain from pre-test to post-test", "test", limits, _gain)
    if (before and after) or gain.values:
        yield gain


def _turns(session: Session) -> int | None:
    return None if session.status == SessionStatus.ACTIVE else session.n_turns


def _posttest(session: Session) -> float | None:
    return session.posttest_score


def _gain(session: Session) -> float | None:
    if session.pretest_score is None or session.posttest_score is None:
        return None
    return session.posttest_score - session.pretest_score


def _of_questionnaire(export: Export, sessions: Sequence[Session]) -> Iterator[Measure]:
    taken = {*_OWN_IDS, *(it.item for it in export.scales)}
    for scale in export.scales:
        name, label = scale.item, scale.item.replace("_", " ").capitalize()
        if scale.versions or name in _OWN_IDS:
            name += f"_v{scale.versions[0]}" if scale.versions else "_item"
            label += f" (from version {scale.versions[0]})" if scale.versions else " (item)"
            while name in taken:
                name += "_"
        outcome = Outcome(
            id=name,
            label=label,
            kind="rating",
            low=1 if scale.points else None,
            high=scale.points,
            exploratory=True,
            model_labelled=False,
            item=scale.item,
            question=scale.text,
            design_versions=scale.versions,
        )
        given = ((it.id, scale.values.get(it.id)) for it in sessions)
        values = {session: float(value) for session, value in given if value is not None}
        yield Measure(outcome, export.problems, values)
