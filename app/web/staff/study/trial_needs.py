"""The students that each of a study's trials needs, for its overview and its design page."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

from fastapi import Request
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.studies import DesignCache
from app.db.tables import Study
from app.lab.runs.registry import RunRegistry
from app.lab.simulate.trial_rates import simulated_rates
from app.staff.studies.trial_rates import piloted_rates
from app.study.design import Design
from app.study.plan import AnalysisPlan
from app.study.steps import steps_of
from app.study.trial_sizes import TrialRate, TrialSize, trial_sizes

SUPPOSED_DRAWS = (1, 2, 4, 8)


@dataclass(frozen=True)
class TrialNeed:
    id: str
    only_in: tuple[str, ...]  # Empty if every student can meet it.
    corrected_for: int
    rate: TrialRate | None
    draws_each: float
    messages_each: int | None  # That are supposed, where the rate is of made-up students.
    needed: dict[float, int | None]  # By draws a student: the rate's, or else those supposed.
    power_with_codes: float | None


async def trial_needs(
    request: Request,
    db: AsyncSession,
    designs: DesignCache,
    study: Study,
    design: Design,
    codes: int = 0,
) -> list[TrialNeed]:
    if not (sizes := trial_sizes(design.conditions, design.analysis or AnalysisPlan())):
        return []
    rates = await piloted_rates(db, designs, study, rehearsed=False)
    if any(size.key not in rates for size in sizes):
        registry = RunRegistry(request.app.state.settings)
        simulated = await asyncio.to_thread(simulated_rates, registry, study.key)
        rehearsed = await piloted_rates(db, designs, study, rehearsed=True)
        # Of two that are both made up, the one with more messages.
        made_up = sorted([*rehearsed.items(), *simulated.items()], key=lambda row: row[1].messages)
        rates = dict(made_up) | rates
    return await asyncio.to_thread(list, (_need(size, rates, design, codes) for size in sizes))


def _need(size: TrialSize, rates: Mapping[str, TrialRate], design: Design, codes: int) -> TrialNeed:
    rate, weights = rates.get(size.key), design.condition_weights
    meets = weights if design.crossover else size.conditions
    students = codes * sum(weights[name] for name in meets) // sum(weights.values())
    draws_each, messages = rate.draws_each if rate else 0, None
    if rate and rate.source != "pilot":  # Its length was chosen, and is not the lesson's.
        steps = steps_of(design.schedule, size.conditions[0])
        minutes = sum(step.minutes or 0 for step in steps if step.problems)
        messages = minutes * len(size.conditions) // len(weights) if design.crossover else minutes
        draws_each = rate.draws / rate.messages * messages
    return TrialNeed(
        draws_each=draws_each,
        messages_each=messages,
        id=size.id,
        only_in=size.conditions if len(meets) < len(weights) else (),
        corrected_for=len(size.family.trials),
        rate=rate,
        needed={each: size.needed(each) for each in ([draws_each] if rate else SUPPOSED_DRAWS)},
        power_with_codes=size.power(draws_each, students) if rate and codes else None,
    )
