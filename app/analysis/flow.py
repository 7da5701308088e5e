"""Who is analysed, and what became of everyone else."""

from collections import Counter
from collections.abc import Sequence

from app.analysis.reading.export import Export
from app.analysis.reading.sessions import SessionRow
from app.analysis.results import ArmFlow, Flow, MeasuredOutcome
from app.db.tables import SessionStatus
from app.export.reply_status import NOT_FAILED
from app.study.plan import Exclusion


class Sample:
    def __init__(self, export: Export) -> None:
        self._export = export
        planned = dict.fromkeys(export.designs.plan.exclude if export.designs.plan else ())
        lacking: dict[Exclusion, str | bool] = {
            "no_messages": "n_turns" not in export.columns and "the column n_turns",
            "abandoned": "status" not in export.columns and "the column status",
            "tutor_failed": export.turns is None and "turns.csv",
        }
        self.rules = tuple(it for it in planned if not lacking[it])
        self.warnings = [
            f"The plan's exclusion {it} is not applied, because {lacking[it]} is missing."
            for it in planned
            if lacking[it]
        ]
        if export.rehearsed:
            self.warnings.append(
                f"The files also hold simulated students ({export.rehearsed:,}). They are left "
                "out, since there are real ones."
            )
        self._excluded = {it.id: rule for it in export.tutored if (rule := self._rule_for(it))}
        self.analysed = [it for it in export.tutored if it.id not in self._excluded]

    def flow(self, measure: MeasuredOutcome, label: str) -> Flow:
        export, codes = self._export, self._export.codes
        arms = tuple(
            self._arm(name, [it for it in export.sessions if it.condition == name], measure)
            for name in export.conditions
        )
        assigned = sum(it.assigned for it in arms)
        met = {session.problem for session in export.sessions}
        return Flow(
            codes_issued=None if codes is None else len(codes),
            codes_unused=None if codes is None else codes.count(False),
            used_in_other_run=export.in_other_run,
            rehearsed=export.rehearsed,
            logged_in=len(export.sessions),
            on_paper=len(export.sessions) - assigned,
            assigned=assigned,
            problems=tuple(name for name in export.problems if name in met),
            outcome=measure.outcome.id,
            outcome_label=label,
            arms=arms,
        )

    def _rule_for(self, session: SessionRow) -> Exclusion | None:
        turns = (self._export.turns or {}).get(session.id, ())
        applies = {
            "no_messages": session.n_turns == 0,
            "abandoned": session.status == SessionStatus.ABANDONED,
            "tutor_failed": any(turn.reply_status not in NOT_FAILED for turn in turns),
        }
        return next((it for it in self.rules if applies[it]), None)

    def _arm(self, name: str, sessions: Sequence[SessionRow], measure: MeasuredOutcome) -> ArmFlow:
        statuses = Counter(it.status for it in sessions)
        excluded = Counter(self._excluded.get(it.id) for it in sessions)
        analysed = [it for it in self.analysed if it.condition == name]
        valued = [session for session in analysed if session.id in measure.values]
        designs = self._export.pools.designs.items()
        lone = {version for version, design in designs if len(design.conditions) == 1}
        return ArmFlow(
            condition=name,
            assigned=len(sessions),
            statuses={it.value: statuses[it] for it in SessionStatus if statuses[it]},
            withdrawn=statuses[SessionStatus.WITHDRAWN],
            excluded={it: excluded[it] for it in self.rules if excluded[it]},
            analysed=len(analysed),
            with_outcome=len(valued),
            not_asked=sum(not measure.applies_to(session.id) for session in analysed),
            not_compared=sum(session.design_version in lone for session in valued),
        )
