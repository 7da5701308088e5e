"""Who is analysed, and what became of everyone else."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from app.analysis.reading.export import Export
from app.analysis.reading.sessions import SessionRow
from app.analysis.results import ArmFlow, Flow, MeasuredOutcome
from app.db.tables import SessionStatus
from app.export.reply_status import NOT_FAILED
from app.render.wording import listed
from app.study.plan import Exclusion


class Sample:
    def __init__(self, export: Export, excludes: bool = True) -> None:
        self._export = export
        planned = dict.fromkeys(
            export.designs.plan.exclude if export.designs.plan and excludes else ()
        )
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
        if (of_chats := [rule for rule in self.rules if rule != "abandoned"]) and (
            0 < len(export.chats) < len(export.conditions)
        ):
            self.warnings.append(
                f"The plan's {listed(of_chats)} can exclude only students who have a chat, so the "
                "conditions may no longer be alike."
            )
        students = defaultdict(list)
        for session in export.tutored:
            students[session.student].append(session)
        self.excluded = {
            key: rule for key, own in students.items() if (rule := self._rule_for(own))
        }
        self.analysed = [each for each in export.tutored if each.student not in self.excluded]

    def flow(self, measure: MeasuredOutcome, label: str) -> Flow:
        export = self._export
        arms = tuple(
            self._arm(name, [it for it in export.sessions if it.condition == name], measure)
            for name in export.conditions
        )
        return self.flow_of(arms, measure.outcome.id, label)

    def flow_of(self, arms: tuple[ArmFlow, ...], outcome: str, label: str) -> Flow:
        export, codes = self._export, self._export.codes
        assigned = sum(arm.assigned for arm in arms)
        logged_in = len({session.student for session in export.sessions})
        met = {session.problem for session in export.sessions}
        return Flow(
            codes_issued=None if codes is None else len(codes),
            codes_unused=None if codes is None else sum(not code.used for code in codes),
            used_in_other_run=export.in_other_run,
            rehearsed=export.rehearsed,
            logged_in=logged_in,
            on_paper=logged_in - assigned,
            assigned=assigned,
            problems=tuple(name for name in export.problems if name in met),
            outcome=outcome,
            outcome_label=label,
            arms=arms,
        )

    def _rule_for(self, sessions: Sequence[SessionRow]) -> Exclusion | None:
        """Of one student."""
        turns = [turn for each in sessions for turn in (self._export.turns or {}).get(each.id, ())]
        applies = {
            "no_messages": {session.n_turns for session in sessions} - {None} == {0},
            "abandoned": any(session.status == SessionStatus.ABANDONED for session in sessions),
            "tutor_failed": any(turn.reply_status not in NOT_FAILED for turn in turns),
        }
        return next((it for it in self.rules if applies[it]), None)

    def _arm(self, name: str, sessions: Sequence[SessionRow], measure: MeasuredOutcome) -> ArmFlow:
        statuses = Counter(it.status for it in sessions)
        excluded = Counter(self.excluded.get(session.student) for session in sessions)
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
