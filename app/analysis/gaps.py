"""What the files lack, and what the analysis therefore cannot say."""

from collections.abc import Iterator, Sequence

from app.analysis.outcomes import primary_of
from app.analysis.posttests import why_no_gain
from app.analysis.reading.export import Export
from app.analysis.results import MeasuredOutcome


def gaps_in(export: Export, pilot: bool) -> Iterator[str]:
    if not export.has_sessions:
        if not export.sessions:
            yield f"There are no rows of {'the pilot' if pilot else 'the study itself'}."
        elif export.outcomes and "class_id" not in export.columns:
            yield "The outcomes have no column class_id, so the models do not allow for class."
        return
    if not export.sessions and pilot:
        yield "There are no pilot sessions. An export holds them only if it is made with --pilot."
    elif not export.sessions:
        of_pilot = " Those of the pilot are analysed with --pilot." * bool(export.in_other_run)
        yield f"There are no sessions of the study itself.{of_pilot}"
    consequences = {
        "status": "no session is known to be withdrawn, abandoned or still active",
        "class_id": "the models do not allow for class",
        "n_turns": "the messages sent are not analysed",
    }
    for column, consequence in consequences.items():
        if column not in export.columns:
            yield f"The sessions have no column {column}, so {consequence}."
    rows = [it.row for it in export.tutored if not it.status]
    if rows and "status" in export.columns:
        yield f"Some sessions have no status, and are analysed. The first is in row {min(rows)}."
    if (turns := export.turns) is not None:
        rows = [
            it.row for it in export.tutored if it.n_turns not in (None, len(turns.get(it.id, ())))
        ]
        if rows:
            yield (
                f"For {len(rows):,} of the sessions, the turns are not as many as n_turns says, so "
                f"fidelity may be incomplete. The first is in row {min(rows)}."
            )


def unmeasured_in(export: Export, measures: Sequence[MeasuredOutcome]) -> Iterator[str]:
    yield from sorted({*why_no_gain(export)})
    if (plan := export.designs.plan) and not primary_of(export, measures):
        yield f"The plan's primary outcome, {plan.primary_outcome}, is not in these files."
