"""The participant flow, and attrition by condition."""

from app.reports.analysis.results import Arm, Flow, Results
from app.reports.paper.figures.consort import Stage, consort
from app.reports.paper.figures.drawing import Drawn
from app.reports.paper.report import Figure, Section, Table
from app.reports.paper.tables import table
from app.reports.paper.wording import capital, listed, numbered, part, sentences
from app.tutor.spoken import spoken

_TITLE = "Participant flow"
_EXCLUSIONS = {
    "no_messages": "sent no message",
    "abandoned": "abandoned",
    "tutor_failed": "a reply failed",
}
_STATUSES = {"active": "Still working"}


def flow_section(results: Results) -> tuple[Section, list[Drawn]]:
    flow = results.flow
    if not flow.assigned:
        words = "No student has been assigned to a condition."
        if flow.codes_issued:
            words += f" Codes issued: {flow.codes_issued:,}. Logged in: {flow.logged_in:,}."
        return Section(id="flow", title=_TITLE, paragraphs=(words,)), []
    outcome = flow.outcome_label
    arms = listed(f"{it.analysed:,} of {it.assigned:,} in {it.condition}" for it in flow.arms)
    description = (
        f"A flow diagram. Logged in: {flow.logged_in:,}. Assigned: {flow.assigned:,}. "
        f"Analysed: {arms}."
    )
    drawn = []
    for page, drawing in enumerate(consort(_enrolment(results), [*map(_stages, flow.arms)])):
        caption = f"Flow of participants{' (continued)' * (page > 0)}. The outcome is {outcome}."
        figure = Figure(name=numbered("flow", page), caption=caption, description=description)
        drawn.append((figure, drawing))
    figures, tables = tuple(figure for figure, _ in drawn), (_attrition(flow, outcome),)
    return Section(id="flow", title=_TITLE, figures=figures, tables=tables), drawn


def exclusion(rule: str) -> str:
    return _EXCLUSIONS.get(rule, spoken(rule))


def _enrolment(results: Results) -> list[tuple[Stage, Stage | None]]:
    flow, other = results.flow, "the study itself" if results.pilot else "the pilot"
    stages: list[tuple[Stage, Stage | None]] = []
    if flow.codes_issued is not None:
        why = {"Code not used": flow.codes_unused or 0, f"Used in {other}": flow.used_in_other_run}
        absent = _lost("Did not take part", flow.codes_issued - flow.logged_in, why)
        stages.append((Stage("Codes issued", flow.codes_issued), absent))
    unassigned = _lost(
        "Not assigned", flow.logged_in - flow.assigned, {"Worked on paper": flow.on_paper}
    )
    stages.append((Stage("Logged in", flow.logged_in), unassigned))
    return [*stages, (Stage("Assigned to a condition", flow.assigned), None)]


def _lost(title: str, count: int, reasons: dict[str, int]) -> Stage | None:
    reasons = reasons | {"Other": count - sum(reasons.values())}
    details = [(words, some) for words, some in reasons.items() if some > 0]
    return Stage(title, count, details, lost=True) if count > 0 else None


def _stages(arm: Arm) -> list[Stage]:
    endings = [(_STATUSES.get(it) or capital(spoken(it)), n) for it, n in arm.statuses.items() if n]
    lost = [(f"Excluded: {exclusion(rule)}", count) for rule, count in arm.excluded.items()]
    lost = [(words, count) for words, count in [("Withdrawn", arm.withdrawn), *lost] if count]
    values = [
        ("With the outcome", arm.with_outcome),
        ("Without it", arm.analysed - arm.with_outcome),
    ]
    return [
        Stage(arm.condition, arm.assigned, endings),
        Stage("Left out", arm.assigned - arm.analysed, lost, lost=True),
        Stage("Analysed", arm.analysed, values),
    ]


def _attrition(flow: Flow, outcome: str) -> Table:
    arms = flow.arms
    return table(
        "attrition",
        "Attrition by condition.",
        {"Condition": [it.condition for it in arms]},
        {
            "Assigned": [f"{it.assigned:,}" for it in arms],
            "Withdrawn": [f"{it.withdrawn:,}" for it in arms],
            "Excluded": [f"{sum(it.excluded.values()):,}" for it in arms],
            "Analysed": [f"{it.analysed:,}" for it in arms],
            "With outcome": [f"{it.with_outcome:,}" for it in arms],
            "Attrition": [part(it.assigned - it.with_outcome, it.assigned) for it in arms],
        },
        [
            sentences(
                f"The outcome is {outcome}.",
                "Attrition is everyone assigned who is not analysed with a value of it.",
            )
        ],
    )
