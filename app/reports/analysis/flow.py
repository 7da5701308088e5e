"""Who is analysed, and what became of everyone else."""

from collections import Counter
from collections.abc import Mapping, Sequence

from app.db.tables import SessionStatus
from app.reports.analysis.reading.export import Export
from app.reports.analysis.reading.sessions import Session
from app.reports.analysis.results import Arm, Flow
from app.reports.replies import NOT_FAILED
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
        self._excluded = {it.id: rule for it in export.tutored if (rule := self._rule_for(it))}
        self.analysed = [it for it in export.tutored if it.id not in self._excluded]

    def flow(self, outcome: str, label: str, values: Mapping[str, float]) -> Flow:
        """`values` are that outcome's, by session."""
        export, codes = self._export, self._export.codes
        arms = tuple(
            self._arm(name, [it for it in export.sessions if it.condition == name], values)
            for name in export.conditions
        )
        assigned = sum(it.assigned for it in arms)
        return Flow(
            codes_issued=None if codes is None else len(codes),
            codes_unused=None if codes is None else codes.count(False),
            used_in_other_run=export.in_other_run,
            logged_in=len(export.sessions),
            on_paper=len(export.sessions) - assigned,
            assigned=assigned,
            outcome=outcome,
            outcome_label=label,
            arms=arms,
        )

    def _rule_for(self, session: Session) -> Exclusion | None:
        turns = (self._export.turns or {}).get(session.id, ())
        applies = {
            "no_messages": session.n_turns == 0,
            "abandoned": session.status == SessionStatus.ABANDONED,
            "tutor_failed": any(turn.reply_status not in NOT_FAILED for turn in turns),
        }
        return next((it for it in self.rules if applies[it]), None)

    def _arm(self, name: str, sessions: Sequence[Session], values: Mapping[str, float]) -> Arm:
        statuses = Counter(it.status for it in sessions)
        excluded = Counter(self._excluded.get(it.id) for it in sessions)
        analysed = [it for it in self.analysed if it.condition == name]
        return Arm(
            condition=name,
            assigned=len(sessions),
            statuses={it.value: statuses[it] for it in SessionStatus if statuses[it]},
            withdrawn=statuses[SessionStatus.WITHDRAWN],
            excluded={it: excluded[it] for it in self.rules if excluded[it]},
            analysed=len(analysed),
            with_outcome=sum(it.id in values for it in analysed),
        )
