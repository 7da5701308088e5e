"""Each session's turns, without their text."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from app.analysis.reading.folder import Folder
from app.db.tables import INTERRUPTED, OVER_BUDGET, OVERTAKEN, PENDING
from app.files import cells
from app.llm.chat import Ending

_NEEDED = (
    *("session_id", "turn", "features", "intents"),
    *("tracer_fallback", "reply_status", "wait_ms"),
)
_OPTIONAL = ("tracer", "selector_fallback", "giveaway", "held_back", "stood_in", "model")


class TurnRow(NamedTuple):
    number: int
    reply_status: str
    features: frozenset[str]
    intents: frozenset[str]
    traced: bool | None  # None if the file does not name the tracer.
    tracer_fallback: bool
    selector_fallback: bool
    wait_ms: float | None
    giveaway: str = ""  # Empty if the detector did not check the reply.
    held_back: int | None = None
    stood_in: bool = False
    model: str = ""  # As the provider named it.


Turns = dict[str, list[TurnRow]]


def read_turns(folder: Folder, sessions: Collection[str]) -> Turns | None:
    """By session, in order."""
    table = folder.table("turns", _NEEDED, _OPTIONAL)
    if table is None:
        folder.warnings.append("There is no turns.csv, so fidelity is not reported.")
        return None
    ids, numbers = table.filled("session_id", cells.key), table.filled("turn", cells.whole())
    table.refuse_repeats(zip(ids, numbers, strict=True), "this turn of session")
    statuses = table.filled("reply_status", cells.word)
    if unknown := set(statuses).difference(Ending, (PENDING, INTERRUPTED, OVER_BUDGET), OVERTAKEN):
        place = min(map(statuses.index, sorted(unknown)[:10]))
        cause = "is not a status that an export holds, so the reply counts as failed"
        folder.warnings.append(str(table.wrong_cell(place, "reply_status", cause)))
    named = "tracer" in table.columns
    rows = map(
        TurnRow,
        numbers,
        statuses,
        table.read("features", lambda it: frozenset(filter(str.isalpha, cells.word(it)))),
        table.read("intents", _intents),
        table.read("tracer", lambda it: bool(cells.word(it)) if named else None),
        table.read("tracer_fallback", cells.flag),
        table.read("selector_fallback", cells.flag),
        table.read("wait_ms", cells.milliseconds),
        table.read("giveaway", cells.one_of(("nothing", "step", "answer"))),
        table.read("held_back", cells.whole()),
        table.read("stood_in", cells.flag),
        table.read("model", lambda cell: "" if cells.is_missing(cell) else cells.name(cell)),
    )
    turns = defaultdict(list)
    for session, turn in zip(ids, rows, strict=True):
        turns[session].append(turn)
    folder.warn_of_strangers(table, sum(len(turns[it]) for it in turns if it not in sessions))
    return {it: sorted(own) for it, own in turns.items() if it in sessions}


def _intents(cell: str) -> frozenset[str]:
    return frozenset(() if cells.is_missing(cell) else cells.key(cell).split())
