"""What a study measured, and each analysed student's value."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Literal

from app.analysis.from_outcomes import measures_of_subscales, measures_of_work
from app.analysis.observations import Outcome
from app.analysis.posttests import measures_of_tests
from app.analysis.reading.export import Export
from app.analysis.reading.sessions import SessionRow
from app.analysis.results import MeasuredOutcome
from app.db.tables import SessionStatus
from app.scoring.rubric import MAX_SCORE
from app.study.amendments.pooling import in_versions

_OWN_IDS = ("pf_score", "n_rsms", "n_turns", "posttest", "gain")


def measures_of(
    export: Export, sessions: Sequence[SessionRow], model_scores: bool
) -> list[MeasuredOutcome]:
    measures = [*_of_sessions(export, sessions, model_scores), *measures_of_tests(export, sessions)]
    measures += [*measures_of_work(export, sessions), *measures_of_subscales(export, sessions)]
    measures += _of_questionnaire(export, sessions, {measure.outcome.id for measure in measures})
    primary = primary_of(export, measures)
    if export.designs.plan and primary and not primary.outcome.model_labelled:
        planned = primary.outcome.model_copy(update={"exploratory": False})
        measures[measures.index(primary)] = replace(primary, outcome=planned)
    return measures


def primary_of(export: Export, measures: Sequence[MeasuredOutcome]) -> MeasuredOutcome | None:
    """The plan's, or else the first. Of an amended one, the form that most students answered."""
    if not (plan := export.designs.plan):
        return measures[0]
    forms = (measure for measure in measures if measure.outcome.measures == plan.primary_outcome)
    return max(forms, key=lambda form: (len(form.values), _last_given(form.outcome)), default=None)


def _last_given(outcome: Outcome) -> tuple[int, int]:
    return max(outcome.posttest_versions, default=0), max(outcome.design_versions, default=0)


def _of_sessions(
    export: Export, sessions: Sequence[SessionRow], by_model: bool
) -> Iterator[MeasuredOutcome]:
    def measure(
        name: str,
        label: str,
        kind: Literal["score", "turns"],
        limits: tuple[int | None, int | None],
        value_of: Callable[[SessionRow], float | None],
    ) -> MeasuredOutcome:
        outcome = Outcome(
            id=name,
            measures=name,
            label=label,
            kind=kind,
            low=limits[0],
            high=limits[1],
            exploratory=True,
            model_labelled=by_model and kind == "score",
        )
        values = {it.id: float(value) for it in sessions if (value := value_of(it)) is not None}
        return MeasuredOutcome(outcome, export.problems, values)

    whose = "model_" if by_model else ""
    score, count = attrgetter(f"{whose}pf_score"), attrgetter(f"{whose}n_rsms")
    yield measure("pf_score", export.designs.score_name, "score", (0, MAX_SCORE), score)

    rsms = measure("n_rsms", "Number of RSMs", "score", (0, None), count)
    counted = {it.problem for it in sessions if it.id in rsms.values}
    forms = {form.label: (form.id, form.versions[0]) for form in export.pools.problems}
    if problems := tuple(
        label
        for label in export.problems
        if label in counted or export.designs.is_invention(*forms.get(label, (label, None)))
    ):
        yield replace(rsms, problems=problems)

    if "n_turns" in export.columns and (export.chats or not export.conditions):
        turns = measure("n_turns", "Messages sent", "turns", (0, None), _turns)
        yield replace(turns, asked=frozenset(each.id for each in sessions if each.has_chat))


def _turns(session: SessionRow) -> int | None:
    return None if session.status == SessionStatus.ACTIVE else session.n_turns


def _of_questionnaire(
    export: Export, sessions: Sequence[SessionRow], others: Collection[str]
) -> Iterator[MeasuredOutcome]:
    taken = {*_OWN_IDS, *others, *(it.item for it in export.scales)}
    forms = Counter(scale.item for scale in export.scales)
    for scale in export.scales:
        name, label = scale.item, scale.item.replace("_", " ").capitalize()
        if (split := forms[name] > 1) or name in (*_OWN_IDS, *others):
            name += f"_v{scale.versions[0]}" if split else "_item"
            label += f" ({in_versions(scale.versions)})" if split else " (item)"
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
            measures=scale.item,
            item=scale.item,
            question=scale.text,
            design_versions=scale.versions,
        )
        given = ((it.id, scale.values.get(it.id)) for it in sessions)
        values = {session: float(value) for session, value in given if value is not None}
        asked = frozenset(each.id for each in sessions if each.design_version in scale.versions)
        yield MeasuredOutcome(outcome, export.problems, values, asked if scale.versions else None)
