"""One copy of the sessions."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, get_args

from app.analysis.reading.designs import Designs
from app.analysis.reading.table import NeededColumns, read_columns
from app.db.tables import SessionStatus
from app.files import cells
from app.scoring.rubric import MAX_SCORE
from app.study.design import TutorKind
from app.study.questions import SITTINGS

MAX_SESSIONS = 200_000
"""Sessions in an analysis."""
# Far above any real count, and far below the number that a spreadsheet keeps for a date.
MAX_COUNT = 10_000
"""A count in a cell, such as that of a student's distinct approaches."""

_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_NEEDED = ("session_id", "condition", "problem", "pf_score", "n_rsms")
_OPTIONAL = (
    *("class_id", "status", "n_turns", "pilot", "design_version", "pretest_score"),
    *("posttest_score", "scoring", "model_pf_score", "model_n_rsms", "simulated"),
    *("given_back_ms", "outage_ms", "lost_ms", "chat_ms", "posttest_version"),
    *("participant_id", "lesson", "step", "tutor", "session_number", "reached", "started_at"),
)


class SessionRow(NamedTuple):
    id: str
    row: int
    condition: str  # Empty for a student on paper.
    problem: str = ""
    class_id: str = ""
    status: str = ""
    pilot: bool = False
    design_version: int | None = None
    n_turns: int | None = None
    scoring: str = ""
    pf_score: float | None = None
    n_rsms: int | None = None
    model_pf_score: float | None = None
    model_n_rsms: int | None = None
    pretest_score: float | None = None
    posttest_score: float | None = None
    simulated: bool = False
    given_back_ms: float | None = None
    outage_ms: float | None = None
    lost_ms: float | None = None
    chat_ms: float | None = None
    posttest_version: int | None = None
    participant: str = ""
    lesson: str = ""
    step: str = ""
    tutor: str = ""
    number: int | None = None
    reached: bool = True
    day: str = ""
    drawn: str = ""  # The condition's name at the time, once `condition` names its pooled arm.
    assigned_version: int | None = None  # Whose weights drew the student's arm.

    @property
    def student(self) -> str:
        return self.participant or self.id

    @property
    def has_chat(self) -> bool:
        return bool(self.problem) and self.tutor in ("chat", "")


@dataclass(frozen=True)
class Sessions:
    path: Path
    columns: Collection[str]
    by_id: dict[str, SessionRow]


def read_sessions(path: Path, designs: Designs) -> Sessions | None:
    table = read_columns(path, "sessions", _NEEDED, _OPTIONAL, MAX_SESSIONS)
    if table is None:
        return None
    ids = table.filled("session_id", cells.key)
    table.refuse_repeats(ids, "session")
    statuses = table.read("status", cells.one_of([it.value for it in SessionStatus]))
    score, count = cells.between(0, MAX_SCORE), cells.whole(0, MAX_COUNT)
    rows = map(
        SessionRow,
        ids,
        table.numbers,
        *_assignments(table, statuses, designs),
        table.read("class_id", cells.optional_key),
        statuses,
        table.read("pilot", cells.flag),
        table.read("design_version", cells.whole()),
        table.read("n_turns", count),
        table.read("scoring", cells.word),
        table.read("pf_score", score),
        table.read("n_rsms", count),
        table.read("model_pf_score", score),
        table.read("model_n_rsms", count),
        *(
            table.read(
                f"{test}_score", cells.between(0, designs.most_points.get(test) or MAX_COUNT)
            )
            for test in SITTINGS
        ),
        table.read("simulated", cells.flag),
        table.read("given_back_ms", cells.milliseconds),
        table.read("outage_ms", cells.milliseconds),
        table.read("lost_ms", cells.milliseconds),
        table.read("chat_ms", cells.milliseconds),
        table.read("posttest_version", cells.whole()),
        *(table.read(name, cells.optional_key) for name in ("participant_id", "lesson", "step")),
        table.read("tutor", cells.one_of(get_args(TutorKind))),
        table.read("session_number", cells.whole()),
        table.read("reached", lambda cell: cells.is_missing(cell) or cells.flag(cell)),
        table.read("started_at", day_of),
    )
    return Sessions(path, table.columns.keys(), {it.id: it for it in rows})


def day_of(cell: str) -> str:
    """Only for the methods' dates, so one that a spreadsheet has rewritten is just not known."""
    return cell[:10] if _ISO_DAY.match(cell) else ""


def in_order(known: Iterable[str], found: Iterable[str]) -> tuple[str, ...]:
    """The design's names, and then any others, with V2 before V10."""

    def natural(name: str) -> list[str]:
        parts = re.split("([0-9]+)", name.casefold())
        return [it.zfill(20) if place % 2 else it for place, it in enumerate(parts)]

    return tuple(dict.fromkeys([*known, *sorted(sorted(set(found)), key=natural)]))


def _assignments(table: NeededColumns, statuses: list[str], designs: Designs) -> list[list[str]]:
    conditions = spelt_alike(table.read("condition", cells.name), designs.conditions)
    problems = spelt_alike(table.read("problem", cells.key), designs.problems)
    lessons, steps = (table.read(column, cells.optional_key) for column in ("lesson", "step"))
    for place, status in enumerate(statuses):
        has_had_none = lessons[place] and not steps[place]
        if status == SessionStatus.DECLINED:
            conditions[place] = problems[place] = ""
        elif status == SessionStatus.WITHDRAWN:
            continue
        elif conditions[place] and not (problems[place] or has_had_none):
            raise table.mistake(place, "the session has a condition, but no problem")
        elif not conditions[place] and (status or problems[place] or _is_scored(table, place)):
            cause = "the session has no condition, and only a declined one may lack it"
            raise table.mistake(place, f"{cause}. If the row is a note or a total, delete it")
    return [conditions, problems]


def _is_scored(table: NeededColumns, place: int) -> bool:
    return not all(cells.is_missing(table.columns[it][place]) for it in ("pf_score", "n_rsms"))


def spelt_alike(names: list[str], known: list[str]) -> list[str]:
    """`v1` and `V1.` are V1: the design's spelling, or else the commonest."""

    def bare(name: str) -> str:
        return cells.key(name).rstrip(".")

    counts = Counter(names)
    rarest_first = sorted(sorted(counts, reverse=True), key=counts.__getitem__)
    spellings = {bare(it): "" if cells.is_missing(it) else it for it in rarest_first}
    spellings |= {bare(it): it for it in known}
    meant = {it: spellings[bare(it)] for it in counts}
    return [meant[it] for it in names]
