"""The participant flow, and attrition by condition."""

from app.analysis.results import ArmFlow, Flow, Results
from app.paper.figures.consort import FlowStage, consort
from app.paper.lessons import taken_table
from app.render.figures.drawing import Drawn
from app.render.report import Figure, Section, Table, table
from app.render.wording import capital, listed, numbered, part, sentences
from app.tutor.strategies.words import spoken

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
    arms = listed(f"{it.with_outcome:,} of {it.assigned:,} in {it.condition}" for it in flow.arms)
    description = (
        f"A flow diagram. Logged in: {flow.logged_in:,}. Assigned: {flow.assigned:,}. "
        f"Analysed: {arms}."
    )
    drawn = []
    for page, drawing in enumerate(consort(_enrolment(results), [*map(_stages, flow.arms)])):
        caption = f"Flow of participants{' (continued)' * (page > 0)}. The outcome is {outcome}."
        figure = Figure(name=numbered("flow", page), caption=caption, description=description)
        drawn.append((figure, drawing))
    figures, tables = tuple(figure for figure, _ in drawn), [_attrition(flow, outcome)]
    if results.by_lesson and results.by_lesson.flow:
        tables.append(taken_table(results.by_lesson))
    return Section(id="flow", title=_TITLE, figures=figures, tables=tuple(tables)), drawn


def exclusion(rule: str) -> str:
    return _EXCLUSIONS.get(rule, spoken(rule))


def _enrolment(results: Results) -> list[tuple[FlowStage, FlowStage | None]]:
    flow, other = results.flow, "the study itself" if results.pilot else "the pilot"
    stages: list[tuple[FlowStage, FlowStage | None]] = []
    by_link = bool(results.setting and results.setting.by_link)
    has_paper = results.setting is None or results.setting.has_paper
    if flow.codes_issued is not None and not by_link:
        why = {"Code not used": flow.codes_unused or 0, f"Used in {other}": flow.used_in_other_run}
        why["Used in a rehearsal"] = flow.rehearsed
        absent = _lost("Did not take part", flow.codes_issued - flow.logged_in, why)
        stages.append((FlowStage("Codes issued", flow.codes_issued), absent))
    stayed_out = {"Worked on paper" if has_paper else "Did not consent": flow.on_paper}
    unassigned = _lost("Not assigned", flow.logged_in - flow.assigned, stayed_out)
    stages.append(
        (FlowStage("Came by the link" if by_link else "Logged in", flow.logged_in), unassigned)
    )
    return [*stages, (FlowStage("Assigned to a condition", flow.assigned), None)]


def _lost(title: str, count: int, reasons: dict[str, int]) -> FlowStage | None:
    reasons = reasons | {"Other": count - sum(reasons.values())}
    details = [(words, some) for words, some in reasons.items() if some > 0]
    return FlowStage(title, count, details, lost=True) if count > 0 else None


def _stages(arm: ArmFlow) -> list[FlowStage]:
    endings = [(_STATUSES.get(it) or capital(spoken(it)), n) for it, n in arm.statuses.items() if n]
    lost = [(f"Excluded: {exclusion(rule)}", count) for rule, count in arm.excluded.items()]
    lost = [
        ("Withdrawn", arm.withdrawn),
        *lost,
        ("Not asked in this form", arm.not_asked),
        ("Outcome missing", arm.missing),
    ]
    reasons = [(words, count) for words, count in lost if count]
    alone = [("In no comparison", arm.not_compared)] if arm.not_compared else []
    return [
        FlowStage(arm.condition, arm.assigned, endings),
        FlowStage("Left out", arm.assigned - arm.with_outcome, reasons, lost=True),
        FlowStage("Analysed", arm.with_outcome, alone),
    ]


def _attrition(flow: Flow, outcome: str) -> Table:
    arms = flow.arms
    other_forms = any(arm.not_asked for arm in arms)
    return table(
        "attrition",
        "Attrition by condition.",
        {"Condition": [it.condition for it in arms]},
        {
            "Assigned": [f"{it.assigned:,}" for it in arms],
            "Withdrawn": [f"{it.withdrawn:,}" for it in arms],
            "Excluded": [f"{sum(it.excluded.values()):,}" for it in arms],
            "Not asked": [f"{it.not_asked:,}" for it in arms] if other_forms else [],
            "Missing": [f"{it.missing:,}" for it in arms],
            "Analysed": [f"{it.with_outcome:,}" for it in arms],
            "Attrition": [
                part(it.assigned - it.not_asked - it.with_outcome, it.assigned - it.not_asked)
                for it in arms
            ],
        },
        [
            sentences(
                f"The outcome is {outcome}.",
                "Attrition is everyone assigned who is not analysed with a value of it.",
                "It leaves out those who were given another form of it, or none."
                if other_forms
                else "",
            )
        ],
    )
