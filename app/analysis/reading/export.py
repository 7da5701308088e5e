"""All that an analysis reads, of a study itself or of its pilot.

Of an export, only the sessions are needed, with the columns `session_id`, `condition`, `problem`,
`pf_score` and `n_rsms`. Where `X.csv` is absent, it reads `X-spreadsheet.csv`, and then that sheet
of `study.xlsx`. The other files add to the report:

- `designs.jsonl`: the plan, the scales, the strategies and the order of conditions. Without it
  every result is exploratory, and an item is a rating if its answers are numbers.
- `outcomes.csv`: the values of a study with lessons. `pf_score` and `n_rsms` still come from the
  sessions.
- `steps.csv`: how many began and finished each lesson.
- `turns.csv`: what students really got, and how often each arrow fired.
- `draws.csv`: the effects of trials.
- `responses.csv`: the questionnaire's ratings.
- `tests.csv`: each question's points, for reliability and for a gain between tests of unlike
  points.
- `participants.csv`: the codes issued, and each student's covariates, stratum and
  `assigned_version`. Without it, the flow starts at login.
- `ratings.csv`, `marks.csv`, `open_ratings.csv`: raters' agreement, and replies that revealed a
  step.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from app.analysis.reading.copies import scored_copy
from app.analysis.reading.designs import Designs, read_designs
from app.analysis.reading.draws import DrawRow, DrawsFile
from app.analysis.reading.folder import Folder
from app.analysis.reading.marked_tests import MarkedTests, read_marked_tests
from app.analysis.reading.outcomes import OutcomeRow, OutcomesFile
from app.analysis.reading.ratings import Ratings, read_ratings
from app.analysis.reading.responses import Scale, read_scales
from app.analysis.reading.sessions import SessionRow, in_order
from app.analysis.reading.shape import Code, Shape, shape_of
from app.analysis.reading.turns import Turns, read_turns
from app.analysis.reading.versions import placed
from app.analysis.reading.visits import VisitRow, read_visits
from app.db.tables import SessionStatus
from app.files import cells
from app.study.amendments.pooling import Pools
from app.study.subscales import subscale_outcomes


@dataclass(frozen=True)
class Export:
    designs: Designs
    pools: Pools  # Of the versions that these sessions ran under.
    versions_known: bool
    missed: Mapping[int, int]  # As in `Placed`.
    columns: Collection[str]  # Those that the sessions have.
    sessions: list[SessionRow]
    tutored: list[SessionRow]  # Assigned, and not withdrawn.
    in_other_run: int
    conditions: tuple[str, ...]
    problems: tuple[str, ...]
    codes: list[Code] | None
    turns: Turns | None
    scales: list[Scale]
    ratings: Ratings
    tests: MarkedTests
    rehearsed: int  # Simulated students, who are left out because there are real ones.
    students: Collection[str]  # Of every run.
    shape: Shape
    visits: list[VisitRow] | None  # Only if it is analysed by lesson.
    outcomes: list[OutcomeRow]  # If it is; or if a condition has no chat, or there are subscales.
    draws: list[DrawRow]
    has_sessions: bool  # Otherwise the outcomes, or the draws, stand in for them.

    @property
    def blocks(self) -> dict[str, str]:
        """Within which each student was drawn. The paper's model has class and problem instead."""
        designs = self.pools.designs.values()
        if not self.shape.by_lesson and not any(design.stratify_by for design in designs):
            return {}
        return {code.student: code.stratum for code in self.codes or ()}

    @property
    def chats(self) -> tuple[str, ...]:
        """The conditions whose tutor is a model."""
        without = {arm.label for arm in self.pools.arms if arm.facts.tutor != "chat"}
        without |= {each.condition for each in self.sessions if each.tutor not in ("chat", "")}
        return tuple(name for name in self.conditions if name not in without)


def read_export(folder: Folder, pilot: bool, assign_by: str | None = None) -> Export:
    designs = read_designs(folder, pilot)
    outcomes, draws = OutcomesFile(folder, designs), DrawsFile(folder)
    stand_in = next((name for name in ("outcomes", "draws") if folder.copies(name)), None)
    if has_sessions := bool(folder.named or folder.copies("sessions") or not stand_in):
        copy = scored_copy(folder, designs)
    elif stand_in == "outcomes":
        copy = outcomes.as_sessions()
    else:
        copy = draws.as_sessions([*designs.conditions, "all"][0])
    everyone = copy.by_id
    # The largest file, so it is read while little else is in memory.
    turns = read_turns(folder, everyone) if has_sessions else None
    # In one order, so that not even the last digit of a sum depends on the file's.
    sessions = [everyone[it] for it in sorted(everyone) if everyone[it].pilot == pilot]
    in_run, students = _count(sessions), {each.student for each in everyone.values()}
    if any(session.condition and not session.simulated for session in sessions):
        sessions = [session for session in sessions if not session.simulated]
    codes = _codes(folder, everyone) if has_sessions else None
    shape = shape_of(designs, sessions, codes or (), assign_by)
    tests, visits = MarkedTests(sessions), None
    if not has_sessions:
        shape = shape._replace(by_lesson=True)
    elif shape.by_lesson:
        visits = read_visits(folder, {session.student for session in sessions})
    else:
        tests = read_marked_tests(folder, designs, sessions)
    assigned = {code.student: code.version for code in codes or () if shape.by_lesson}
    run = placed(tests.sessions, designs, folder.roster, visits or (), assigned)
    sessions, pools = run.sessions, run.pools
    tutored = [it for it in sessions if it.condition and it.status != SessionStatus.WITHDRAWN]
    conditions = _names(folder, "condition", [arm.label for arm in pools.arms], sessions)
    in_outcomes = shape.by_lesson or any(arm.facts.tutor != "chat" for arm in pools.arms)
    in_outcomes |= any(subscale_outcomes(each.schedule) for each in designs.versions.values())
    return Export(
        designs=designs.only({*pools.designs, *(visit.version or 0 for visit in visits or ())})
        if pilot
        else designs,
        pools=pools,
        versions_known=run.versions_known,
        missed=run.missed,
        columns=copy.columns,
        sessions=sessions,
        tutored=tutored,
        in_other_run=len(students) - in_run,
        conditions=conditions,
        problems=_names(folder, "problem", [each.label for each in pools.problems], sessions),
        codes=codes,
        turns=turns,
        scales=[] if shape.by_lesson else read_scales(folder, pools, everyone, tutored),
        ratings=read_ratings(folder, everyone, [*conditions, *designs.conditions])
        if has_sessions
        else Ratings(),
        tests=tests,
        rehearsed=in_run - _count(sessions),
        students=students,
        shape=shape,
        visits=visits,
        outcomes=outcomes.rows(students)
        if in_outcomes and (has_sessions or stand_in == "outcomes")
        else [],
        draws=_of_the_run(draws.rows(), tutored, students, folder)
        if has_sessions
        # To miss a later test may follow from a draw, so it is no reason to be left out.
        else draws.rows_of_the_run(pilot, real_only=in_run > _count(sessions)),
        has_sessions=has_sessions,
    )


def _of_the_run(
    draws: list[DrawRow], tutored: Sequence[SessionRow], known: Collection[str], folder: Folder
) -> list[DrawRow]:
    """Sessions that name no participant are known by their own ids."""
    sessions = {each.id for each in tutored if not each.participant}
    students = {each.student for each in tutored}
    if strangers := sum(row.student not in known and row.session not in known for row in draws):
        folder.warnings.append(
            f"{strangers:,} of the rows in {folder.sources['draws']} are of students who are not "
            f"in {folder.roster}, and are left out."
        )
    return [row for row in draws if row.student in students or row.session in sessions]


def _count(sessions: Sequence[SessionRow]) -> int:
    return len({session.student for session in sessions})


def _names(
    folder: Folder, column: str, designed: Collection[str], sessions: Sequence[SessionRow]
) -> tuple[str, ...]:
    rows = {getattr(it, column): it.row for it in sorted(sessions, key=lambda it: -it.row)}
    names = in_order(designed, filter(None, rows))
    folder.warnings += [
        f"{folder.roster}, row {rows[name]}: the design has no {column} "
        f"{name[:60]!r}, so it is analysed as one of its own. Is it misspelt?"
        for name in names[len(designed) :][:5]
        if designed
    ]
    return names


def _codes(folder: Folder, sessions: Collection[str]) -> list[Code] | None:
    optional = ("session_id", "arm", "stratum", "position", "assigned_version")
    table = folder.table("participants", ("participant_id",), optional)
    if table is None or "session_id" not in table.columns:  # Then it holds covariates alone.
        return None
    ids = table.read("session_id", cells.optional_key)
    if lost := sum(it not in sessions for it in ids if it):
        folder.warnings.append(
            f"{folder.sources['sessions']} lacks {lost:,} of the sessions that {table.source} "
            "lists, so the participant flow does not add up."
        )
    codes = map(
        Code,
        table.read("participant_id", cells.key),
        map(bool, ids),
        table.read("arm", lambda cell: "" if cells.is_missing(cell) else cells.name(cell)),
        table.read("stratum", cells.optional_key),
        table.read("position", lambda cell: not cells.is_missing(cell)),
        table.read("assigned_version", cells.whole()),
    )
    return [*codes]
